"""Counts across all groups, for the operator."""

from collections.abc import Sequence

from sqlalchemy import and_, case, distinct, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.groups import DueColumn
from gopnichky_bot.store.schema import duel_seats, groups, outcomes, past_tables


async def activity(connection: AsyncConnection, starts: Sequence[float]) -> list[dict[str, int]]:
    """Count the games finished since each of `starts`, and the groups and players that had them."""
    whose = and_(
        outcomes.c.group_id == past_tables.c.group_id, outcomes.c.number == past_tables.c.number
    )
    # Private chats and pairs of friends are not groups, and a retired group has a replacement.
    group = case((groups.c.chat_id < 0, groups.c.id))
    periods = [past_tables.c.at >= start for start in starts]
    queries = {
        "groups": select(*(func.count(distinct(group)).filter(period) for period in periods))
        .select_from(past_tables.join(groups)),
        "players": select(*(func.count(distinct(outcomes.c.player)).filter(p) for p in periods))
        .select_from(past_tables.join(outcomes, whose))
        .where(outcomes.c.player > 0),  # stand-ins have negative ids
        "games": select(*(func.count().filter(period) for period in periods))
        .select_from(past_tables),
    }  # fmt: skip
    counts = [
        (await connection.execute(query.where(past_tables.c.played))).one()
        for query in queries.values()
    ]
    return [dict(zip(queries, period, strict=True)) for period in zip(*counts, strict=True)]


async def live_tables(connection: AsyncConnection) -> int:
    return await connection.scalar(select(func.count()).where(groups.c.deadline.is_not(None))) or 0


async def duels_in_play(connection: AsyncConnection) -> int:
    return (await connection.scalar(select(func.count()).select_from(duel_seats)) or 0) // 2


async def backlog(connection: AsyncConnection, column: DueColumn, now: float) -> tuple[int, float]:
    """How many groups are due by this column, and for how many seconds the earliest has been."""
    moment = groups.c[column]
    query = select(func.count(), func.min(moment)).where(moment <= now)
    waiting, earliest = (await connection.execute(query)).one()
    return waiting, now - (earliest or now)
