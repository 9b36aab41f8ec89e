"""Connections to Postgres or SQLite, and transactions on them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any, NoReturn

from sqlalchemy import URL, ExceptionContext, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from gopnichky_bot.store.db import postgres, sqlite
from gopnichky_bot.store.db.driver import (
    begin_writing,
    command,
    driver_of,
    expose_sqlite_connection,
    holds,
)
from gopnichky_bot.store.db.outages import (
    ConnectionLost,
    DatabaseAway,
    ReadOnly,
    WritesRefused,
    cause_of,
    is_full,
    reporting_outages,
)

log = logging.getLogger(__name__)

CONNECTIONS = 8
LOCK_SECONDS = 3
WAIT_SECONDS = 10
PATIENT_LOCK_SECONDS = 45  # a host allows a minute to start
_FEWEST_CONNECTIONS = 2  # the poller holds one of them for its lock
_TRY_MORE_AFTER = 60

ENGINE_OPTIONS: dict[str, Any] = {
    # `Database.begin` sends BEGIN and COMMIT itself, so that they cover prebuilt statements too.
    "isolation_level": "AUTOCOMMIT",
    "skip_autocommit_rollback": True,
    # A semaphore limits connections. Unlike a pool's size, it can shrink when the server is full.
    "max_overflow": -1,
    "pool_timeout": WAIT_SECONDS,
    "hide_parameters": True,
}


class Database:
    def __init__(self, url: str, *, patient: bool = False, connections: int = CONNECTIONS) -> None:
        """A `patient` database lets statements run as long as a migration or an audit needs."""
        self._address = address = make_url(url)
        self.file = sqlite.file_of(address)
        """The SQLite file, or None on Postgres."""
        self.postgres = self.file is None
        self.pooled: bool | None = None if self.postgres else False
        """Whether Postgres is reached through a pooler. None until the first connection."""
        self._timeouts = {
            "lock_timeout": PATIENT_LOCK_SECONDS if patient else LOCK_SECONDS,
            # A frozen process must not keep its groups locked.
            "idle_in_transaction_session_timeout": 0 if patient else WAIT_SECONDS,
        }
        self._patient = patient
        self._allowed = connections if self.postgres else 1
        self._permits = asyncio.Semaphore(self._allowed)
        self._probing = asyncio.Lock()
        self._arguments = postgres.arguments(address) if self.postgres else {}
        if self.file:
            self.engine = _sqlite_engine(address, self.file, patient)
        else:
            self.engine = self._postgres_engine(patient)
        self.on_outage: Callable[[], None] = lambda: None
        self.on_refusal: Callable[[WritesRefused], None] = lambda _: None

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        """A connection with no transaction: each statement commits by itself."""
        connection = await self._check_out()
        try:
            yield connection
        except BaseException as error:
            await self._raise_as_an_outage(connection, error)
        finally:
            try:
                await asyncio.shield(connection.close())
            finally:
                self._permits.release()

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
            if self.pooled:  # a session's settings would pass to the pooler's other clients
                opening += f"; {self._set_timeouts_sql('LOCAL')}"
            try:
                if self.postgres or reading or self._patient:
                    await command(connection, opening)
                else:
                    await begin_writing(connection, LOCK_SECONDS)
                yield connection
                await command(connection, "COMMIT")
            except BaseException as error:
                hangs = isinstance(cause_of(error), TimeoutError | asyncio.CancelledError)
                if hangs and self.postgres and not connection.invalidated:
                    driver_of(connection).terminate()  # a server that hangs would hang a ROLLBACK
                await _roll_back(connection)
                raise

    async def ping(self) -> None:
        """Raises `DatabaseAway` unless the database answers and accepts writes."""
        async with self.connect() as connection:
            if not self.postgres:
                await command(connection, "SELECT 1")
            elif await holds(connection, "current_setting('transaction_read_only') = 'on'"):
                raise ReadOnly

    async def close(self) -> None:
        await self.engine.dispose()

    async def _check_out(self) -> AsyncConnection:
        """Take a connection. If the server allows no more, wait for one of ours to be free."""
        with reporting_outages(self.on_outage):
            while True:
                await self._take_a_permit()
                try:
                    if self.pooled is None:
                        await self._probe_server()
                    return await self.engine.connect()
                except BaseException as error:
                    if not (is_full(error) and self._allowed > _FEWEST_CONNECTIONS):
                        self._permits.release()
                        raise
                self._allowed -= 1
                log.warning("the database allows no more connections, so using %s", self._allowed)
                asyncio.get_running_loop().call_later(_TRY_MORE_AFTER, self._allow_one_more)

    async def _raise_as_an_outage(
        self, connection: AsyncConnection, error: BaseException
    ) -> NoReturn:
        """Raises the error again, as an outage if it is one."""
        try:
            with reporting_outages(self.on_outage, connected=True, pooled=bool(self.pooled)):
                raise error
        except WritesRefused as refusal:
            self.on_refusal(refusal)
            raise
        except ReadOnly:
            # A session stays read-only until it closes, so replace every connection in the pool.
            await connection.invalidate()
            await self.close()
            raise

    async def _take_a_permit(self) -> None:
        try:
            async with asyncio.timeout(WAIT_SECONDS) if self._permits.locked() else nullcontext():
                await self._permits.acquire()
        except TimeoutError:
            raise DatabaseAway("every connection is busy") from None

    def _allow_one_more(self) -> None:
        self._allowed += 1
        self._permits.release()

    async def _probe_server(self) -> None:
        """Before the first connection, decide on TLS and find out whether there is a pooler."""
        async with self._probing:
            if self.pooled is None:
                self._address = await postgres.with_default_tls(self._address)
                pooled = await postgres.is_pooled(self._address, WAIT_SECONDS)
                self._arguments = postgres.arguments(self._address)
                self._arguments |= postgres.THROUGH_A_POOLER if pooled else {}
                self.pooled = pooled

    def _set_timeouts_sql(self, scope: str) -> str:
        timeouts = self._timeouts.items()
        return "; ".join(f"SET {scope} {name} = '{seconds}s'" for name, seconds in timeouts)

    def _postgres_engine(self, patient: bool) -> AsyncEngine:
        engine = create_async_engine(
            "postgresql+asyncpg://",
            pool_size=self._allowed,
            **ENGINE_OPTIONS,
            connect_args={
                "timeout": WAIT_SECONDS,
                "command_timeout": None if patient else WAIT_SECONDS,
            },
        )

        @event.listens_for(engine.sync_engine, "do_connect")
        def add_arguments(_: Any, __: Any, ___: Any, parameters: dict[str, Any]) -> None:
            parameters.update(self._arguments)

        @event.listens_for(engine.sync_engine, "connect")
        def set_timeouts(connection: Any, _: object) -> None:
            if not self.pooled:
                connection.run_async(
                    lambda driver: driver.execute(self._set_timeouts_sql("SESSION"))
                )

        @event.listens_for(engine.sync_engine, "checkout")
        def replace_if_closed(connection: Any, *_: object) -> None:
            if connection.driver_connection.is_closed():
                raise exc.DisconnectionError

        @event.listens_for(engine.sync_engine, "handle_error")
        def raise_connection_lost(context: ExceptionContext) -> None:
            if isinstance(context.original_exception, OSError):
                raise ConnectionLost

        return engine


async def _roll_back(connection: AsyncConnection) -> None:
    """Roll back, or else discard the connection: none may return to the pool in a transaction."""
    try:
        await command(connection, "ROLLBACK")
    except (Exception, asyncio.CancelledError):
        await connection.invalidate()


def _sqlite_engine(address: URL, file: Path, patient: bool) -> AsyncEngine:
    # SQLite has one writer, and queueing for it here is far quicker than polling its lock.
    engine = create_async_engine(
        address.set(drivername="sqlite+aiosqlite", database=str(file)),
        pool_size=1,
        **ENGINE_OPTIONS,
        connect_args={"timeout": PATIENT_LOCK_SECONDS if patient else LOCK_SECONDS},
    )

    event.listen(engine.sync_engine, "do_connect", lambda *_: sqlite.make_private(file))
    event.listen(engine.sync_engine, "do_connect", expose_sqlite_connection)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        # Without recursive triggers, REPLACE would delete history unnoticed.
        for pragma in ("journal_mode=WAL", "foreign_keys=ON", "recursive_triggers=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine
