"""The process's limit on writes to all chats together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gopnichky_bot.clock import Clock

MOST_AT_ONCE = 64


class Throttle:
    """A few slots, each of which rests after its write ends, so no second holds too many."""

    def __init__(self, per_second: int, clock: Clock) -> None:
        self._clock = clock
        slots = min(per_second, MOST_AT_ONCE)
        self._rest = 1 / (per_second // slots)
        self._free_at: asyncio.Queue[float] = asyncio.Queue()
        for _ in range(slots):
            self._free_at.put_nowait(0)

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        free_at = await self._free_at.get()
        try:
            await self._clock.sleep_until(free_at)
            yield
        finally:
            self._free_at.put_nowait(self._clock.now() + self._rest)
