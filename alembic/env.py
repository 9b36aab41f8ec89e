"""Runs on the connection that `gopnichky migrate` hands over, or opens one for `alembic` itself."""

import asyncio

from alembic import context
from sqlalchemy import Connection

from gopnichky_bot.config.settings import DatabaseSettings, load
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.privileges import close_tables
from gopnichky_bot.store.schema import groups


def run(connection: Connection) -> None:
    if not connection.in_transaction():
        connection.begin()  # or Alembic would commit the caller's transaction half-way
    context.configure(connection=connection, target_metadata=groups.metadata)
    context.run_migrations()


async def connect_and_run() -> None:
    database = Database(load(DatabaseSettings).database_url, patient=True)
    async with database.begin() as connection:
        await connection.run_sync(run)
        if database.postgres:
            await connection.run_sync(close_tables)
    await database.close()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    asyncio.run(connect_and_run())
