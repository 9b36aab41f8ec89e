"""One group's people in order: by the week's points, by rating, and as rivals."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, exists, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from core.career import Rivalry
from core.rating import Rating
from core.seats import MOST_PLAYERS, Player
from gopnichky_bot.outbox.news import Crowning
from gopnichky_bot.store.documents import CAREER
from gopnichky_bot.store.rows.absences import is_present
from gopnichky_bot.store.schema import absences, accounts, careers, rivalries, weeks


class Ranking:
    """A group's present members ordered by one column: highest first, and by id among equals."""

    def __init__(
        self, connection: AsyncConnection, group_id: int, value: Any, which: ColumnElement[bool]
    ) -> None:
        self._connection = connection
        self._value = value
        self._table = value.table
        self._listed = (
            self._table.c.group_id == group_id,
            which,
            is_present(group_id, self._table.c.player),
        )

    async def stretch(self, skip: int, most: int) -> list[tuple[Player, int]]:
        player = self._table.c.player
        query = select(player, _name(self._table, player), self._value).where(*self._listed)
        rows = await self._connection.execute(
            query.order_by(self._value.desc(), player).offset(skip).limit(most)
        )
        return [(Player(who, name), value) for who, name, value in rows]

    async def value_of(self, player: int) -> int | None:
        query = select(self._value).where(*self._listed, self._table.c.player == player)
        return await self._connection.scalar(query)

    async def above(self, value: int) -> int:
        query = select(func.count()).where(*self._listed, self._value > value)
        return await self._connection.scalar(query) or 0


@dataclass(frozen=True)
class Rankings:
    _connection: AsyncConnection
    _group_id: int

    def week(self, week: int) -> Ranking:
        return Ranking(self._connection, self._group_id, weeks.c.points, weeks.c.week == week)

    def rating(self, since_day: int) -> Ranking:
        listed = careers.c.rating.is_not(None) & (careers.c.rated_on >= since_day)
        return Ranking(self._connection, self._group_id, careers.c.rating, listed)

    async def any_rated(self) -> bool:
        rated = exists().where(careers.c.group_id == self._group_id, careers.c.rated_on > 0)
        return bool(await self._connection.scalar(select(rated)))

    async def provisional_ratings(self, since_day: int, most: int) -> list[tuple[Player, Rating]]:
        """The people whose rating is still provisional, those who played most recently first."""
        player = careers.c.player
        rows = await self._connection.execute(
            select(player, _name(careers, player), careers.c.document)
            .where(careers.c.group_id == self._group_id, careers.c.rating.is_(None))
            .where(careers.c.rated_on >= since_day, is_present(self._group_id, player))
            .order_by(careers.c.rated_on.desc(), player)
            .limit(most)
        )
        return [(Player(who, name), CAREER.load(career).rating) for who, name, career in rows]

    async def champions_before(self, week: int) -> Crowning | None:
        """The champions of the latest week before `week` that had any.

        Champions who have left the group since are not named.
        """
        away_at_its_end = exists().where(
            absences.c.group_id == self._group_id,
            absences.c.player == weeks.c.player,
            absences.c.left_in <= weeks.c.week,
            or_(absences.c.back_in.is_(None), absences.c.back_in > weeks.c.week),
        )
        player = weeks.c.player
        best = await self._connection.execute(
            select(*weeks.c["week", "points", "player"], _name(weeks, player))
            .add_columns(is_present(self._group_id, player))
            .where(weeks.c.group_id == self._group_id, weeks.c.week < week, weeks.c.points > 0)
            .where(~away_at_its_end)
            .order_by(weeks.c.week.desc(), weeks.c.points.desc(), player.desc())
            .limit(MOST_PLAYERS)
        )
        if not (rows := best.all()):
            return None
        top = rows[0]
        people = [
            Player(who, name)
            for row_week, points, who, name, present in rows
            if row_week == top.week and points == top.points and present
        ]
        return Crowning(top.week, tuple(reversed(people)), top.points)

    async def head_to_head(self, player: int, rival: int) -> tuple[int, int]:
        """How often each of the two has finished ahead of the other."""
        which = {"group_id": self._group_id, "player": player, "rival": rival}
        rows = await self._connection.execute(select(rivalries).filter_by(**which))
        return next(((row.ahead, row.behind) for row in rows), (0, 0))

    async def rival_of(self, player: int) -> tuple[Player, Rivalry] | None:
        """The player's most frequent opponent among those still in the group."""
        rival = rivalries.c.rival
        rows = await self._connection.execute(
            select(rival, _name(rivalries, rival), *rivalries.c["games", "ahead", "behind"])
            .where(rivalries.c.group_id == self._group_id, rivalries.c.player == player)
            .where(is_present(self._group_id, rival))
            .order_by(rivalries.c.games.desc(), rival)
            .limit(1)
        )
        return next(((Player(who, name), Rivalry(*tally)) for who, name, *tally in rows), None)


_NAMED = accounts.alias(), careers.alias()


def _name(table: Table, player: ColumnElement[Any]) -> ColumnElement[Any]:
    """The player's name from their wallet, which every command updates, or else their career."""
    names: list[Select[Any]] = [
        select(named.c.name).where(named.c.group_id == table.c.group_id, named.c.player == player)
        for named in _NAMED
    ]
    return func.coalesce(*(name.scalar_subquery() for name in names))
