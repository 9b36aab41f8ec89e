"""Choosing the one process that polls Telegram."""

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.database import Database
from gopnichky_bot.store.outages import watching

POLLER_LOCK = 0x676F70_02
_TRY_LOCK = select(func.pg_try_advisory_lock(POLLER_LOCK))
# A frozen process, or a vanished host, never closes its connection. Needs Postgres 14.
_LET_GO_IF_FROZEN = text(
    "SELECT set_config(name, '45s', false) FROM pg_settings WHERE name = 'idle_session_timeout'"
)


class Election:
    """The post is a lock held by one connection, so it is free the moment its process dies."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: AsyncConnection | None = None

    async def won(self) -> bool:
        """Take the post if it is free, and say whether this process holds it."""
        if not self._database.postgres:
            return True
        try:
            with watching(self._database.on_outage):
                if self._connection is None:
                    self._connection = await self._database.engine.connect()
                    await self._connection.execute(_LET_GO_IF_FROZEN)
                return bool(await self._connection.scalar(_TRY_LOCK))
        except BaseException:
            await self.resign()
            raise

    async def resign(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.invalidate()  # back in the pool, it would keep the lock
            await connection.close()
