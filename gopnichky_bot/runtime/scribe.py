"""Turning mail into the call that will write it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from functools import partial
from typing import Protocol

from telegram import Bot

from core.table import Table
from gopnichky_bot.handlers import questions
from gopnichky_bot.outbox.kinds import is_dossier, may_merge
from gopnichky_bot.outbox.letters import TOP_VIEWS, Board, Letter, Mail, Question, Recap, Tidy
from gopnichky_bot.runtime import own_data, writes
from gopnichky_bot.runtime.roll_call import RollCall
from gopnichky_bot.services.house import is_hushed
from gopnichky_bot.store.dossier import written
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.outages import DatabaseAway
from gopnichky_bot.store.transaction import GroupState
from gopnichky_bot.views import privacy
from gopnichky_bot.views.links import Links
from gopnichky_bot.views.mail import board_screen, letter_screen, linked, painter, recap_of
from gopnichky_bot.views.proof import checker_note

log = logging.getLogger(__name__)


class Pages(Protocol):
    """What the chat needs of the other front end."""

    def links(self, group: GroupState) -> Links | None: ...

    def checker(self, table: Table) -> bytes:
        """Slow."""


class Scribe:
    def __init__(
        self, bot: Bot, groups: Groups, workers: Executor, contact: str | None, pages: Pages
    ) -> None:
        self._bot = bot
        self._groups = groups
        self._workers = workers
        self._contact = contact
        self._pages = pages
        self._roll = RollCall(bot, groups)

    async def answered(self, group_id: int, batch: list[Mail]) -> list[Mail]:
        """Draw the questions. Those that turn out too big to merge wait for their own write."""
        letters = [mail for mail in batch if isinstance(mail, Letter)]
        if not any(isinstance(letter.body, Question) for letter in letters):
            return batch
        try:
            if isinstance(body := letters[0].body, Question) and body.subject in TOP_VIEWS:
                await self._roll.call(group_id, body.asker.id)
            imprint = privacy.Imprint(self._bot.username, self._contact)
            async with self._groups.by_id(group_id) as tx:
                links = self._pages.links(tx)
                first, *rest = [await questions.answered(tx, x, imprint, links) for x in letters]
        except DatabaseAway:
            raise
        except Exception:
            log.exception("question cannot be answered group=%s", group_id)
            if len(batch) > 1:
                return await self.answered(group_id, batch[:1])
            return [questions.apologised(letters[0])]
        return [first, *filter(may_merge, rest)] if may_merge(first) else [first]

    async def prepare(
        self, group: GroupState, batch: list[Mail]
    ) -> Callable[[], Awaitable[int | None]]:
        """The call to make, which returns the id of the new message, if it is one."""
        bot, chat_id, mail = self._bot, group.chat_id, batch[0]
        if isinstance(mail, Letter) and mail.left_behind:
            chat_id = group.group.former_chat_id
        assert chat_id
        message, live = mail.message, None
        reply_to = picture = file = None
        now = self._groups.clock.now()
        send = partial(writes.send, bot, chat_id, silent=is_hushed(group, now))
        if is_dossier(mail):  # only a private chat asks, and its id is its person's
            return partial(self._send_own_data, partial(send, None, None), chat_id)
        if isinstance(mail, Board):
            live, timing = group.table(), self._groups.timing
            screen = board_screen(
                mail, live, timing, live.clock.deadline, now, private=group.private
            )
            if message and (mail.repost or mail.moving):
                message = None
                if mail.shown or not mail.calling:  # it has nothing new to say to anyone
                    send = partial(send, silent=True)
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
        screen = linked(screen, mail, live, self._pages.links(group))
        if message:
            return partial(writes.edit, bot, chat_id, message, screen)
        return partial(send, mail.topic, reply_to or mail.root, screen, picture, file=file)

    async def _send_own_data(self, send: Callable[..., Awaitable[int]], player: int) -> int | None:
        """Gathered as a part of the write, which by then holds no other chat's turn to write."""
        message = None
        pieces = written(self._groups.database, player, self._groups.clock.now())
        async for screen, file in own_data.files(pieces):
            message = await send(screen, None, file=file)
        return message

    async def _checker(self, table: Table) -> tuple[str, bytes]:
        made = asyncio.get_running_loop().run_in_executor(self._workers, self._pages.checker, table)
        return f"gopnichky-{table.number}.html", await made
