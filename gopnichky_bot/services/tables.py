"""Moving the live table on, from one stage to the next and to its end."""

from core.table import Table
from gopnichky_bot.outbox.letters import Ending
from gopnichky_bot.services.events import Changed, Closed, Dealt, Finished, Revealed
from gopnichky_bot.services.pots import empty_pot
from gopnichky_bot.services.sight import PATIENCE, all_on_page
from gopnichky_bot.services.subscribers import emit
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.transaction import Transaction


def live_table(tx: Transaction, tag: str | None = None) -> Table:
    return tx.table(tag).table


async def advance(tx: Transaction, table: Table) -> Table:
    """Make this the live table, reveal its round if that is complete, and return the outcome."""
    live = tx.table()
    before = live.table
    # If the round is already revealed, its time ran out for those who were awaited.
    missed = tuple(seat for seat in before.awaited if (before.stage, seat) in table.laid_for)
    # A round is revealed only once it has been seen, so the game never outruns its players.
    in_chat = not live.paged or (tx.outbox.board and tx.outbox.board.shown)
    if (
        live.seen
        and (in_chat or all_on_page(live))
        and table.stage == before.stage > 0
        and not table.awaited
    ):
        table = table.reveal()
    live.table = table
    live.think_at = (live.think_at or tx.now) if thinking_seats(table) else None

    if table.stage == before.stage:
        await emit(tx, Changed(table, before))
        return table
    live.seen = live.paged = False
    live.deadline, live.excused = tx.now + PATIENCE, ()
    await emit(tx, Revealed(table, missed) if before.game else Dealt(table))
    if table.over:
        await _finish(tx, live)
    return table


async def _finish(tx: Transaction, live: Live) -> None:
    table = live.table
    if table.last_game:
        await empty_pot(tx, table)
        tx.live = None
    await emit(tx, Finished(table, live.rules, live.queue, live.report))
    if not table.last_game:  # in the same commit, so there is no between for a crash to fall in
        live.table, live.later_keys = live.table.next_game(live.later_keys[0]), live.later_keys[1:]
        live.think_at = tx.now if thinking_seats(live.table) else None
        tx.group.tables_opened = live.table.number
        await emit(tx, Dealt(live.table))


def thinking_seats(table: Table) -> list[int]:
    return [seat for seat in table.awaited if table.seats[seat].player is None]


async def close_lobby(tx: Transaction, ending: Ending) -> None:
    table = live_table(tx)
    table.require_lobby()
    await empty_pot(tx, table)
    tx.live = None
    await emit(tx, Closed(table, ending))


async def wind_up(tx: Transaction) -> None:
    """End a table that nobody can see. A dealt game is never refunded: a loser would use that."""
    if not live_table(tx).game:
        await close_lobby(tx, Ending.UNSEEN)
    while tx.live:
        await advance(tx, tx.live.table.play_out())
