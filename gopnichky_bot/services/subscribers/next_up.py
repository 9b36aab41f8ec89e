"""Keeping seats at the next table for those who queued during the last game."""

from dataclasses import replace

from core.seats import Player
from core.table import Table
from gopnichky_bot.services.events import Dealt, Event, Finished
from gopnichky_bot.services.refusals import SeatsAreKept, ShutsOutTheQueue
from gopnichky_bot.state.next_up import NextUp
from gopnichky_bot.store.transaction import Transaction

_KEPT_SECONDS = 30


async def follow(tx: Transaction, event: Event) -> None:
    match event:
        case Finished(table, _, queue) if queue and table.is_final_game:
            players = tuple(person.id for person in table.people)
            tx.next_up = NextUp(queue, players, until=tx.now + _KEPT_SECONDS)
        case Dealt(table) if tx.next_up:
            # Dealt while their seats were still kept, as a duel is: they keep their turn.
            tx.table().queue = tuple(_waiting(tx, table))
            tx.next_up = None


def called(tx: Transaction) -> None:
    """The result has only now reached the chat, so their time counts from here."""
    if tx.next_up:
        tx.next_up = replace(tx.next_up, until=tx.now + _KEPT_SECONDS)


async def kept_for(tx: Transaction, table: Table) -> list[Player]:
    """Those of the queue who have yet to sit down here, and could."""
    stake = table.terms.stake
    return [p for p in _waiting(tx, table) if await tx.ledger.free_chips(p) >= stake]


async def require_room(tx: Transaction, table: Table) -> None:
    """For a table just made. Someone from the queue may open whatever they like."""
    waiting, host = _waiting(tx, table), table.host.id
    if not (tx.next_up and waiting) or is_next(tx, table.host):
        return
    kept = await kept_for(tx, table)
    others = [person for person in kept if not table.challenges(person)]
    room = 0 if table.challenged else table.terms.places - 1
    if len(others) > room or (kept != waiting and host in tx.next_up.last_players):
        raise ShutsOutTheQueue


async def require_seat(tx: Transaction, table: Table, player: Player | None) -> None:
    """For `table` as it was before they sat down."""
    kept = await kept_for(tx, table)
    theirs = table.challenges(player) or (player and any(p.id == player.id for p in kept))
    if not theirs and len(table.seats) + len(kept) >= table.terms.places:
        raise SeatsAreKept


async def require_none_kept(tx: Transaction, table: Table) -> None:
    """For a table that is about to be dealt."""
    if await kept_for(tx, table):
        raise SeatsAreKept


def is_next(tx: Transaction, player: Player) -> bool:
    return bool(tx.next_up and any(person.id == player.id for person in tx.next_up.people))


def _waiting(tx: Transaction, table: Table) -> list[Player]:
    people = tx.next_up.people if tx.next_up and tx.now < tx.next_up.until else ()
    return [person for person in people if not table.seats_player(person)]
