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
        self._passed = 0
        self._rest_until = 0.0

    async def step(self, _: float) -> None:
        """A loop's step. It goes round the groups, since older code may be adding games."""
        steady = self._groups.clock.steady
        for _ in range(_BATCHES_A_STEP if steady() >= self._rest_until else 0):
            if (group_id := await self._groups.next_uncounted(self._passed)) is None:
                self._passed, self._rest_until = 0, steady() + _PAUSE_SECONDS
                return
            if await self._count(group_id):
                self._passed = group_id

    async def _count(self, group_id: int) -> bool:
        """True if there is no more to be done for this group now."""
        try:
            async with self._groups.by_id(group_id) as tx:
                return await counting.catch_up(tx)
        except DatabaseAway as away:
            log.warning("counting put off group=%s reason=%s", group_id, away)
        except Exception:
            log.exception("counting failed group=%s", group_id)
        return True
