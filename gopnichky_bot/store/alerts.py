"""When the owner was last told of each kind of trouble, across processes and restarts."""

from sqlalchemy import delete, text

from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.schema import Alert

_CLAIM = text(
    "INSERT INTO alerts (kind, at) VALUES (:kind, :now) "
    "ON CONFLICT (kind) DO UPDATE SET at = :now WHERE alerts.at <= :long_ago RETURNING kind"
)


async def claim(database: Database, kind: str, now: float, gap: float) -> bool:
    """Claim the right to send this kind of alert. False if claimed under `gap` seconds ago."""
    async with database.begin() as connection:
        values = {"kind": kind, "now": now, "long_ago": now - gap}
        return bool((await connection.execute(_CLAIM, values)).all())


async def give_back(database: Database, kind: str) -> None:
    async with database.begin() as connection:
        await connection.execute(delete(Alert).filter_by(kind=kind))
