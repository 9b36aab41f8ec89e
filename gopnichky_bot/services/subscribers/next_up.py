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
            # A duel can be dealt while seats are still kept. The queue then waits for it to end.
            tx.table().queue = tuple(_waiting(tx, table))
            tx.next_up = None


def called(tx: Transaction) -> None:
    """Restart the time for which seats are kept, as the result has only now reached the chat."""
    if tx.next_up:
        tx.next_up = replace(tx.next_up, until=tx.now + _KEPT_SECONDS)


async def kept_for(tx: Transaction, table: Table) -> list[Player]:
    """The people of the queue who have yet to sit at this table, and can afford its stake."""
    stake = table.terms.stake
    return [p for p in _waiting(tx, table) if await tx.ledger.free_chips(p) >= stake]


async def require_seats_for_queue(tx: Transaction, table: Table) -> None:
    """Refuse a new table that shuts out the queue, unless its host is one of the queue."""
    waiting = _waiting(tx, table)
    if not (tx.next_up and waiting) or is_next(tx, table.host):
        return
    kept = await kept_for(tx, table)
    others = [person for person in kept if not table.challenges(person)]
    free_seats = 0 if table.challenged else table.terms.places - 1
    too_dear_for_some = kept != waiting
    host_has_just_played = table.host.id in tx.next_up.last_players
    if len(others) > free_seats or (too_dear_for_some and host_has_just_played):
        raise ShutsOutTheQueue


async def require_seat(tx: Transaction, table: Table, player: Player | None) -> None:
    """Refuse a seat that is kept for the queue. `table` is as it was before the player sat down."""
    kept = await kept_for(tx, table)
    entitled = table.challenges(player) or (player and any(p.id == player.id for p in kept))
    if not entitled and len(table.seats) + len(kept) >= table.terms.places:
        raise SeatsAreKept


async def require_none_kept(tx: Transaction, table: Table) -> None:
    """Refuse to deal a table while it keeps a seat for someone in the queue."""
    if await kept_for(tx, table):
        raise SeatsAreKept


def is_next(tx: Transaction, player: Player) -> bool:
    return bool(tx.next_up and any(person.id == player.id for person in tx.next_up.people))


def _waiting(tx: Transaction, table: Table) -> list[Player]:
    people = tx.next_up.people if tx.next_up and tx.now < tx.next_up.until else ()
    return [person for person in people if not table.seats_player(person)]
