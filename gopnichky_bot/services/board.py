"""Keeping the table's message in the chat in step with the table."""

from core.table import Table
from gopnichky_bot.outbox.letters import Ending, Result
from gopnichky_bot.services.events import (
    Changed,
    Closed,
    Dealt,
    Event,
    Extended,
    Finished,
    Opened,
    Queued,
    Revealed,
)
from gopnichky_bot.store.transaction import Transaction

BUMP_SECONDS = 30
_STANDINGS_READS = 4  # between a tournament's games, as long as this many reveals: 12 s


async def follow(tx: Transaction, event: Event) -> None:
    outbox, now = tx.outbox, tx.now
    root = outbox.board.root if outbox.board else None
    match event:
        case Opened(table, thread, root):
            outbox.open_board(table.stage, thread, now, root)
        case Changed(table, before) if _face(table) != _face(before):
            outbox.touch_board(now)
        case Queued():
            outbox.touch_board(now)
        case Extended(table) if not table.game:  # only a lobby shows its deadline
            outbox.touch_board(now)
        case Dealt(table) if table.earlier:
            pass  # its board was opened as the last game's closed
        case Dealt(table):
            outbox.open_board(table.stage, outbox.close_board(table, Ending.DEALT, now), now, root)
        case Revealed(table, missed) if not table.over:
            outbox.turn_board(table.stage, now, missed)
        case Finished(table) if not table.last_game:
            thread = outbox.close_board(table, Ending.PLAYED, now)
            outbox.open_board(1, thread, now + _STANDINGS_READS * tx.timing.pace.reading_time, root)
        case Finished(table, rules, queue):
            outbox.post(
                Result(table, queue=queue),
                now,
                thread=outbox.close_board(table, Ending.PLAYED, now),
                root=root,
                picture=rules.pictures,
                lasting=table.pot > 0,
            )
        case Closed(table, ending):
            thread = outbox.close_board(table, ending, now)
            if table.resigned:
                outbox.post(Result(table), now, thread=thread)


def bump(tx: Transaction) -> None:
    """Bring the board to the bottom of the chat, unless it has just been put there."""
    live = tx.table()
    if tx.now - live.bumped_at >= BUMP_SECONDS and tx.outbox.repost_board(tx.now):
        live.bumped_at = tx.now


def is_coming_down(tx: Transaction) -> bool:
    return bool(tx.outbox.board and tx.outbox.board.repost)


def is_elsewhere(tx: Transaction, thread: int | None, root: int | None) -> bool:
    if not (board := tx.outbox.board):
        return False
    return (board.thread != thread and not board.detour) or root not in (None, board.root)


def _face(table: Table) -> object:
    """What the board shows of a stage. Which card was picked must make no difference to it."""
    seats = [(seat.entry, seat.word, seat.away) for seat in table.seats]
    return table.terms, seats, [seat for seat in table.awaited if table.seats[seat].player]
