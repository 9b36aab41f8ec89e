"""Choosing the one process that polls Telegram."""

from contextlib import AsyncExitStack

from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.driver import command, holds
from gopnichky_bot.store.db.outages import reporting_outages

POLLER_LOCK = 0x676F70_02
# Each pair is a statement that sets a timeout, and a condition that tries to take the lock.
# The timeout frees the lock of a frozen process or a vanished host, which never closes its
# connection. `idle_session_timeout` needs Postgres 14.
_DIRECT = (
    "SELECT set_config(name, '45s', false) FROM pg_settings WHERE name = 'idle_session_timeout'",
    f"pg_try_advisory_lock({POLLER_LOCK})",
)
# A pooler keeps us on one server connection only for as long as a transaction is open.
_POOLED = (
    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '45s'",
    f"pg_try_advisory_xact_lock({POLLER_LOCK})",
)


class Election:
    """The poller is the process whose connection holds a lock, freed when the process dies."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._stack = AsyncExitStack()
        self._connection: AsyncConnection | None = None

    async def won(self) -> bool:
        """Take the lock if it is free, and return whether this process holds it."""
        database = self._database
        if not database.postgres:
            return True
        try:
            with reporting_outages(
                database.on_outage, connected=True, pooled=bool(database.pooled)
            ):
                if (connection := self._connection) is None:
                    connection = await self._stack.enter_async_context(database.connect())
                    self._connection = connection
                    set_timeout, _ = _POOLED if database.pooled else _DIRECT
                    await command(connection, set_timeout)
                _, try_lock = _POOLED if database.pooled else _DIRECT
                return await holds(connection, try_lock)
        except BaseException:
            await self.resign()
            raise

    async def resign(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.invalidate()  # back in the pool, it would keep the lock
            await self._stack.aclose()
