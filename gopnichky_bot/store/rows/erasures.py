"""Requests to be erased. Each belongs to a person, and not to any group."""

from dataclasses import dataclass

from sqlalchemy import bindparam, delete, exists, insert, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.db.driver import Prebuilt
from gopnichky_bot.store.schema import erasures, handovers

# Format 3 did not set `begun`, and an erasure by the operator had only a row in `handovers`.
_HALF_DONE = exists().where(handovers.c.player == bindparam("who"))
_MARKED = exists().where(erasures.c.player == bindparam("who"), erasures.c.begun)
_HAS_BEGUN = Prebuilt(select(_MARKED | _HALF_DONE))  # every tap on «Приєднатися» runs it
_DUE = Prebuilt(select(erasures.c.due).where(erasures.c.player == bindparam("who")))
_BEGIN = text(
    "INSERT INTO erasures (player, due, begun) VALUES (:who, :now, true) "
    "ON CONFLICT (player) DO UPDATE SET begun = true"
)


@dataclass(frozen=True)
class Erasures:
    _connection: AsyncConnection

    async def add(self, player: int, due: float) -> None:
        await self._connection.execute(insert(erasures).values(player=player, due=due))

    async def withdraw(self, player: int) -> bool:
        """Delete the player's request. False if there is none, or the erasure has begun."""
        waiting = erasures.c.player == player, ~erasures.c.begun, ~_HALF_DONE
        withdrawn = await self._connection.execute(
            delete(erasures).where(*waiting), {"who": player}
        )
        return withdrawn.rowcount > 0

    async def begin(self, player: int, now: float) -> None:
        """Mark the player's erasure as begun, whether or not they have asked for it."""
        await self._connection.execute(_BEGIN, {"who": player, "now": now})

    async def begin_if_due(self, player: int, now: float) -> None:
        due = erasures.c.player == player, erasures.c.due <= now
        await self._connection.execute(update(erasures).where(*due).values(begun=True))

    async def finish(self, player: int) -> None:
        await self._connection.execute(delete(erasures).filter_by(player=player, begun=True))

    async def has_begun(self, player: int) -> bool:
        [[begun]] = await _HAS_BEGUN.run(self._connection, who=player)
        return bool(begun)

    async def due_of(self, player: int) -> float | None:
        rows = await _DUE.run(self._connection, who=player)
        return float(rows[0][0]) if rows else None

    async def due_by(self, moment: float) -> list[int]:
        """The players whose erasure is due by `moment`, or has begun and is unfinished."""
        due = select(erasures.c.player).where((erasures.c.due <= moment) | erasures.c.begun)
        return list(await self._connection.scalars(due.union(select(handovers.c.player))))
