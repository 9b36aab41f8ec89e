"""Moving the live table on, from one stage to the next and to its end."""

from core.ending import Ending
from core.invitation import Invitation
from core.table import Table
from gopnichky_bot.services import timekeeper
from gopnichky_bot.services.chips.pots import empty_pot, refund
from gopnichky_bot.services.events import Changed, Closed, Dealt, Finished, Revealed
from gopnichky_bot.services.standings import counting
from gopnichky_bot.services.subscribers.bus import emit
from gopnichky_bot.state.live import Live
from gopnichky_bot.store.transaction import Transaction


def live_table(tx: Transaction, tag: str | None = None) -> Table:
    return tx.table(tag).table


async def advance(tx: Transaction, table: Table) -> Table:
    """Make this the live table, reveal its round if that is complete, and return the outcome."""
    live = tx.table()
    before = live.table
    # If the round is already revealed, its time ran out for those who were awaited.
    missed = tuple(seat for seat in before.awaited if (before.stage, seat) in table.laid_for)
    same_round = table.stage > 0 and table.stage == before.stage
    if same_round and not table.awaited and live.clock.may_reveal(table):
        table = table.reveal()
    _set_live_table(tx, live, table)
    if table.stage == before.stage:
        await emit(tx, Changed(table, before))
        return table
    await emit(tx, Revealed(table, missed) if before.game else Dealt(table))
    if table.over:
        await _finish(tx, live)
    elif live.clock.unwatched and not table.awaited:
        return await advance(tx, table)
    return table


def _set_live_table(tx: Transaction, live: Live, table: Table) -> None:
    before = live.table
    live.table = table
    if not thinking_seats(table):
        live.think_at = None
    elif not live.think_at:
        live.think_at = tx.now
    timekeeper.table_moved(tx, before)


async def _finish(tx: Transaction, live: Live) -> None:
    table, ordinal = live.table, tx.tables_ended + 1
    if table.is_final_game:
        await empty_pot(tx, table)
        tx.live = None
    report = await counting.file_and_count(tx, table, ordinal, live.report)
    await emit(tx, Finished(table, live.rules, live.queue, report))
    if not table.is_final_game:
        # The next game is dealt in the same commit, so that no crash can fall between the two.
        _set_live_table(tx, live, live.table.next_game(live.later_keys[0]))
        live.later_keys = live.later_keys[1:]
        live.report = report or live.report
        if live.table.number <= tx.group.tables_opened:  # a duel has kept this number free
            tx.group.set_aside -= 1
        else:
            tx.group.tables_opened = live.table.number
        await emit(tx, Dealt(live.table))


def thinking_seats(table: Table) -> list[int]:
    """The computers' seats that have yet to choose a card."""
    return [seat for seat in table.awaited if table.seats[seat].player is None]


async def close_lobby(
    tx: Transaction, ending: Ending, invitation: Invitation | None = None
) -> None:
    table = live_table(tx)
    table.require_lobby()
    await empty_pot(tx, table)
    await clear_away(tx, table, ending, invitation)


async def call_off(tx: Transaction, ending: Ending) -> None:
    """Refund the table even if it is dealt. Only the operator can bring this about."""
    table = live_table(tx)
    for seat in table.seats:
        await refund(tx, table, seat)
    await clear_away(tx, table.ended(ending) if table.game else table, ending)


async def clear_away(
    tx: Transaction, table: Table, ending: Ending, invitation: Invitation | None = None
) -> None:
    """End a table that is not to be played to its end. Its pot must already be empty."""
    live = tx.table()
    tx.live = None
    report = await counting.file_and_count(tx, table, tx.tables_ended, live.report)
    await emit(tx, Closed(table, ending, report, invitation, live.called))


async def wind_up(tx: Transaction, ending: Ending = Ending.UNSEEN, by: int | None = None) -> None:
    """End the table without its players: close a lobby, or play a dealt game out.

    A dealt game is never refunded, or someone who is losing would cut it short. For the same reason
    it counts as played if `by`, the person who cut it short, is behind.
    """
    live = tx.table()
    if not live.table.game:
        await close_lobby(tx, ending)
    else:
        if not by:
            by = live.table.host.id if tx.private else live.silenced_by
        if live.table.is_behind(by):
            ending = Ending.PLAYED
    while tx.live:
        await advance(tx, tx.live.table.play_out(ending))
