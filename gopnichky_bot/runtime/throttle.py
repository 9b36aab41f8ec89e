"""The process's limit on writes to all chats together."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from gopnichky_bot.clock import Clock

MOST_AT_ONCE = 64


@dataclass(order=True)
class Slot:
    free_at: float = 0
    used: bool = False


class Throttle:
    """A few slots, each of which rests after its write ends, so no second holds too many."""

    def __init__(self, per_second: int, clock: Clock) -> None:
        self._clock = clock
        self._uses_per_second = math.ceil(per_second / MOST_AT_ONCE)
        self._slots: asyncio.PriorityQueue[Slot] = asyncio.PriorityQueue()
        for _ in range(per_second // self._uses_per_second):
            self._slots.put_nowait(Slot())

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[Slot]:
        slot = await self._slots.get()
        try:
            await self._clock.sleep_until(slot.free_at)
            yield slot
        finally:
            rested = self._clock.now() + 1 / self._uses_per_second
            self._slots.put_nowait(Slot(rested) if slot.used else slot)
