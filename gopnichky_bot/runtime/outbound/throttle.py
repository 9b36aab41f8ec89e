"""The process's limit on writes to all chats together."""

import asyncio
import heapq
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from gopnichky_bot.clock import Clock
from gopnichky_bot.runtime.priority_gate import ActiveGroups, PriorityGate

MOST_AT_ONCE = 64
_SECOND = 1.015  # a little over, since no two calls take quite the same time to arrive


@dataclass(order=True)
class Slot:
    free_at: float = 0
    used: bool = False
    used_at: float | None = None
    """When the slot's write started, if that was before the slot was given back."""


class Throttle:
    """Hands out a few slots, so that no second holds too many writes.

    After each write, its slot cools down for a time counted from the write's start.
    """

    def __init__(self, per_second: int, clock: Clock, active_groups: ActiveGroups) -> None:
        self._clock = clock
        uses_per_second = math.ceil(per_second / MOST_AT_ONCE)
        self._cooldown = _SECOND / uses_per_second
        self._free_at = [0.0] * (per_second // uses_per_second)
        self._gate = PriorityGate(len(self._free_at), active_groups)

    @asynccontextmanager
    async def slot(self, group_id: int) -> AsyncIterator[Slot]:
        await self._gate.enter(group_id)
        clock = self._clock
        slot = Slot(heapq.heappop(self._free_at))
        held = True

        def give_back() -> None:
            nonlocal held
            if held:
                held = False
                used_at = slot.used_at or clock.steady()
                free_at = used_at + self._cooldown if slot.used else slot.free_at
                heapq.heappush(self._free_at, free_at)
                self._gate.leave()

        def give_back_if_sent() -> None:
            if slot.used_at:
                give_back()

        timer = None
        try:
            await clock.sleep_until(slot.free_at - clock.steady() + clock.now())
            # Give the slot back early, so that a slow answer keeps no other group waiting.
            timer = asyncio.get_running_loop().call_later(1, give_back_if_sent)
            yield slot
        finally:
            give_back()
            if timer:
                timer.cancel()
