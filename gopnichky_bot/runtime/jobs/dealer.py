"""The moves that no update asks for: deadlines, and the computer's cards."""

import asyncio
from concurrent.futures import Executor

from telegram import Bot

from core.computer import choose_at
from core.ladder import Rung
from gopnichky_bot.runtime.monitoring.health import Health
from gopnichky_bot.runtime.monitoring.outage_tracker import OutageTracker
from gopnichky_bot.runtime.outbound.writes import telegram_is_reachable
from gopnichky_bot.runtime.priority_gate import ActiveGroups, PriorityGate
from gopnichky_bot.services.play.rounds import lay_for_computers, meet_deadline
from gopnichky_bot.services.play.tables import thinking_seats
from gopnichky_bot.services.unit_of_work import QUEUE_SECONDS, UnitOfWork
from gopnichky_bot.store.groups import Groups

PROBE_SECONDS = 2
_AT_ONCE = 2  # so that many deadlines at once leave most connections to taps


class Dealer:
    def __init__(
        self, bot: Bot, groups: Groups, workers: Executor, active_groups: ActiveGroups
    ) -> None:
        self._bot = bot
        self._groups = groups
        self._workers = workers
        self._unit_of_work = UnitOfWork(groups, by_id=True)
        self._probing = asyncio.Lock()
        self._probed_at = 0.0
        self._active_groups = active_groups
        self._gate = PriorityGate(_AT_ONCE, active_groups)
        self.outages = OutageTracker(groups.clock)
        self.health = Health(groups.database, self.outages)
        self.listening = True
        """False while this process takes no updates, and so cannot tell if taps get through."""

    def note_outage(self) -> None:
        self.outages.note_outage()

    async def meet_deadline(self, group_id: int) -> None:
        if not self.listening:
            return
        in_flight = await self._meet(group_id, yield_to_updates=True)
        if in_flight:
            await asyncio.wait(in_flight, timeout=QUEUE_SECONDS)  # these updates came in time
            await self._meet(group_id, yield_to_updates=False)

    async def probe_telegram(self, _: float) -> None:
        """A loop's step. It notices if Telegram is unreachable for most of a turn."""
        if self.listening and self._active_groups:
            await self._probe_if_due()

    async def think(self, group_id: int) -> None:
        group = await self._groups.peek(group_id)
        table = group.live.table if group and group.live else None
        if table is None or not (seats := thinking_seats(table)):
            return
        game = table.dealt
        loop = asyncio.get_running_loop()
        picks = {}
        for seat in seats:
            rung = table.seats[seat].rung or Rung.READER
            seed = table.deal.seed(seat, game.round_number)
            picks[seat] = await loop.run_in_executor(
                self._workers, choose_at, rung, game, seat, seed
            )
        await self._unit_of_work.run(group_id, lambda tx: lay_for_computers(tx, table, picks))

    async def _meet(self, group_id: int, *, yield_to_updates: bool) -> set[asyncio.Future[None]]:
        """Meet the group's deadline and return an empty set.

        With `yield_to_updates`, if the chat has unfinished updates, return those instead and leave
        the deadline.
        """
        await self._gate.enter(group_id)
        try:
            await self._probe_if_due()
            await self.health.require()
            async with self._groups.by_id(group_id) as tx:
                if yield_to_updates and (in_flight := self.outages.in_flight(tx.chat_id)):
                    return in_flight
                last_outage = tx.now - self.outages.since_outage(tx.chat_id)
                await meet_deadline(tx, last_outage, self.outages.held_for())
                return set()
        finally:
            self._gate.leave()

    async def _probe_if_due(self) -> None:
        """Probe Telegram, since a hung connection looks the same as a player who does not tap."""
        async with self._probing:
            if self._groups.clock.steady() - self._probed_at >= PROBE_SECONDS - 0.01:
                reachable = await telegram_is_reachable(self._bot, PROBE_SECONDS)
                self._probed_at = self._groups.clock.steady()
                if reachable:
                    self.outages.note_recovery("line")
                else:
                    self.outages.note_trouble("line")
