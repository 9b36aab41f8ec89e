"""Time, in Unix seconds. It is passed in everywhere, so that tests can set it."""

import asyncio
import time
from datetime import date, datetime
from zoneinfo import ZoneInfo

KYIV = ZoneInfo("Europe/Kyiv")


class Clock:
    def now(self) -> float:
        return time.time()

    async def sleep_until(self, moment: float) -> None:
        if (wait := moment - self.now()) > 0:
            await asyncio.sleep(wait)


def kyiv_time(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, KYIV)


def kyiv_day(moment: float) -> date:
    return kyiv_time(moment).date()
