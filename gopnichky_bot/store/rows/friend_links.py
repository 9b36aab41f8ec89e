"""The links by which a friend may begin a duel."""

from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from core.seats import Player
from gopnichky_bot.store.schema import friend_links


@dataclass(frozen=True)
class FriendLink:
    token: str = field(repr=False)
    host: Player
    key: str = field(repr=False)
    until: float


class FriendLinks:
    """Everyone's links. Only those that have yet to expire are found."""

    def __init__(self, connection: AsyncConnection, now: float) -> None:
        self._connection = connection
        self._now = now

    async def add(self, group_id: int, link: FriendLink) -> None:
        host = {"group_id": group_id, "player": link.host.id, "name": link.host.name}
        await self._connection.execute(
            insert(friend_links).values(**host, token=link.token, key=link.key, until=link.until)
        )

    async def find(self, token: str) -> FriendLink | None:
        return next(iter(await self._where(friend_links.c.token == token)), None)

    async def of(self, host: int) -> list[FriendLink]:
        """The host's links, oldest first."""
        return await self._where(friend_links.c.player == host)

    async def take(self, link: FriendLink) -> bool:
        """Delete the link. Of two who try at once, only one is told True."""
        taken = await self._connection.execute(delete(friend_links).filter_by(token=link.token))
        return taken.rowcount > 0

    async def withdraw_all(self, host: int | None = None) -> int:
        """Delete one host's links, or everyone's, and return how many there were."""
        theirs = {} if host is None else {"player": host}
        return (await self._connection.execute(delete(friend_links).filter_by(**theirs))).rowcount

    async def forget_expired(self) -> None:
        expired = friend_links.c.until <= self._now
        await self._connection.execute(delete(friend_links).where(expired))

    async def _where(self, which: ColumnElement[bool]) -> list[FriendLink]:
        standing = select(friend_links).where(which, friend_links.c.until > self._now)
        rows = await self._connection.execute(standing.order_by(friend_links.c.until))
        return [
            FriendLink(row.token, Player(row.player, row.name), row.key, row.until) for row in rows
        ]
