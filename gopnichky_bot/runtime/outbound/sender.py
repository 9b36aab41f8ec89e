"""The only writer to chats: it claims a group's next items, writes them and records the outcome."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import Executor
from contextlib import asynccontextmanager, nullcontext, suppress

from telegram import Bot
from telegram.error import TelegramError

from gopnichky_bot.outbox.items import DuelMessage, OutboxItem, QueuedMessage
from gopnichky_bot.outbox.kinds import may_carry_news
from gopnichky_bot.outbox.outcomes import SHUT_OUT, Delivered, Failed, Outcome
from gopnichky_bot.runtime.outbound import writes
from gopnichky_bot.runtime.outbound.renderer import Pages, Renderer
from gopnichky_bot.runtime.outbound.throttle import Slot, Throttle
from gopnichky_bot.runtime.outbound.transport import TIMEOUT
from gopnichky_bot.runtime.recent_messages import RecentMessages
from gopnichky_bot.services.deliveries import record
from gopnichky_bot.services.duels import telling
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import GroupState

log = logging.getLogger(__name__)

LEASE = 10  # renewed during a slow write, so two processes never write to one group at once
RENEW_SECONDS = 4


class Sender:
    def __init__(
        self,
        bot: Bot,
        groups: Groups,
        throttle: Throttle,
        workers: Executor,
        recent_messages: RecentMessages,
        contact: str | None,
        pages: Pages,
    ) -> None:
        self._recent_messages = recent_messages
        self._bot = bot
        self._groups = groups
        self._throttle = throttle
        # SQLite has one connection, and a tap should wait for it behind one delivery at most.
        self._database_turn = nullcontext() if groups.database.postgres else asyncio.Lock()
        self._renderer = Renderer(bot, groups, workers, contact, pages)

    async def deliver(self, group_id: int) -> None:
        async with self._throttle.slot(group_id) as slot:
            try:
                async with self._database_turn:
                    now = self._groups.clock.now()
                    group = await self._groups.claim_write(group_id, now, now + LEASE)
                if group is None:
                    return
                self._recent_messages.tell(group)
                group.outbox.prune(now)
                group.outbox.schedule_board_move(now)
                batch = group.outbox.next_batch(self._groups.timing.pace, now)
                async with self._keeping_the_lease(group):
                    batch = await self._renderer.draw_deferred(group_id, batch)
                    if batch and may_carry_news(batch[0]):
                        batch[0].crowning = batch[0].crowning or group.notes.crowning
                    outcome = await self._attempt(group, batch, slot) if batch else None
                    hears_talk = await self._recent_messages.hears_everything(
                        self._bot, group.chat_id or 0
                    )
            except DatabaseAway:  # nothing has been written
                await self._groups.give_up_write(group_id, now, now + LEASE)
                raise

        if outcome in SHUT_OUT:
            await self._call_in_the_group(batch[0], group.chat_id or 0)
        async with self._database_turn, self._groups.by_id(group_id) as tx:
            if tx.row.leased_until != group.group.leased_until:
                return  # the lease ran out, and its next holder is writing this batch again
            tx.group.leased_until = 0
            if outcome and tx.chat_id == group.chat_id:
                await record(tx, batch, outcome, misses_talk=not hears_talk)
                self._recent_messages.tell(tx)
            tx.outbox.prune(tx.now)

    async def _call_in_the_group(self, item: OutboxItem, player: int) -> None:
        """Mention a duel's player in its group, since their private chat has refused the call."""
        body = item.body if isinstance(item, QueuedMessage) else None
        if isinstance(body, DuelMessage) and body.telling.calls:
            with suppress(ValueError):  # a damaged group must not keep this chat's write open
                async with self._database_turn, self._groups.by_id(body.duel.group_id) as tx:
                    await telling.mention(tx, body.duel, player)

    @asynccontextmanager
    async def _keeping_the_lease(self, state: GroupState) -> AsyncIterator[None]:
        loop, group = asyncio.get_running_loop(), state.group
        renewal: asyncio.Task[None] | None = None
        timer: asyncio.TimerHandle

        async def renew() -> None:
            until = self._groups.clock.now() + LEASE
            with suppress(DatabaseAway):
                if await self._groups.extend_write(state.group_id, group.leased_until, until):
                    group.leased_until = until

        def tick() -> None:
            nonlocal renewal, timer
            if renewal is None or renewal.done():
                renewal = asyncio.create_task(renew())
            timer = loop.call_later(RENEW_SECONDS, tick)

        timer = loop.call_later(RENEW_SECONDS, tick)
        try:
            yield
        finally:
            timer.cancel()
            if renewal:
                await renewal

    async def _attempt(self, group: GroupState, batch: list[OutboxItem], slot: Slot) -> Outcome:
        # An unconfirmed send may get only one repeat, so check first that Telegram is reachable.
        is_repeat = any(item.unconfirmed_sends for item in batch)
        if is_repeat and not await writes.telegram_is_reachable(self._bot, TIMEOUT):
            return Failed.UNREACHABLE
        try:
            write = await self._renderer.prepare(group, batch)
            slot.used = True
            slot.used_at = self._groups.clock.steady()
            return Delivered(await write())
        except TelegramError as error:
            outcome = writes.outcome_of(error)
            if not isinstance(outcome, Delivered):
                log.warning("write failed group=%s reason=%r", group.group_id, error)
            return outcome
        except DatabaseAway:
            raise
        except Exception:
            log.exception("mail cannot be drawn group=%s", group.group_id)
            return Failed.REJECTED
