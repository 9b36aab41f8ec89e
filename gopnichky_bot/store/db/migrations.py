"""Bringing the schema up to date, safely even when several processes start at once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.db import privileges
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.outages import NewerDocument

MIGRATION_LOCK = 0x676F70_01
PACKAGE = Path(__file__).parents[2]


async def migrate(url: str) -> None:
    database = Database(url, patient=True)
    try:
        async with database.begin() as connection:
            await make_schema(connection)
    finally:
        await database.close()


async def make_schema(connection: AsyncConnection) -> None:
    """Create or upgrade the schema, inside the caller's transaction."""
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    await connection.run_sync(_upgrade)
    if connection.dialect.name == "postgresql":
        await connection.run_sync(privileges.close_tables)  # a restore can bring grants back


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """Open the database for a command that may take its time. The schema must be up to date."""
    database = Database(url, patient=True)
    try:
        async with database.connect() as connection:
            if not await connection.run_sync(is_current):
                raise CannotRun(await connection.run_sync(_why_not_current))
        yield database
    except NewerDocument:
        raise CannotRun("A newer version wrote some of this data: use that one.") from None
    finally:
        await database.close()


def alembic_config(connection: Connection) -> Config:
    packaged = PACKAGE / "_migrations"
    scripts = packaged if packaged.is_dir() else PACKAGE.parent / "alembic"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def is_current(connection: Connection) -> bool:
    if connection.dialect.name == "postgresql":
        privileges.require_access(connection)
    scripts = _scripts(alembic_config(connection).get_main_option("script_location"))
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise CannotRun(
            f"The database schema ({revision}) is newer than this code: "
            "deploy the newer version, or restore a backup made before it."
        )
    return revision == scripts.get_current_head()


@cache
def _scripts(folder: str) -> ScriptDirectory:
    return ScriptDirectory(folder)


def _why_not_current(connection: Connection) -> str:
    if not (revision := MigrationContext.configure(connection).get_current_revision()):
        return "The database is not set up: run `gopnichky migrate` first."
    return (
        f"The database ({revision}) is older than this code. If you are rolling back, run this "
        "with the older version, as starting this one would upgrade it again. "
        "Only if you mean to upgrade, run `gopnichky migrate`."
    )


def _upgrade(connection: Connection) -> None:
    if not is_current(connection):
        if connection.dialect.name == "postgresql" and inspect(connection).has_table("groups"):
            # Older code is serving, and locks its group first: any other order could deadlock.
            connection.exec_driver_sql("LOCK TABLE groups IN EXCLUSIVE MODE")
        command.upgrade(alembic_config(connection), "head")
