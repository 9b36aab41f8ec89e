"""The moves that no update asks for: deadlines, and the computer's cards."""

import asyncio
from concurrent.futures import Executor

from telegram import Bot

from core.computer import choose_at
from core.ladder import Rung
from gopnichky_bot.runtime.health import Health
from gopnichky_bot.runtime.turnstile import Attention, Turnstile
from gopnichky_bot.runtime.watch import Watch
from gopnichky_bot.runtime.writes import line_is_up
from gopnichky_bot.services.clerk import QUEUE_SECONDS, Clerk
from gopnichky_bot.services.rounds import lay_for_computers, meet_deadline
from gopnichky_bot.services.tables import thinking_seats
from gopnichky_bot.store.groups import Groups

PROBE_SECONDS = 2
_AT_ONCE = 2  # so that a heap of deadlines leaves most connections to taps


class Dealer:
    def __init__(self, bot: Bot, groups: Groups, workers: Executor, attention: Attention) -> None:
        self._bot = bot
        self._groups = groups
        self._workers = workers
        self._clerk = Clerk(groups, by_id=True)
        self._probing = asyncio.Lock()
        self._probed_at = 0.0
        self._attention = attention
        self._turnstile = Turnstile(_AT_ONCE, attention)
        self.watch = Watch(groups.clock)
        self.health = Health(groups.database, self.watch)
        self.listening = True
        """False while updates go elsewhere: only their taker knows whether taps get through."""

    def note_outage(self) -> None:
        self.watch.note_outage()

    async def meet_deadline(self, group_id: int) -> None:
        if self.listening and (in_hand := await self._meet(group_id, patiently=True)):
            await asyncio.wait(in_hand, timeout=QUEUE_SECONDS)  # they came in time
            await self._meet(group_id, patiently=False)

    async def mind_the_line(self, _: float) -> None:
        """A loop's step. A line that was dead for most of a turn must not go unnoticed."""
        if self.listening and self._attention:
            await self._check_the_line()

    async def think(self, group_id: int) -> None:
        group = await self._groups.peek(group_id)
        table = group.live.table if group and group.live else None
        if table is None or not (seats := thinking_seats(table)):
            return
        game, loop, picks = table.dealt, asyncio.get_running_loop(), {}
        for seat in seats:
            rung = table.seats[seat].rung or Rung.READER
            seed = table.deal.seed(seat, game.round_number)
            picks[seat] = await loop.run_in_executor(
                self._workers, choose_at, rung, game, seat, seed
            )
        await self._clerk.run(group_id, lambda tx: lay_for_computers(tx, table, picks))

    async def _meet(self, group_id: int, *, patiently: bool) -> set[asyncio.Future[None]]:
        """Does nothing but return the chat's unfinished updates, if it is to wait for them."""
        await self._turnstile.enter(group_id)
        try:
            await self._check_the_line()
            await self.health.require()
            async with self._groups.by_id(group_id) as tx:
                if patiently and (in_hand := self.watch.in_hand(tx.chat_id)):
                    return in_hand
                last_outage = tx.now - self.watch.since_outage(tx.chat_id)
                await meet_deadline(tx, last_outage, self.watch.held_for())
                return set()
        finally:
            self._turnstile.leave()

    async def _check_the_line(self) -> None:
        """A line to Telegram that hangs is as silent as a player who does not tap."""
        async with self._probing:
            if self._groups.clock.steady() - self._probed_at >= PROBE_SECONDS - 0.01:
                up = await line_is_up(self._bot, PROBE_SECONDS)
                self._probed_at = self._groups.clock.steady()
                (self.watch.note_recovery if up else self.watch.note_trouble)("line")
