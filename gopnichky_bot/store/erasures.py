"""Requests to be erased. They are a person's, and no group's."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.schema import erasures, handovers

_WITHDRAW = delete(erasures).where(erasures.c.player.in_(bindparam("players")))


@dataclass(frozen=True)
class Erasures:
    _connection: AsyncConnection

    async def add(self, player: int, due: float) -> None:
        await self._connection.execute(insert(erasures).values(player=player, due=due))

    async def withdraw(self, players: Collection[int]) -> None:
        await self._connection.execute(_WITHDRAW, {"players": list(players)})

    async def due_of(self, player: int) -> float | None:
        dues = await self._connection.scalars(select(erasures.c.due).filter_by(player=player))
        return next(iter(dues), None)

    async def due_by(self, moment: float) -> list[int]:
        """With anyone whose erasure was cut short."""
        due = select(erasures.c.player).where(erasures.c.due <= moment)
        return list(await self._connection.scalars(due.union(select(handovers.c.player))))
