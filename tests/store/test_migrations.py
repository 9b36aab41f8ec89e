import asyncio

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect
from sqlmodel import SQLModel

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.migrations import alembic_config, migrate
from tests.support.process import run


async def test_migrations_run_up_down_and_up_to_the_very_models(empty_url):
    def down(connection):
        command.downgrade(alembic_config(connection), "base")
        return inspect(connection).get_table_names()

    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), SQLModel.metadata)

    database = Database(empty_url)
    await migrate(empty_url)
    async with database.begin() as connection:
        assert await connection.run_sync(down) == ["alembic_version"]
    with pytest.raises(CannotRun, match="gopnichky migrate"):
        await audit(empty_url)
    await migrate(empty_url)
    async with database.begin() as connection:
        assert await connection.run_sync(differences) == []
    await database.close()


async def test_processes_may_migrate_at_the_same_moment(empty_url):
    runs = await asyncio.gather(*(run("migrate", DATABASE_URL=empty_url) for _ in range(2)))
    assert runs == [(0, "The schema is up to date.\n")] * 2
    assert await audit(empty_url) == []
