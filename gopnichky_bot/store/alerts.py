"""When the owner was last told of each kind of trouble, across processes and restarts.

Like an update, an alert must not be repeated and is soon forgotten. So it is a row of
`seen_updates`, under a negative id, which Telegram never gives.
"""

from sqlalchemy import delete, text

from gopnichky_bot.store.database import Database
from gopnichky_bot.store.schema import seen_updates

_IDS = {"bug": -1, "damage": -2, "outage": -3}
_CLAIM = text(
    "INSERT INTO seen_updates (id, at) VALUES (:id, :now) "
    "ON CONFLICT (id) DO UPDATE SET at = :now WHERE seen_updates.at <= :long_ago RETURNING id"
)


async def claim(database: Database, kind: str, now: float, gap: float) -> bool:
    """False if one of this kind was claimed less than `gap` seconds ago."""
    async with database.begin() as connection:
        values = {"id": _IDS[kind], "now": now, "long_ago": now - gap}
        return bool((await connection.execute(_CLAIM, values)).all())


async def give_back(database: Database, kind: str) -> None:
    async with database.begin() as connection:
        await connection.execute(delete(seen_updates).where(seen_updates.c.id == _IDS[kind]))
