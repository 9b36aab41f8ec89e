"""The few statements that taps need, compiled once and handed straight to the driver.

Through SQLAlchemy's own execution each costs several times the CPU, and on SQLite four trips
to another thread instead of one.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.compiler import SQLCompiler


def driver_of(connection: AsyncConnection) -> Any:
    """asyncpg's or aiosqlite's own connection."""
    assert connection.sync_connection
    return connection.sync_connection.connection.driver_connection


async def command(connection: AsyncConnection, sql: str) -> None:
    driver = driver_of(connection)
    await (driver.execute_fetchall if connection.dialect.name == "sqlite" else driver.execute)(sql)


async def holds(connection: AsyncConnection, condition: str) -> bool:
    """On Postgres, in one round trip that prepares nothing and leaves nothing open."""
    return bool(await driver_of(connection).execute(f"SELECT WHERE {condition}") == "SELECT 1")


class Prebuilt:
    """Its parameters and columns must need no conversion: numbers and text."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, Sequence[str]]] = {}

    async def run(self, connection: AsyncConnection, **values: object) -> Sequence[Sequence[Any]]:
        dialect, driver = connection.dialect, driver_of(connection)
        sql, names = self._compiled.get(dialect.name) or self._compile(dialect)
        arguments = [values[name] for name in names]
        sqlite = dialect.name == "sqlite"
        call = driver.execute_fetchall(sql, arguments) if sqlite else driver.fetch(sql, *arguments)
        rows: Sequence[Sequence[Any]] = await call
        return rows

    def _compile(self, dialect: Dialect) -> tuple[str, Sequence[str]]:
        compiled = self._statement.compile(dialect=dialect)
        assert isinstance(compiled, SQLCompiler) and compiled.positiontup
        self._compiled[dialect.name] = compiled.string, compiled.positiontup
        return self._compiled[dialect.name]
