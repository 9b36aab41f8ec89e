"""Filling an empty database with rows exactly as they are given, inside one transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import Table, func, inspect, literal, select, table
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.schema import groups

TABLES = groups.metadata.sorted_tables
"""All our tables, each after those that it refers to."""


async def table_with_rows(connection: AsyncConnection) -> str | None:
    """The name of any table with rows, whether another program's or of any version of ours."""
    for name in await connection.run_sync(lambda sync: inspect(sync).get_table_names()):
        any_row = select(literal(1)).select_from(table(name)).limit(1)
        if name != "alembic_version" and await connection.scalar(any_row):
            return name
    return None


@asynccontextmanager
async def loading(connection: AsyncConnection, into: Table) -> AsyncIterator[None]:
    """Turn the table's triggers off for the block, or each transfer would move its chips again.

    If the block raises, the transaction's rollback puts the triggers back.
    """
    run = connection.exec_driver_sql
    if connection.dialect.name == "sqlite":
        own = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?"
        triggers = (await run(own, (into.name,))).all()
        for trigger in triggers:
            await run(f'DROP TRIGGER "{trigger.name}"')
        yield
        for trigger in triggers:
            await run(trigger.sql)
        return
    await run(f'ALTER TABLE "{into.name}" DISABLE TRIGGER USER')
    yield
    await run(f'ALTER TABLE "{into.name}" ENABLE TRIGGER USER')
    await run(f'ANALYZE "{into.name}"')  # or the next table's foreign keys may be checked by scans
    if (serial := into.autoincrement_column) is not None:  # a given id moves no sequence
        sequence, highest = func.pg_get_serial_sequence(into.name, serial.name), func.max(serial)
        await connection.execute(select(func.setval(sequence, highest)).having(highest > 0))
