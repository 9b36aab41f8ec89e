"""The only writer to chats: it claims a group's next mail, writes it and records the outcome."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Protocol

from telegram import Bot
from telegram.error import TelegramError

from core.table import Table
from gopnichky_bot.handlers import questions
from gopnichky_bot.outbox.kinds import is_dossier, may_carry_news, may_merge
from gopnichky_bot.outbox.letters import TOP_VIEWS, Board, Letter, Mail, Question, Recap, Tidy
from gopnichky_bot.outbox.outcomes import Delivered, Failed, Outcome
from gopnichky_bot.runtime import writes
from gopnichky_bot.runtime.chatter import Chatter
from gopnichky_bot.runtime.roll_call import RollCall
from gopnichky_bot.runtime.throttle import Slot, Throttle
from gopnichky_bot.runtime.transport import TIMEOUT
from gopnichky_bot.services.deliveries import record
from gopnichky_bot.services.house import is_hushed
from gopnichky_bot.store.dossier import as_text, dossier
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.outages import DatabaseAway
from gopnichky_bot.store.transaction import GroupState
from gopnichky_bot.views import privacy
from gopnichky_bot.views.links import Links
from gopnichky_bot.views.mail import board_screen, letter_screen, linked, painter, recap_of
from gopnichky_bot.views.proof import checker_note

log = logging.getLogger(__name__)

LEASE = 10  # renewed during a slow write, so two processes never write to one group at once
RENEW_SECONDS = 4


class Pages(Protocol):
    """What the chat needs of the other front end."""

    def links(self, group: GroupState) -> Links | None: ...

    def checker(self, table: Table) -> bytes:
        """Slow."""


class Courier:
    def __init__(
        self,
        bot: Bot,
        groups: Groups,
        throttle: Throttle,
        workers: Executor,
        chatter: Chatter | None = None,
        contact: str | None = None,
        pages: Pages | None = None,
    ) -> None:
        self._pages = pages
        self._contact = contact
        self._chatter = chatter or Chatter()
        self._bot = bot
        self._groups = groups
        self._throttle = throttle
        self._workers = workers
        self._roll = RollCall(bot, groups)

    async def deliver(self, group_id: int) -> None:
        async with self._throttle.slot(group_id) as slot:
            now = self._groups.clock.now()
            try:
                group = await self._groups.claim_write(group_id, now, now + LEASE)
                if group is None:
                    return
                self._chatter.tell(group)
                group.outbox.prune(now)
                batch = group.outbox.next_batch(self._groups.timing.pace, now)
                async with self._keeping_the_lease(group):
                    batch = await self._answered(group_id, batch)
                    if batch and may_carry_news(batch[0]):
                        batch[0].crowning = batch[0].crowning or group.outbox.crowning
                    outcome = await self._attempt(group, batch, slot) if batch else None
            except DatabaseAway:  # nothing has been written
                await self._groups.give_up_write(group_id, now, now + LEASE)
                raise

        async with self._groups.by_id(group_id) as tx:
            if tx.row.leased_until != group.group.leased_until:
                return  # the lease ran out, and its next holder is writing this again
            tx.group.leased_until = 0
            if outcome and tx.chat_id == group.chat_id:
                await record(tx, batch, outcome)
            tx.outbox.prune(tx.now)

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

    async def _answered(self, group_id: int, batch: list[Mail]) -> list[Mail]:
        """Draw the questions. Those that turn out too big to merge wait for their own write."""
        letters = [mail for mail in batch if isinstance(mail, Letter)]
        if not any(isinstance(letter.body, Question) for letter in letters):
            return batch
        try:
            if isinstance(body := letters[0].body, Question) and body.subject in TOP_VIEWS:
                await self._roll.call(group_id, body.asker.id)
            imprint = privacy.Imprint(self._bot.username, self._contact)
            async with self._groups.by_id(group_id) as tx:
                links = self._links(tx)
                first, *rest = [await questions.answered(tx, x, imprint, links) for x in letters]
        except DatabaseAway:
            raise
        except Exception:
            log.exception("question cannot be answered group=%s", group_id)
            if len(batch) > 1:
                return await self._answered(group_id, batch[:1])
            return [questions.apologised(letters[0])]
        return [first, *filter(may_merge, rest)] if may_merge(first) else [first]

    async def _attempt(self, group: GroupState, batch: list[Mail], slot: Slot) -> Outcome:
        # The one repeat is not to be spent on a line that is still dead.
        if any(mail.doubts for mail in batch) and not await writes.line_is_up(self._bot, TIMEOUT):
            return Failed.UNREACHABLE
        try:
            write = await self._prepare(group, batch)
            slot.used, slot.used_at = True, self._groups.clock.steady()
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

    async def _prepare(
        self, group: GroupState, batch: list[Mail]
    ) -> Callable[[], Awaitable[int | None]]:
        """The call to make, which returns the id of the new message, if it is one."""
        bot, chat_id, mail = self._bot, group.chat_id, batch[0]
        assert chat_id
        message, live = mail.message, None
        reply_to = picture = file = None
        now = self._groups.clock.now()
        send = partial(writes.send, bot, chat_id, silent=is_hushed(group, now))
        if is_dossier(mail):  # only a private chat asks, and its id is its person's
            held = as_text(await dossier(self._groups.database, chat_id)).encode()
            return partial(send, None, None, privacy.DOSSIER, None, file=("gopnichky.json", held))
        if isinstance(mail, Board):
            live, timing = group.table(), self._groups.timing
            screen = board_screen(mail, live, timing, live.deadline, now, private=group.private)
            message = None if mail.repost or mail.moving else message
        else:
            assert isinstance(mail, Letter)
            if isinstance(mail.body, Tidy) and message:
                return partial(writes.tidy, bot, chat_id, message, delete=mail.body.delete)
            loop, workers = asyncio.get_running_loop(), self._workers
            if isinstance(mail.body, Recap) and mail.body.as_file:
                file = await self._checker(mail.body.table) if mail.picture else None
                screen = checker_note(mail.body.table, attached=bool(file))
            elif isinstance(mail.body, Recap):
                screen, picture = await loop.run_in_executor(workers, recap_of, mail, mail.body)
            else:
                screen = letter_screen([letter for letter in batch if isinstance(letter, Letter)])
            reply_to = mail.reply_to if len(batch) == 1 and not mail.detour else None
            if paint := painter(mail):
                picture = await loop.run_in_executor(workers, paint)
        screen = linked(screen, mail, live, self._links(group))
        if message:
            return partial(writes.edit, bot, chat_id, message, screen)
        thread = None if mail.detour else mail.thread
        return partial(send, thread, reply_to or mail.root, screen, picture, file=file)

    def _links(self, group: GroupState) -> Links | None:
        return self._pages.links(group) if self._pages else None

    async def _checker(self, table: Table) -> tuple[str, bytes] | None:
        if self._pages is None:
            return None
        made = asyncio.get_running_loop().run_in_executor(self._workers, self._pages.checker, table)
        return f"gopnichky-{table.number}.html", await made
