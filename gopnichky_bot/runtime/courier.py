"""The only writer to chats: it claims a group's next mail, writes it and records the outcome."""

import asyncio
import logging
from concurrent.futures import Executor

from telegram import Bot
from telegram.error import TelegramError

from gopnichky_bot.handlers import questions
from gopnichky_bot.outbox.kinds import may_merge
from gopnichky_bot.outbox.letters import Board, Letter, Mail, Question, Tidy
from gopnichky_bot.outbox.outcomes import Delivered, Failed, Outcome
from gopnichky_bot.runtime import writes
from gopnichky_bot.runtime.chatter import Chatter
from gopnichky_bot.runtime.throttle import Throttle
from gopnichky_bot.runtime.transport import TIMEOUT
from gopnichky_bot.services.deliveries import record
from gopnichky_bot.store.documents import NewerDocument
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.outages import DatabaseAway
from gopnichky_bot.store.transaction import GroupState
from gopnichky_bot.views.mail import board_screen, letter_screen, painter

log = logging.getLogger(__name__)

LEASE = TIMEOUT + 2  # outlasts a write, so two processes never write to one group at once


class Courier:
    def __init__(
        self,
        bot: Bot,
        groups: Groups,
        throttle: Throttle,
        workers: Executor,
        chatter: Chatter | None = None,
    ) -> None:
        self._chatter = chatter or Chatter()
        self._bot = bot
        self._groups = groups
        self._throttle = throttle
        self._workers = workers

    async def deliver(self, group_id: int) -> None:
        async with self._throttle.slot() as slot:
            now = self._groups.clock.now()
            try:
                group = await self._groups.claim_write(group_id, now, now + LEASE)
                if group is None:
                    return
                self._chatter.tell(group)
                group.outbox.prune(now)
                batch = group.outbox.next_batch(self._groups.timing.pace, now)
                batch = await self._answered(group_id, batch)
                slot.used = bool(batch)
                outcome = await self._attempt(group, batch, now) if batch else None
            except DatabaseAway:  # nothing has been written
                await self._groups.give_up_write(group_id, now, now + LEASE)
                raise

        async with self._groups.by_id(group_id) as tx:
            if tx.group.leased_until != group.group.leased_until:
                return  # the lease ran out, and its next holder is writing this again
            tx.group.leased_until = 0
            if outcome and tx.chat_id == group.chat_id:
                await record(tx, batch, outcome)
            tx.outbox.prune(tx.now)

    async def _answered(self, group_id: int, batch: list[Mail]) -> list[Mail]:
        """Draw the questions. Those that turn out too big to merge wait for their own write."""
        letters = [mail for mail in batch if isinstance(mail, Letter)]
        if not any(isinstance(letter.body, Question) for letter in letters):
            return batch
        try:
            async with self._groups.by_id(group_id) as tx:
                first, *rest = [await questions.answered(tx, letter) for letter in letters]
        except DatabaseAway:
            raise
        except Exception:
            log.exception("question cannot be answered group=%s", group_id)
            if len(batch) > 1:
                return await self._answered(group_id, batch[:1])
            return [questions.apologised(letters[0])]
        return [first, *filter(may_merge, rest)] if may_merge(first) else [first]

    async def _attempt(self, group: GroupState, batch: list[Mail], now: float) -> Outcome:
        try:
            async with asyncio.timeout(now + TIMEOUT - self._groups.clock.now()):
                return Delivered(await self._write(group, batch, now))
        except (TelegramError, TimeoutError) as error:
            outcome = writes.outcome_of(error)
            if not isinstance(outcome, Delivered):
                log.warning("write failed group=%s reason=%r", group.group_id, error)
            return outcome
        except NewerDocument:
            raise
        except Exception:
            log.exception("mail cannot be drawn group=%s", group.group_id)
            return Failed.REJECTED

    async def _write(self, group: GroupState, batch: list[Mail], now: float) -> int | None:
        """Returns the id of the new message, if it is one."""
        bot, chat_id, mail = self._bot, group.chat_id, batch[0]
        assert chat_id
        message, reply_to, picture = mail.message, None, None
        if isinstance(mail, Board):
            live = group.table()
            screen = board_screen(
                mail, live, self._groups.timing, live.deadline, now, private=group.private
            )
            message = None if mail.repost or mail.moving else message
        else:
            assert isinstance(mail, Letter)
            if isinstance(mail.body, Tidy) and message:
                await writes.tidy(bot, chat_id, message, delete=mail.body.delete)
                return None
            screen = letter_screen([letter for letter in batch if isinstance(letter, Letter)])
            reply_to = mail.reply_to if len(batch) == 1 and not mail.detour else None
            if paint := painter(mail):
                picture = await asyncio.get_running_loop().run_in_executor(self._workers, paint)
        if message:
            await writes.edit(bot, chat_id, message, screen)
            return None
        thread = None if mail.detour else mail.thread
        return await writes.send(bot, chat_id, thread, reply_to or mail.root, screen, picture)
