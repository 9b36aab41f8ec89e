"""From the deal to the last reveal: moves, absence and deadlines."""

from core.seats import FEWEST_PLAYERS, Player
from core.table import Table
from gopnichky_bot.services.refusals import UnknownButton
from gopnichky_bot.services.tables import (
    PATIENCE,
    close_lobby,
    keep,
    live_table,
    tag_of,
    thinking_seats,
    wind_up,
)
from gopnichky_bot.store.letters import Ending
from gopnichky_bot.store.transaction import Transaction

RECOVERY_SECONDS = 60  # after an outage, the time that the courier gets to show a board


async def lay(
    tx: Transaction, player: Player, tag: str, round_number: int, pick: int | None
) -> tuple[int, int]:
    """Returns the seat and the card that it laid."""
    table = live_table(tx, tag)
    seat = table.seat_of(player)
    table = table.lay(seat, round_number, pick)
    card = table.laid[seat]
    assert card
    await keep(tx, table)
    return seat, card


async def lay_for_computers(tx: Transaction, seen: Table, picks: dict[int, int]) -> None:
    """Lay what was chosen while looking at `seen`, unless the game has moved on since."""
    table = tx.live.table if tx.live else None
    if table and (tag_of(table), table.game) == (tag_of(seen), seen.game):
        for seat in thinking_seats(table):
            table = table.lay(seat, table.dealt.round_number, picks[seat])
        await keep(tx, table)


async def step_away(tx: Transaction, player: Player, tag: str) -> None:
    table = live_table(tx, tag)
    if not table.game:
        raise UnknownButton
    await keep(tx, table.step_away(table.seat_of(player)))


async def come_back(tx: Transaction, player: Player) -> bool:
    """Any tap shows that its player is here. True if they were being played for."""
    if not (tx.live and (table := tx.live.table).seats_player(player)):
        return False
    seat = table.seat_of(player)
    if table.seats[seat].missed:
        await keep(tx, table.come_back(seat))
    return table.seats[seat].away


def is_away(tx: Transaction, player: Player) -> bool:
    seats = tx.live.table.seats if tx.live else ()
    return any(seat.away and seat.player and seat.player.id == player.id for seat in seats)


async def start_the_clock(tx: Transaction) -> None:
    """The board has become visible."""
    assert tx.live and tx.outbox.board
    tx.outbox.board.shown = True
    tx.deadline = tx.now + tx.timing.allowance(tx.live)
    await keep(tx, tx.live.table)


def stop_the_clock(tx: Transaction) -> None:
    """Players may be unable to see or tap the board, so it must be shown afresh."""
    if (board := tx.outbox.board) and board.shown:
        board.shown, board.due = False, tx.now
        tx.deadline = tx.now + PATIENCE


async def meet_deadline(tx: Transaction, last_outage: float) -> None:
    if tx.deadline is None or tx.deadline > tx.now:
        return
    assert tx.live and tx.outbox.board
    table, shown = tx.live.table, tx.outbox.board.shown
    afresh = last_outage + (tx.timing.allowance(tx.live) if shown else RECOVERY_SECONDS)
    if afresh > tx.now:
        tx.deadline = afresh
        if not table.game:
            tx.outbox.touch_board(tx.now)  # a lobby shows its deadline
    elif not shown:
        await wind_up(tx)
    elif table.game:
        await keep(tx, table.reveal())
    elif len(table.seats) >= FEWEST_PLAYERS:
        await keep(tx, table.start())
    else:
        await close_lobby(tx, Ending.TIMED_OUT)
