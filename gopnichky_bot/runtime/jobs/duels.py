"""The job behind unhurried duels: their limits, and telling their players."""

import logging

from gopnichky_bot.runtime.monitoring.outage_tracker import OutageTracker
from gopnichky_bot.runtime.outbound.throttle import Throttle
from gopnichky_bot.runtime.priority_gate import ActiveGroups, PriorityGate
from gopnichky_bot.services.duels import telling
from gopnichky_bot.services.duels.telling import News
from gopnichky_bot.services.refusals import NotYourDuel
from gopnichky_bot.store import downtime
from gopnichky_bot.store.groups import Groups

log = logging.getLogger(__name__)

_AT_ONCE = 1  # so that a flood of reminders leaves the database to taps


class DuelJob:
    def __init__(
        self,
        groups: Groups,
        outages: OutageTracker,
        active_groups: ActiveGroups,
        writes_per_second: int,
    ) -> None:
        self._groups = groups
        self._outages = outages
        self._active_groups = active_groups
        self._gate = PriorityGate(_AT_ONCE, active_groups)
        # Reminders get half of the writes, or a live board would wait a second for each of its own.
        self._throttle = Throttle(max(1, writes_per_second // 2), groups.clock, active_groups)

    async def run(self, group_id: int) -> None:
        if group_id not in self._active_groups:
            async with self._throttle.slot(group_id) as slot:
                slot.used = True
        await self._gate.enter(group_id)
        try:
            async with self._groups.by_id(group_id) as tx:
                all_news = await telling.meet_limits(tx)
            if all_news:
                unreachable = [news for news in all_news if not await self._post(news)]
                async with self._groups.by_id(group_id) as tx:
                    await telling.note_told(tx, all_news, unreachable)
        finally:
            self._gate.leave()

    async def note_serving(self, now: float) -> None:
        """A loop's step. It says nothing during an outage, which then counts as time down."""
        if self._outages.since_outage(None) > downtime.NOTE_SECONDS / 2:
            async with self._groups.database.begin() as connection:
                await downtime.note_serving(connection, now)

    async def _post(self, news: News) -> bool:
        """Returns False if the player cannot be reached in private."""
        if news.player.erased:
            return True
        try:
            async with self._groups.by_chat(news.player.id) as tx:
                return await telling.post(tx, news)
        except NotYourDuel:
            return True
        except ValueError:
            log.exception("duel not told group=%s", news.duel.group_id)
            return False
