"""The moves that no update asks for: deadlines, and the computer's cards."""

import asyncio
from concurrent.futures import Executor

from core.computer import choose
from gopnichky_bot.services.rounds import lay_for_computers, meet_deadline
from gopnichky_bot.services.tables import thinking_seats
from gopnichky_bot.store.groups import Groups


class Dealer:
    def __init__(self, groups: Groups, workers: Executor) -> None:
        self._groups = groups
        self._workers = workers
        self.listening = True
        """False while another process polls: only that one knows whether taps get through."""
        self.note_outage()

    def note_outage(self) -> None:
        """Taps may not have been getting through until now, so turns start afresh."""
        self._last_outage = self._groups.clock.now()

    async def meet_deadline(self, group_id: int) -> None:
        if self.listening:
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
