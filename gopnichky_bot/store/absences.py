"""Who has left one group. They are in no list and take no place until they are back."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, exists, select
from sqlmodel import col, update
from sqlmodel.ext.asyncio.session import AsyncSession

from gopnichky_bot.store.schema import Absence, Account, CareerRow, absences


def is_present(group_id: int, player: Any) -> ColumnElement[bool]:
    gone = absences.c.group_id == group_id, absences.c.back_in.is_(None)
    return col(player).not_in(select(absences.c.player).where(*gone))


class Absences:
    def __init__(self, session: AsyncSession, group_id: int) -> None:
        self._session = session
        self._group_id = group_id

    async def begin(self, player: int, week: int) -> None:
        """Nothing is kept about someone who has never played or had a wallet here."""
        known = [
            exists().where(col(model.group_id) == self._group_id, col(model.player) == player)
            for model in (Account, CareerRow)
        ]
        if await self._session.scalar(select(known[0] | known[1])) and await self.present([player]):
            await self._session.merge(Absence(group_id=self._group_id, player=player, left_in=week))
            await self._session.flush()

    async def end(self, players: Collection[int], week: int) -> None:
        await self._session.exec(update(Absence).where(*self._of(players)).values(back_in=week))

    async def present(self, players: Collection[int]) -> set[int]:
        gone = await self._session.scalars(select(col(Absence.player)).where(*self._of(players)))
        return set(players) - set(gone)

    def _of(self, players: Collection[int]) -> list[ColumnElement[bool]]:
        theirs = col(Absence.group_id) == self._group_id, col(Absence.player).in_(players)
        return [*theirs, col(Absence.back_in).is_(None)]
