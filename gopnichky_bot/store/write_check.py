"""Finding out whether a tap could commit now, by making a write like one."""

import secrets

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.driver import Prebuilt, command, holds
from gopnichky_bot.store.db.outages import DatabaseAway, WritesRefused, as_refusal
from gopnichky_bot.store.personal import PERSONAL_TABLES
from gopnichky_bot.store.schema import (
    accounts,
    careers,
    groups,
    past_tables,
    rivalries,
    transfers,
    weeks,
)

# These rights are queried and not tried, as a row added to history could not be deleted again.
_RIGHTS = " AND ".join(
    f"has_table_privilege('{table.name}', '{right}')"
    for right, tables in {
        "INSERT": (groups, transfers, past_tables, *PERSONAL_TABLES),
        "SELECT": (groups, transfers, past_tables, *PERSONAL_TABLES),
        "UPDATE": (accounts, careers, weeks, rivalries),
    }.items()
    for table in tables
)
_NOTE = Prebuilt(text("INSERT INTO seen_updates (id, at) VALUES (:id, 0) ON CONFLICT DO NOTHING"))
_FORGET = Prebuilt(text("DELETE FROM seen_updates WHERE id = :id"))


async def write_like_a_tap(connection: AsyncConnection) -> None:
    """Run the kinds of write that a tap does, leaving every row as it was."""
    unused = -1 - secrets.randbits(62)
    await command(connection, "UPDATE groups SET saved_at = saved_at WHERE id = 0")
    for statement in (_NOTE, _FORGET):
        await statement.run(connection, id=unused)
    if connection.dialect.name == "postgresql" and not await holds(connection, _RIGHTS):
        raise WritesRefused("permission denied for a table")


async def require_writable(database: Database) -> None:
    """Raise `DatabaseAway` if a tap could not commit, whatever the reason.

    The check really commits, as only a commit shows that a disk is full.
    """
    try:
        async with database.begin() as connection:
            await write_like_a_tap(connection)
    except DatabaseAway:
        raise
    except Exception as error:
        raise as_refusal(error) from None
