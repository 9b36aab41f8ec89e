"""Loading and saving one group's `Standings`."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import Insert, Select, Table, bindparam, delete, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from core.career import Career, Rivalry
from core.standings import Standings
from gopnichky_bot.store.documents import CAREER
from gopnichky_bot.store.schema import careers, rivalries, weeks

K = TypeVar("K")
V = TypeVar("V")

_PARTS = (careers, weeks, rivalries)


class StandingsRows:
    def __init__(self, connection: AsyncConnection, group_id: int) -> None:
        self._connection = connection
        self._group_id = group_id

    async def open(self, players: Collection[int] | None = None, since_week: int = 0) -> Standings:
        """Load the standings of these players, or of everyone if `players` is None."""
        which = {"group": self._group_id, "players": list(players or ()), "week": since_week}
        people, points, pairs = [
            await self._connection.execute(_entries(part, some=players is not None), which)
            for part in _PARTS
        ]
        return Standings(
            {row.player: CAREER.load(row.document) for row in people},
            {(row.week, row.player): row.points for row in points},
            {(row.player, row.rival): Rivalry(row.games, row.ahead, row.behind) for row in pairs},
        )

    async def career(self, player: int) -> Career:
        which = {"group": self._group_id, "players": [player]}
        row = (await self._connection.execute(_entries(careers, some=True), which)).first()
        return CAREER.load(row.document) if row else Career()

    async def save(self, standings: Standings, before: Standings, names: Mapping[int, str]) -> None:
        people = [
            {"player": player, "name": names[player], **career_columns(career)}
            for player, career in _changed(standings.careers, before.careers)
        ]
        points = [
            {"week": week, "player": player, "points": number}
            for (week, player), number in _changed(standings.points, before.points)
        ]
        pairs = [
            {"player": player, "rival": rival, **vars(rivalry)}
            for (player, rival), rivalry in _changed(standings.rivalries, before.rivalries)
        ]
        for part, rows in zip(_PARTS, (people, points, pairs), strict=True):
            if rows:
                await self._connection.execute(
                    _upsert(part, self._connection.dialect.name),
                    [{"group_id": self._group_id, **row} for row in rows],
                )

    async def clear(self) -> None:
        for part in _PARTS:
            await self._connection.execute(delete(part).where(part.c.group_id == self._group_id))


def career_columns(career: Career) -> dict[str, Any]:
    rating = None if career.rating.provisional else career.rating.shown
    return {"document": CAREER.dump(career), "rating": rating, "rated_on": career.rated_on}


def _changed(now: Mapping[K, V], before: Mapping[K, V]) -> list[tuple[K, V]]:
    return [(key, value) for key, value in now.items() if before.get(key) != value]


@cache
def _entries(part: Table, *, some: bool) -> Select[Any]:
    query = select(part).where(part.c.group_id == bindparam("group"))
    for column in part.c:
        if some and column.name in ("player", "rival"):
            query = query.where(column.in_(bindparam("players", expanding=True)))
    return query.where(weeks.c.week >= bindparam("week")) if part is weeks else query


@cache
def _upsert(part: Table, dialect: str) -> Insert:
    new = (postgresql.insert if dialect == "postgresql" else sqlite.insert)(part)
    values = {column.name: new.excluded[column.name] for column in part.c if not column.primary_key}
    return new.on_conflict_do_update(index_elements=part.primary_key, set_=values)
