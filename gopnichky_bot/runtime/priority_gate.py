"""Limiting how many groups are served at once. Groups where people are waiting go first."""

import asyncio

from gopnichky_bot.clock import Clock

_ACTIVE_SECONDS = 300


class ActiveGroups:
    """The groups where someone has lately asked for something, or is playing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._noted: dict[int, float] = {}

    def note(self, group_id: int) -> None:
        self._noted.pop(group_id, None)
        now = self._noted[group_id] = self._clock.steady()
        while self._noted[oldest := next(iter(self._noted))] < now - _ACTIVE_SECONDS:
            del self._noted[oldest]

    def __bool__(self) -> bool:
        return next(reversed(self._noted.values()), 0) > self._clock.steady() - _ACTIVE_SECONDS

    def __contains__(self, group_id: object) -> bool:
        return group_id in self._noted


class PriorityGate:
    def __init__(self, places: int, active_groups: ActiveGroups) -> None:
        self._free = places
        self._active_groups = active_groups
        self._waiting: dict[asyncio.Future[None], int] = {}

    async def enter(self, group_id: int) -> None:
        if self._free:
            self._free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = group_id
        try:
            await turn
        except asyncio.CancelledError:
            if self._waiting.pop(turn, None) is None and not turn.cancelled():
                self.leave()
            raise

    def leave(self) -> None:
        while self._waiting:
            urgent = (turn for turn, group in self._waiting.items() if group in self._active_groups)
            turn = next(urgent, None) or next(iter(self._waiting))
            del self._waiting[turn]
            if not turn.cancelled():
                turn.set_result(None)
                return
        self._free += 1
