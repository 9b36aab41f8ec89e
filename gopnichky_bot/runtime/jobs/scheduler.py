"""Running a job for each group when it is due. The due times are a database column."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import DueColumn, Groups

log = logging.getLogger(__name__)

AFTER_A_BUG = 30
HORIZON = 5  # anything later is left to the next `step`


class Scheduler:
    def __init__(
        self, groups: Groups, column: DueColumn, job: Callable[[int], Awaitable[None]]
    ) -> None:
        self._groups = groups
        self.column = column
        self._job = job
        self._running: dict[int, asyncio.Task[None]] = {}
        self._again: set[int] = set()
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._closed = False

    async def step(self, now: float, ahead: float = 0) -> None:
        """Start every due job, and time those due within `ahead` seconds.

        Each job runs on its own, so a slow group holds up no other.
        """
        for group_id, moment in (await self._groups.due(self.column, now + ahead)).items():
            if group_id not in self._running and (moment <= now or group_id not in self._timers):
                self.expect(group_id, moment)

    def expect(self, group_id: int, moment: float | None) -> None:
        """Start the group's job at `moment`, without waiting for the next `step`.

        It is only a hint: if it is lost, a later `step` finds the job.
        """
        if timer := self._timers.pop(group_id, None):
            timer.cancel()
        if moment is None or (wait := moment - self._groups.clock.now()) > HORIZON:
            return
        if wait <= 0:
            self._start(group_id)
        else:
            # A timer can fire a little early, so it looks at the clock again.
            loop = asyncio.get_running_loop()
            self._timers[group_id] = loop.call_later(wait, self.expect, group_id, moment)

    async def drain(self) -> None:
        """Wait for the jobs under way."""
        while self._running:
            await asyncio.gather(*self._running.values())

    def close(self) -> None:
        self._closed = True

    def _start(self, group_id: int) -> None:
        if group_id in self._running:
            self._again.add(group_id)
        elif not self._closed:
            self._running[group_id] = asyncio.create_task(self._run(group_id))

    async def _run(self, group_id: int) -> None:
        try:
            await self._job(group_id)
        except DatabaseAway as away:
            log.warning("%s job put off group=%s reason=%s", self.column, group_id, away)
        except Exception:
            log.exception("%s job failed group=%s", self.column, group_id)
            with suppress(DatabaseAway):
                later = self._groups.clock.now() + AFTER_A_BUG
                await self._groups.postpone(self.column, group_id, later)
        finally:
            del self._running[group_id]
            again = group_id in self._again
            self._again.discard(group_id)
        if again:
            self._start(group_id)
