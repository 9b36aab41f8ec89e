"""Counting older games toward the standings in the background, a batch at a time."""

import logging

from gopnichky_bot.services.standings import counting
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups

log = logging.getLogger(__name__)

STEP_SECONDS = 1
_BATCHES_A_STEP = 10
_PAUSE_SECONDS = 60


class Recount:
    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self._last_finished_group = 0
        self._paused_until = 0.0

    async def step(self, _: float) -> None:
        """A loop's step. It cycles through the groups, as an older release may be adding games."""
        steady = self._groups.clock.steady
        if steady() < self._paused_until:
            return
        for _ in range(_BATCHES_A_STEP):
            group_id = await self._groups.next_uncounted(self._last_finished_group)
            if group_id is None:
                self._last_finished_group = 0
                self._paused_until = steady() + _PAUSE_SECONDS
                return
            if await self._count(group_id):
                self._last_finished_group = group_id

    async def _count(self, group_id: int) -> bool:
        """Count one batch. Returns True if the group has caught up, or if counting failed."""
        try:
            async with self._groups.by_id(group_id) as tx:
                return await counting.catch_up(tx)
        except DatabaseAway as away:
            log.warning("counting put off group=%s reason=%s", group_id, away)
        except Exception:
            log.exception("counting failed group=%s", group_id)
        return True
