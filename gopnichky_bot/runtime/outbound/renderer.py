"""Turning outbox items into the Telegram call that will write them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from functools import partial
from typing import Protocol

from telegram import Bot

from core.table import Table
from gopnichky_bot.handlers import deferred_replies
from gopnichky_bot.outbox.items import (
    TOP_VIEWS,
    Board,
    Cleanup,
    DeferredReply,
    DuelMessage,
    OutboxItem,
    QueuedMessage,
    SlowReply,
)
from gopnichky_bot.outbox.kinds import is_export, may_merge
from gopnichky_bot.outbox.sounds import board_rings, message_rings
from gopnichky_bot.runtime.member_check import MemberCheck
from gopnichky_bot.runtime.outbound import export_files, writes
from gopnichky_bot.services.house_rules import is_quiet_hours
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.export import export_pieces
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import GroupState
from gopnichky_bot.views.commands import privacy
from gopnichky_bot.views.game.proof import checker_note
from gopnichky_bot.views.links import Links
from gopnichky_bot.views.outbox_items import (
    board_screen,
    linked,
    message_screen,
    picture_drawer,
    slow_reply_screen,
)

log = logging.getLogger(__name__)


class Pages(Protocol):
    """What the chat's messages need from the web front end."""

    def links(self, group: GroupState) -> Links | None: ...

    def checker(self, table: Table) -> bytes:
        """The replay page as one file. It is slow, so call it in a worker thread."""


class Renderer:
    def __init__(
        self, bot: Bot, groups: Groups, workers: Executor, contact: str | None, pages: Pages
    ) -> None:
        self._bot = bot
        self._groups = groups
        self._workers = workers
        self._contact = contact
        self._pages = pages
        self._member_check = MemberCheck(bot, groups)

    async def draw_deferred(self, group_id: int, batch: list[OutboxItem]) -> list[OutboxItem]:
        """Draw the batch's deferred replies. Those too big to merge wait for their own write."""
        messages = [item for item in batch if isinstance(item, QueuedMessage)]
        if messages and isinstance(messages[0].body, DuelMessage):
            return [await self._draw_duel(group_id, messages[0], messages[0].body)]
        if not any(isinstance(queued.body, DeferredReply) for queued in messages):
            return batch
        try:
            body = messages[0].body
            if isinstance(body, DeferredReply) and body.subject in TOP_VIEWS:
                await self._member_check.call(group_id, body.asker.id)
            bot_info = privacy.BotInfo(self._bot.username, self._contact)
            async with self._groups.by_id(group_id) as tx:
                links = self._pages.links(tx)
                first, *rest = [
                    await deferred_replies.answered(tx, queued, bot_info, links)
                    for queued in messages
                ]
        except DatabaseAway:
            raise
        except Exception:
            log.exception("question cannot be answered group=%s", group_id)
            if len(batch) > 1:
                return await self.draw_deferred(group_id, batch[:1])
            return [deferred_replies.apologised(messages[0])]
        return [first, *filter(may_merge, rest)] if may_merge(first) else [first]

    async def _draw_duel(
        self, group_id: int, queued: QueuedMessage, body: DuelMessage
    ) -> QueuedMessage:
        try:
            async with self._groups.by_id(group_id) as tx:
                links = self._pages.links(tx)
                return await deferred_replies.duel_drawn(tx, queued, body, links)
        except DatabaseAway:
            raise
        except Exception:
            log.exception("duel cannot be drawn group=%s", body.duel.group_id)
            return deferred_replies.duel_apologised(queued, body)

    async def prepare(
        self, group: GroupState, batch: list[OutboxItem]
    ) -> Callable[[], Awaitable[int | None]]:
        """Return the call that writes the batch. The call returns the new message's id, if any."""
        bot, chat_id, item = self._bot, group.chat_id, batch[0]
        if isinstance(item, QueuedMessage) and item.in_former_chat:
            chat_id = group.group.former_chat_id
        assert chat_id
        message = item.message
        live = None
        reply_to = picture = file = None
        now = self._groups.clock.now()
        send = partial(writes.send, bot, chat_id, silent=not _rings(group, item, now))
        if is_export(item):  # exports go only to private chats, whose id is the person's
            return partial(self._send_export, partial(send, None, None), chat_id)
        if isinstance(item, Board):
            live, timing = group.table(), self._groups.timing
            screen = board_screen(
                item, live, timing, live.clock.deadline, now, private=group.private
            )
            if message and (item.repost or item.moving):
                message = None
        else:
            assert isinstance(item, QueuedMessage)
            if isinstance(item.body, Cleanup) and message:
                return partial(writes.clean_up, bot, chat_id, message, delete=item.body.delete)
            loop, workers = asyncio.get_running_loop(), self._workers
            if isinstance(item.body, SlowReply) and item.body.as_file:
                file = await self._checker(item.body.table) if item.picture else None
                screen = checker_note(item.body.table, attached=bool(file))
            elif isinstance(item.body, SlowReply):
                screen, picture = await loop.run_in_executor(
                    workers, slow_reply_screen, item, item.body
                )
            else:
                screen = message_screen(
                    [queued for queued in batch if isinstance(queued, QueuedMessage)]
                )
            reply_to = item.reply_to if len(batch) == 1 and not item.to_general else None
            if paint := picture_drawer(item):
                picture = await loop.run_in_executor(workers, paint)
        screen = linked(screen, item, live, self._pages.links(group))
        if message:
            return partial(writes.edit, bot, chat_id, message, screen)
        return partial(send, item.topic, reply_to or item.root, screen, picture, file=file)

    async def _send_export(self, send: Callable[..., Awaitable[int]], player: int) -> int | None:
        """Gather and send a person's export.

        It is gathered during the write, when its throttle slot no longer holds up other chats.
        """
        message = None
        pieces = export_pieces(self._groups.database, player, self._groups.clock.now())
        async for screen, file in export_files.files(pieces):
            message = await send(screen, None, file=file)
        return message

    async def _checker(self, table: Table) -> tuple[str, bytes]:
        made = asyncio.get_running_loop().run_in_executor(self._workers, self._pages.checker, table)
        return f"gopnichky-{table.number}.html", await made


def _rings(group: GroupState, item: OutboxItem, now: float) -> bool:
    if is_quiet_hours(group, now):
        return False
    if isinstance(item, Board):
        live = group.table()
        has_rivals = live.rematch_of is not None
        return board_rings(item, live.table, private=group.private, has_rivals=has_rivals)
    return isinstance(item, QueuedMessage) and message_rings(item.body)
