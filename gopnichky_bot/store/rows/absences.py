"""Who has left one group. They are in no list and take no place until they are back."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, exists, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import col

from gopnichky_bot.store.db.driver import Prebuilt
from gopnichky_bot.store.schema import absences, accounts, callees, careers, weeks

KNOWN_BY = accounts, careers, callees
"""A group knows a person if one of these has a row for them."""

_OPEN = absences.c.group_id == bindparam("group"), absences.c.back_in.is_(None)
_GONE = Prebuilt(select(absences.c.player).where(*_OPEN, absences.c.player == bindparam("who")))
_END = update(absences).where(*_OPEN, absences.c.player.in_(bindparam("players")))


def is_present(group_id: Any, player: Any) -> ColumnElement[bool]:
    gone = absences.c.group_id == group_id, absences.c.back_in.is_(None)
    return col(player).not_in(select(absences.c.player).where(*gone))


class Absences:
    def __init__(self, connection: AsyncConnection, group_id: int) -> None:
        self._connection = connection
        self._group_id = group_id

    async def begin(self, player: int, week: int) -> None:
        """Record that the player has left, unless the group holds nothing else about them."""
        connection = self._connection
        which = {"group_id": self._group_id, "player": player}
        known = [
            exists().where(table.c.group_id == self._group_id, table.c.player == player)
            for table in KNOWN_BY
        ]
        if await connection.scalar(select(or_(*known))) and await self.present([player]):
            await connection.execute(delete(absences).filter_by(**which, left_in=week))
            await connection.execute(insert(absences).values(**which, left_in=week))

    async def end(self, players: Collection[int], week: int) -> None:
        if gone := set(players) - await self.present(players):
            which = {"group": self._group_id, "players": list(gone), "back_in": week}
            await self._connection.execute(_END, which)

    async def exclude_from_crown(self, player: int, week: int) -> None:
        """Keep the player from the crown of a week that has ended. They stay in every list."""
        theirs = {"group_id": self._group_id, "player": player, "week": week}
        which = {"group_id": self._group_id, "player": player, "left_in": week}
        played = await self._connection.scalar(select(weeks.c.points).filter_by(**theirs))
        if played and await self.present([player]):
            await self._connection.execute(delete(absences).filter_by(**which))
            await self._connection.execute(insert(absences).values(**which, back_in=week + 1))

    async def present(self, players: Collection[int]) -> set[int]:
        return {
            who
            for who in players
            if not await _GONE.run(self._connection, group=self._group_id, who=who)
        }
