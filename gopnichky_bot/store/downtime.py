"""For how long the bot has been down. A duel's limits move by that much, and by no more."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.db.driver import insert_unless_there
from gopnichky_bot.store.schema import downtimes

NOTE_SECONDS = 30
_LONGEST_GAP = 4 * NOTE_SECONDS


async def seconds_down(connection: AsyncConnection, now: float) -> float:
    """The total, including a gap that is not yet recorded. A clock set back counts as negative."""
    if not (row := (await connection.execute(select(downtimes))).first()):
        return 0
    gap = now - row.up_at
    return float(row.seconds + (gap if abs(gap) > _LONGEST_GAP else 0))


async def note_serving(connection: AsyncConnection, now: float) -> None:
    """Record that the bot is serving. Two processes that do so at once write the same total."""
    total = {"seconds": await seconds_down(connection, now), "up_at": now}
    if not (await connection.execute(update(downtimes).values(total))).rowcount:
        await insert_unless_there(connection, downtimes, id=1, **total)
