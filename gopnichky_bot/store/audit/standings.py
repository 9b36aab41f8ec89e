"""The audit's check of the standings: they are the sum of the games that have been counted."""

from collections.abc import AsyncIterator
from dataclasses import replace

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from core.career import Career
from core.standings import Standings, week_of
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.progress import Advance, Progress
from gopnichky_bot.store.db.paging import PAGE
from gopnichky_bot.store.rows.archive import Archive
from gopnichky_bot.store.rows.standings import StandingsRows, career_columns
from gopnichky_bot.store.schema import careers, groups, handovers, past_tables, weeks


async def standings_faults(connection: AsyncConnection, progress: Progress) -> AsyncIterator[str]:
    played = select(*groups.c["id", "counted", "record_pot"]).where(groups.c.tables_opened > 0)
    # Skip groups with an erasure under way: the person and their stand-in would count as two.
    played = played.where(groups.c.id.not_in(select(handovers.c.group_id)))
    rows = (await connection.execute(played)).all()
    with progress("Counting standings", sum(row.counted for row in rows)) as advance:
        for group, counted, record_pot in rows:
            if parts := await _differing(connection, group, counted, record_pot, advance):
                yield (
                    f"group {group}: the standings differ from its games, in {', '.join(parts)}: "
                    "`gopnichky recount` rebuilds them"
                )


async def _differing(
    connection: AsyncConnection, group: int, counted: int, record_pot: int, advance: Advance
) -> list[str]:
    """The names of the parts in which the stored standings differ from a fresh count."""
    standings = Standings()
    archive = Archive(connection, group, 0)
    last = 0
    open_week = 0
    wrong = set()
    while last < counted:
        reached = min(last + PAGE, counted)
        for game in await archive.games_between(last, reached):
            if game.table:
                standings.count(game.table, game.day)
        advance(reached - last)
        last = reached
        # Only the weekly points grow with history, so finished weeks are checked and dropped.
        if len(standings.points) > PAGE and (week := await _earliest_week(connection, group, last)):
            over = {
                key: standings.points.pop(key) for key in list(standings.points) if key[0] < week
            }
            if over != await _points(connection, group, open_week, week):
                wrong.add("points")
            open_week = week
    try:
        stored = await StandingsRows(connection, group).open(since_week=open_week)
        stored = replace(stored, record_pot=record_pot)
    except ValueError:
        stored = Standings()
    parts = [
        name
        for name, part in vars(standings).items()
        if name in wrong or part != getattr(stored, name)
    ]
    ranked = select(*careers.c["player", "rating", "rated_on"])
    rows = await connection.execute(ranked.where(careers.c.group_id == group))
    if not parts and any(_ranked_by(standings.careers[player]) != by for player, *by in rows):
        return ["ratings"]
    return parts


async def _earliest_week(connection: AsyncConnection, group: int, after: int) -> int | None:
    """The earliest week in which a table with an ordinal above `after` ended.

    Every later table is looked at, not just the next, as the clock may have been set back.
    """
    ordinal = func.coalesce(past_tables.c.ordinal, past_tables.c.number)
    later = past_tables.c.group_id == group, ordinal > after
    moment = await connection.scalar(select(func.min(past_tables.c.at)).where(*later))
    return None if moment is None else week_of(kyiv_day(moment))


async def _points(
    connection: AsyncConnection, group: int, since: int, until: int
) -> dict[tuple[int, int], int]:
    which = weeks.c.group_id == group, weeks.c.week >= since, weeks.c.week < until
    rows = await connection.execute(select(weeks).where(*which))
    return {(row.week, row.player): row.points for row in rows}


def _ranked_by(career: Career) -> list[int | None]:
    columns = career_columns(career)
    return [columns["rating"], columns["rated_on"]]
