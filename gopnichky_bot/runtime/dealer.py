"""The moves that no update asks for: deadlines, and the computer's cards."""

import asyncio
from concurrent.futures import Executor

from telegram import Bot
from telegram.error import TelegramError

from core.computer import choose
from gopnichky_bot.services.rounds import lay_for_computers, meet_deadline
from gopnichky_bot.services.tables import thinking_seats
from gopnichky_bot.store.groups import Groups

PROBE_SECONDS = 2


class Dealer:
    def __init__(self, bot: Bot, groups: Groups, workers: Executor) -> None:
        self._bot = bot
        self._in_touch_at = 0.0
        self._groups = groups
        self._workers = workers
        self.listening = True
        """False while updates go elsewhere: only their taker knows whether taps get through."""
        self.note_outage()

    def note_outage(self) -> None:
        """Taps may not have been getting through until now, so turns start afresh."""
        self._last_outage = self._groups.clock.now()

    async def meet_deadline(self, group_id: int) -> None:
        if self.listening:
            await self._check_the_line()
            async with self._groups.by_id(group_id) as tx:
                await meet_deadline(tx, self._last_outage)

    async def think(self, group_id: int) -> None:
        async with self._groups.by_id(group_id) as tx:
            table = tx.live.table if tx.live else None
        if table is None or not (seats := thinking_seats(table)):
            return
        game, loop, picks = table.dealt, asyncio.get_running_loop(), {}
        for seat in seats:
            seed = table.deal.seed(seat, game.round_number)
            picks[seat] = await loop.run_in_executor(self._workers, choose, game, seat, seed)
        async with self._groups.by_id(group_id) as tx:
            await lay_for_computers(tx, table, picks)

    async def _check_the_line(self) -> None:
        """A line to Telegram that hangs is as silent as a player who does not tap."""
        now = self._groups.clock.now
        if now() - self._in_touch_at > PROBE_SECONDS:
            try:
                await self._bot.get_me(read_timeout=PROBE_SECONDS)
                self._in_touch_at = now()
            except TelegramError:
                self.note_outage()
