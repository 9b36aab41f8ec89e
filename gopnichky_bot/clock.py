"""Time, in Unix seconds. It is passed in everywhere, so that tests can set it."""

import asyncio
import time
from datetime import date, datetime
from zoneinfo import ZoneInfo

KYIV = ZoneInfo("Europe/Kyiv")


class Clock:
    _latest = 0.0
    _set_back = 0.0

    def now(self) -> float:
        """The wall clock, for moments that are stored or shown. It can step back."""
        return time.time()

    def steady(self) -> float:
        """A time that never steps back, for measuring spans within this process."""
        now = self.now()
        self._set_back += max(0, self._latest - now)
        self._latest = now
        return now + self._set_back

    async def sleep_until(self, moment: float) -> None:
        if (wait := moment - self.now()) > 0:
            await asyncio.sleep(wait)


def kyiv_time(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, KYIV)


def kyiv_day(moment: float) -> date:
    return kyiv_time(moment).date()
