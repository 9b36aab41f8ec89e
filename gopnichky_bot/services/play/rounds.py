"""From the deal to the last reveal: moves, absence and deadlines."""

from typing import cast

from core.ending import Ending
from core.seats import MOST_PLAYERS, Player
from core.table import Table
from core.turn_clock import Expiry
from gopnichky_bot.services import house_rules, timekeeper
from gopnichky_bot.services.events import Extended, Queued
from gopnichky_bot.services.play.tables import (
    advance,
    close_lobby,
    live_table,
    thinking_seats,
    wind_up,
)
from gopnichky_bot.services.refusals import AlreadyPlaying, QueueIsFull, UnknownButton
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.services.subscribers.bus import emit
from gopnichky_bot.store.transaction import Transaction

_DOUBLE_TAP_SECONDS = 2


async def lay(
    tx: Transaction, player: Player, tag: str, round_number: int, pick: int | None
) -> int:
    """Lay the player's card, or the top one if there is no `pick`. Returns the card laid."""
    table = live_table(tx, tag)
    seat = table.seat_of(player)
    table = table.lay(seat, round_number, pick)
    await advance(tx, table)
    return cast(int, table.laid[seat])


async def lay_for_computers(tx: Transaction, seen: Table, picks: dict[int, int]) -> None:
    """Lay what was chosen while looking at `seen`, unless the game has moved on since."""
    table = tx.live.table if tx.live else None
    if table and (table.tag, table.game) == (seen.tag, seen.game):
        for seat in thinking_seats(table):
            table = table.lay(seat, table.dealt.round_number, picks[seat])
        await advance(tx, table)


async def step_away(tx: Transaction, player: Player, tag: str) -> None:
    table = live_table(tx, tag)
    if not table.game:
        raise UnknownButton
    await advance(tx, table.step_away(table.seat_of(player)))


async def switch_autoplay(tx: Transaction, player: Player, tag: str) -> bool:
    """Switch the player's autoplay, and return whether it is on. A double tap switches it once."""
    live = tx.table(tag)
    seat = live.table.seat_of(player)
    away = is_away(tx, player)
    if tx.now - live.switched_at.get(seat, 0) < _DOUBLE_TAP_SECONDS:
        return away
    live.switched_at[seat] = tx.now
    if away:
        await come_back(tx, player)
    else:
        await step_away(tx, player, tag)
    return not away


async def come_back(tx: Transaction, player: Player) -> bool:
    """Take the player off autoplay. Returns whether they were on it."""
    if away := is_away(tx, player):
        table = live_table(tx)
        await advance(tx, table.come_back(table.seat_of(player)))
    return away


async def sign_up(tx: Transaction, player: Player, tag: str | None = None) -> None:
    """Put the player in the queue for the next table. No chips move."""
    live = tx.table(tag)
    if not live.table.game:
        raise UnknownButton
    if live.table.seats_player(player):
        raise AlreadyPlaying
    await house_rules.admit(tx, player)
    await house_rules.require_open(tx)
    if is_queued(tx, player):
        return
    if len(live.queue) == MOST_PLAYERS - 1:  # so that whoever opens the table has a seat too
        raise QueueIsFull
    live.queue += (player,)
    timekeeper.hurried(tx)
    await emit(tx, Queued(live.table, player))


def is_queued(tx: Transaction, player: Player) -> bool:
    return bool(tx.live and any(person.id == player.id for person in tx.live.queue))


def may_change_pick(tx: Transaction, round_number: int) -> bool:
    """Whether the round still waits for some person. Computers do not count: they take no time."""
    if not tx.live or (table := tx.live.table).stage != round_number:
        return False
    return any(table.seats[seat].player for seat in table.awaited)


def is_away(tx: Transaction, player: Player) -> bool:
    seats = tx.live.table.seats if tx.live else ()
    return any(seat.away and seat.player and seat.player.id == player.id for seat in seats)


async def meet_deadline(tx: Transaction, last_outage: float, hold: float = 0) -> None:
    if not (live := tx.live) or live.clock.deadline > tx.now:
        return
    table = live.table
    match timekeeper.ran_out(tx, last_outage, hold):
        case Expiry.AFRESH:
            await emit(tx, Extended(table))
        case Expiry.ABANDONED:
            await wind_up(tx)
        case Expiry.PAGES_GONE:  # the chat takes over, or the deadline is met again at once
            await advance(tx, table)
        case Expiry.TIME_IS_UP if table.game:
            await advance(tx, table.reveal())
        case Expiry.TIME_IS_UP if table.has_company(bots_count=tx.house_rules.bot_games):
            await advance(tx, table.start())
        case Expiry.TIME_IS_UP:
            await close_lobby(tx, Ending.TIMED_OUT, await invitations.make(tx))
