"""Whom one group's admins keep from its tables."""

from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from core.seats import Player
from gopnichky_bot.store.db.driver import Prebuilt
from gopnichky_bot.store.schema import bans

# Prebuilt, as every tap on «Приєднатися» runs it.
_IN_FORCE = Prebuilt(
    select(*bans.c["player", "name", "until"])
    .where(bans.c.group_id == bindparam("group"))
    .where(or_(bans.c.until.is_(None), bans.c.until > bindparam("now")))
    .order_by(bans.c.player)
)


@dataclass(frozen=True)
class Banned:
    player: Player
    until: float | None
    """None means that the ban is permanent."""


@dataclass(frozen=True)
class Bans:
    _connection: AsyncConnection
    _group_id: int
    _now: float

    async def in_force(self, at: float | None = None) -> dict[int, Banned]:
        """The bans in force now, or `at` an earlier moment, by player id.

        An expired ban can be found this way only until the group next imposes or lifts a ban.
        """
        rows = await _IN_FORCE.run(self._connection, group=self._group_id, now=at or self._now)
        return {who: Banned(Player(who, name), until) for who, name, until in rows}

    async def impose(self, ban: Banned) -> None:
        await self.lift(ban.player.id)
        whom = {"group_id": self._group_id, "player": ban.player.id, "name": ban.player.name}
        await self._connection.execute(insert(bans).values(**whom, until=ban.until))

    async def lift(self, player: int) -> None:
        """Delete the player's ban, and all the group's expired bans too."""
        over = or_(bans.c.player == player, bans.c.until <= self._now)
        await self._connection.execute(delete(bans).where(bans.c.group_id == self._group_id, over))


async def forget_expired_bans(connection: AsyncConnection, now: float) -> bool:
    """Delete erased people's expired bans, in every group. True if there were any."""
    expired = delete(bans).where(bans.c.name == "", bans.c.until <= now)
    return (await connection.execute(expired)).rowcount > 0
