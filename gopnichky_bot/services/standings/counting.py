"""Counting each finished game toward the standings: once, and in order."""

from dataclasses import replace

from core.standings import Standings, week_of
from core.table import Table
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.outbox.news import Report
from gopnichky_bot.services.standings import crown, news
from gopnichky_bot.store.rows.archive import PastGame
from gopnichky_bot.store.transaction import Transaction

_BATCH = 50  # tables: few enough that nobody notices the group's lock


async def file_and_count(
    tx: Transaction, table: Table, ordinal: int, earlier: Report | None = None
) -> Report | None:
    """Archive a table that has just ended, and count it.

    `ordinal` is its place in the order of ending. `earlier` is the report on its tournament so far.
    """
    await tx.archive.file(table, ordinal)
    if not await catch_up(tx, ordinal - 1):
        return None  # it will be counted after the older ones, and makes no news
    tx.group.counted = ordinal
    if not table.is_counted:
        return None
    await crown.turn_the_week(tx)
    before, after = await _count(tx, [PastGame(table, kyiv_day(tx.now))])
    return await news.report_on(tx, table, before, after, earlier) if table.honoured else earlier


async def catch_up(tx: Transaction, up_to: int | None = None) -> bool:
    """Count a batch of the older games that are not yet counted. Returns True if none is left."""
    up_to = tx.tables_ended if up_to is None else up_to
    if tx.group.counted < up_to:
        reached = min(up_to, tx.group.counted + _BATCH)
        if games := await tx.archive.games_between(tx.group.counted, reached):
            await _count(tx, games)
        tx.group.counted = reached
    return tx.group.counted >= up_to


async def start_again(tx: Transaction) -> None:
    await tx.standings.clear()
    tx.group.counted = tx.group.record_pot = 0


async def _count(tx: Transaction, games: list[PastGame]) -> tuple[Standings, Standings]:
    """Count the games, and return the standings that they touch, before and after."""
    names = {p.id: p.name for game in games if game.table for p in game.table.people}
    first_week = week_of(min(game.day for game in games))
    before = replace(await tx.standings.open(names, first_week), record_pot=tx.group.record_pot)
    after = before.copy()
    for game in games:
        if game.table:
            after.count(game.table, game.day)
    await tx.standings.save(after, before, names)
    tx.group.record_pot = after.record_pot
    return before, after
