"""The few statements that taps need, compiled once and handed straight to the driver.

Run through SQLAlchemy, each would cost several times the CPU. On SQLite each would also make
four trips to aiosqlite's thread, where here it makes one at most.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from sqlalchemy import ClauseElement, Dialect, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.compiler import SQLCompiler

from gopnichky_bot.store.db.outages import ConnectionLost


def driver_of(connection: AsyncConnection) -> Any:
    """asyncpg's or aiosqlite's own connection."""
    assert connection.sync_connection
    return connection.sync_connection.connection.driver_connection


def expose_sqlite_connection(
    _: object, record: Any, __: object, parameters: dict[str, Any]
) -> None:
    """For SQLAlchemy's `do_connect`: note the connection that aiosqlite's thread opens."""

    def connect(*arguments: Any, **options: Any) -> sqlite3.Connection:
        record.info["sqlite"] = opened = sqlite3.Connection(*arguments, **options)
        return opened

    parameters.update(factory=connect, check_same_thread=False)


async def begin_writing(connection: AsyncConnection, lock_seconds: float) -> None:
    """Take SQLite's write lock: at once if it is free, or else by waiting in aiosqlite's thread."""
    direct = connection.info["sqlite"]
    direct.execute("PRAGMA busy_timeout = 0")
    with suppress(sqlite3.OperationalError):
        direct.execute("BEGIN IMMEDIATE")
    direct.execute(f"PRAGMA busy_timeout = {1000 * lock_seconds}")
    if not direct.in_transaction:
        await command(connection, "BEGIN IMMEDIATE")


async def command(connection: AsyncConnection, sql: str) -> object:
    driver = driver_of(connection)
    run = driver.execute_fetchall if connection.dialect.name == "sqlite" else driver.execute
    try:
        return await run(sql)
    except OSError as error:
        raise ConnectionLost from error


async def holds(connection: AsyncConnection, condition: str) -> bool:
    """Whether an SQL condition is true on Postgres. It prepares no statement."""
    return await command(connection, f"SELECT WHERE {condition}") == "SELECT 1"


class Prebuilt:
    """A statement compiled once. Nothing is converted, so it may use only numbers and text."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, Sequence[str]]] = {}

    async def run(self, connection: AsyncConnection, **values: object) -> Sequence[Sequence[Any]]:
        dialect, driver = connection.dialect, driver_of(connection)
        sql, names = self._compiled.get(dialect.name) or self._compile(dialect)
        arguments = [values[name] for name in names]
        if dialect.name != "sqlite":
            try:
                rows = await driver.fetch(sql, *arguments)
            except OSError as error:
                raise ConnectionLost from error
        elif (direct := connection.info["sqlite"]).in_transaction:
            # Safe on the event loop: only BEGIN waits for the lock, and only COMMIT for the disk.
            rows = direct.execute(sql, arguments).fetchall()
        else:
            rows = await driver.execute_fetchall(sql, arguments)
        return cast(Sequence[Sequence[Any]], rows)

    def _compile(self, dialect: Dialect) -> tuple[str, Sequence[str]]:
        compiled = self._statement.compile(dialect=dialect)
        assert isinstance(compiled, SQLCompiler) and compiled.positiontup
        self._compiled[dialect.name] = compiled.string, compiled.positiontup
        return self._compiled[dialect.name]


async def insert_unless_there(connection: AsyncConnection, table: Table, **values: object) -> None:
    insert = postgresql.insert if connection.dialect.name == "postgresql" else sqlite.insert
    await connection.execute(insert(table).values(values).on_conflict_do_nothing())
