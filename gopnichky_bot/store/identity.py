"""A database belongs to one bot: another could not reach its chats, yet would run their clocks."""

from typing import NamedTuple

from sqlalchemy import delete, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.schema import identities, seen_updates

_RECORD_BOT = text("INSERT INTO identities VALUES (1, :bot, :username) ON CONFLICT DO NOTHING")


class KnownBot(NamedTuple):
    id: int
    username: str

    def __str__(self) -> str:
        return f"@{self.username} (id {self.id})"


async def bot_of(connection: AsyncConnection) -> KnownBot | None:
    rows = await connection.execute(select(*identities.c["bot", "username"]))
    return next((KnownBot(*row) for row in rows), None)


async def require(database: Database, bot_id: int, username: str) -> None:
    """Raise `CannotRun` if the database is another bot's. If it has no bot yet, record this one."""
    async with database.connect() as connection:
        while not (known := await bot_of(connection)):
            await connection.execute(_RECORD_BOT, {"bot": bot_id, "username": username})
    require_same(known, bot_id)


def require_same(known: KnownBot, bot_id: int) -> None:
    if known.id != bot_id:
        raise CannotRun(
            f"This database belongs to {known}, and BOT_TOKEN is another bot's (id {bot_id}): "
            "give each bot a database of its own, or see `gopnichky change-bot`."
        )


async def hand_to(database: Database, bot: KnownBot) -> None:
    """Give the database to `bot`, and forget the seen updates, as each bot numbers its own."""
    async with database.begin() as connection:
        for table in (identities, seen_updates):
            await connection.execute(delete(table))
        await connection.execute(_RECORD_BOT, {"bot": bot.id, "username": bot.username})
