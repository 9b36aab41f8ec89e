"""Connections to Postgres or SQLite, and transactions on them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import URL, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from gopnichky_bot.store.driver import command, driver_of
from gopnichky_bot.store.outages import watching

CONNECTIONS = 8
LOCK_SECONDS = 3
WAIT_SECONDS = 10
PATIENT_LOCK_SECONDS = 45  # a host allows a minute to start

# asyncpg would hand any other libpq parameter to the server, which refuses it.
KNOWN_PARAMETERS = ("ssl", "host", "port", "user", "password", "options", "target_session_attrs")

ENGINE_OPTIONS: dict[str, Any] = {
    # `begin` says BEGIN and COMMIT itself, so that prebuilt statements share its transaction.
    "isolation_level": "AUTOCOMMIT",
    "skip_autocommit_rollback": True,
    "max_overflow": 0,
    "pool_timeout": WAIT_SECONDS,
    "hide_parameters": True,
}


class Database:
    def __init__(self, url: str, *, patient: bool = False) -> None:
        """A `patient` database lets statements run as long as a migration or an audit needs."""
        address = make_url(url)
        self.postgres = address.get_backend_name() != "sqlite"
        self.engine = _postgres(address, patient) if self.postgres else _sqlite(address, patient)
        self.on_outage: Callable[[], None] = lambda: None

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        """Outside any transaction: each statement commits by itself."""
        with watching(self.on_outage):
            async with self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def begin(self, *, reading: bool = False) -> AsyncIterator[AsyncConnection]:
        """A transaction that commits unless its block raises.

        A `reading` one sees a single consistent state, and holds up no writer.
        """
        if self.postgres:
            opening = "BEGIN ISOLATION LEVEL REPEATABLE READ" if reading else "BEGIN"
        else:
            opening = "BEGIN" if reading else "BEGIN IMMEDIATE"
        async with self.connect() as connection:
            try:
                await command(connection, opening)
                yield connection
                await command(connection, "COMMIT")
            except BaseException as error:
                if self.postgres and isinstance(error, TimeoutError | asyncio.CancelledError):
                    driver_of(connection).terminate()  # a server that hangs would hang a ROLLBACK
                await _abandon(connection)
                raise

    async def ping(self) -> None:
        async with self.connect() as connection:
            await command(connection, "SELECT 1")

    async def close(self) -> None:
        await self.engine.dispose()


async def _abandon(connection: AsyncConnection) -> None:
    """No connection may go back to the pool inside a transaction."""
    try:
        await command(connection, "ROLLBACK")
    except (Exception, asyncio.CancelledError):
        await connection.invalidate()


def _postgres(address: URL, patient: bool) -> AsyncEngine:
    query = {k: v for k, v in address.query.items() if k.startswith(KNOWN_PARAMETERS)}
    dsn = address.set(drivername="postgresql", query=query).render_as_string(hide_password=False)
    engine = create_async_engine(
        "postgresql+asyncpg://",
        pool_size=CONNECTIONS,
        **ENGINE_OPTIONS,
        connect_args={
            "dsn": dsn,
            "timeout": WAIT_SECONDS,
            "command_timeout": None if patient else WAIT_SECONDS,
            "server_settings": {
                "application_name": "gopnichky bot",  # plain "gopnichky" is fenced off: see 0002
                "lock_timeout": f"{PATIENT_LOCK_SECONDS if patient else LOCK_SECONDS}s",
                # A frozen process must not keep its groups locked.
                "idle_in_transaction_session_timeout": "0" if patient else f"{WAIT_SECONDS}s",
            },
        },
    )

    @event.listens_for(engine.sync_engine, "checkout")
    def replace_if_closed(connection: Any, *_: object) -> None:
        if connection.driver_connection.is_closed():
            raise exc.DisconnectionError

    return engine


def _sqlite(address: URL, patient: bool) -> AsyncEngine:
    # SQLite has one writer, and queueing for it here is far quicker than polling its lock.
    engine = create_async_engine(
        address.set(drivername="sqlite+aiosqlite"),
        pool_size=1,
        **ENGINE_OPTIONS,
        connect_args={"timeout": PATIENT_LOCK_SECONDS if patient else LOCK_SECONDS},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        # Without recursive triggers, REPLACE would delete history unnoticed.
        for pragma in ("journal_mode=WAL", "foreign_keys=ON", "recursive_triggers=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine
