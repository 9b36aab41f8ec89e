"""What a seated person does from the page, beyond the moves that the chat has too."""

from collections.abc import Callable

from core.seats import Player
from core.table import Table
from gopnichky_bot.services import crown, house, opening, timekeeper
from gopnichky_bot.services.opening import Busy
from gopnichky_bot.services.refusals import RematchInChat
from gopnichky_bot.services.tables import advance
from gopnichky_bot.store.transaction import Transaction

_REMATCH_SECONDS = 1800


async def arrive(tx: Transaction, player: Player, tag: str) -> None:
    live = tx.table(tag)
    fresh = _entry_on_page(tx, player) is None
    timekeeper.heard_on_page(tx, _entry_of(live.table, player))
    if fresh:
        await advance(tx, live.table)


def stay(tx: Transaction, player: Player) -> None:
    """Their page is still open, which says nothing once they have gone over to the chat."""
    if entry := _entry_on_page(tx, player):
        timekeeper.heard_on_page(tx, entry)


async def leave(tx: Transaction, player: Player, since: float) -> None:
    """Not if they have been heard from later, as on a newer connection."""
    if (entry := _entry_on_page(tx, player)) and tx.table().clock.pages[entry] <= since:
        timekeeper.left_page(tx, entry)
        await advance(tx, tx.table().table)


async def turn_to_the_chat(tx: Transaction, player: Player) -> None:
    """They have tapped the board, so that is where they look, whatever else is open."""
    if entry := _entry_on_page(tx, player):
        timekeeper.turned_to_chat(tx, entry)
        await advance(tx, tx.table().table)


async def rematch(
    tx: Transaction, player: Player, number: int, tag: str, new_key: Callable[[], str]
) -> Table | Busy:
    """A link proves no membership, so it is for those who have only just played here."""
    if tx.live and tx.live.table.seats_player(player):  # a second tap
        return tx.live.table
    parting, past = tx.notes.parting, await tx.archive.table(number)
    recent = parting and parting.tag == tag and tx.now - parting.at < _REMATCH_SECONDS
    served = not (tx.group.blocked or tx.outbox.banished)
    member = past and past.seats_player(player) and await tx.absences.present([player.id])
    if not (parting and recent and served and member):
        raise RematchInChat
    house.require_topic(tx, parting.thread)
    await crown.turn_the_week(tx)
    how = opening.Occasion(new_key(), new_key, parting.thread, parting.root)
    return await opening.ask_for_a_rematch(tx, player, number, tag, how)


def _entry_on_page(tx: Transaction, player: Player) -> int | None:
    if not ((live := tx.live) and live.clock.pages and live.table.seats_player(player)):
        return None
    return entry if (entry := _entry_of(live.table, player)) in live.clock.pages else None


def _entry_of(table: Table, player: Player) -> int:
    return table.seats[table.seat_of(player)].entry
