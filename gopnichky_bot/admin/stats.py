"""`gopnichky stats`."""

from datetime import datetime, time, timedelta
from typing import Any

from gopnichky_bot.clock import KYIV, kyiv_day
from gopnichky_bot.store import counts
from gopnichky_bot.store.groups import Groups

_DAYS = {"today": 1, "7_days": 7, "30_days": 30}
_PERIODS = (*_DAYS, "all")


async def figures(groups: Groups) -> dict[str, Any]:
    """The counts for each period. A period is whole days by Kyiv time, ending with today."""
    tomorrow = datetime.combine(kyiv_day(groups.clock.now()), time(), KYIV) + timedelta(1)
    starts = [(tomorrow - timedelta(days)).timestamp() for days in _DAYS.values()]
    async with groups.database.begin(reading=True) as connection:
        periods = zip(_PERIODS, await counts.activity(connection, [*starts, 0]), strict=True)
        live, duels = await counts.live_tables(connection), await counts.duels_in_play(connection)
        return {**dict(periods), "live_tables": live, "duels": duels}


def as_table(found: dict[str, Any]) -> str:
    rows = [["", *(period.replace("_", " ") for period in _PERIODS)]]
    rows += [[what.title(), *(found[period][what] for period in _PERIODS)] for what in found["all"]]
    lines = [f"{name:<8}" + "".join(f"{cell:>10}" for cell in cells) for name, *cells in rows]
    return "\n".join([*lines, f"Live tables: {found['live_tables']}", f"Duels: {found['duels']}"])
