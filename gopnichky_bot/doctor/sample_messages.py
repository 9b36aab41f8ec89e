"""Sending, editing and deleting one of each kind of message in a real chat."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from telegram import Bot
from telegram.error import RetryAfter, TelegramError

from gopnichky_bot.doctor.findings import Finding, fault, fine
from gopnichky_bot.outbox.items import Screen
from gopnichky_bot.outbox.outcomes import Failed, Outcome, Upgraded
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.runtime.outbound import writes
from gopnichky_bot.views.samples import samples

T = TypeVar("T")

_CURES: dict[Outcome, str] = {
    Failed.MUTED: "add the bot to that chat, and let it write there",
    Failed.REMOVED: "add the bot again, or unblock it",
    Failed.TOPIC_GONE: "open the General topic, or try another chat",
    Failed.REJECTED: "allow the bot this kind of message; if it is allowed, report this as a bug",
}


async def try_each_kind(bot: Bot, chat_id: int, pace: Pace) -> AsyncIterator[Finding]:
    for kind, (screen, picture) in samples(bot.id, bot.username, time.time()).items():
        try:
            await _try(bot, chat_id, screen, picture, pace.gap)
            yield fine(kind, "sent, edited and deleted")
        except TelegramError as error:
            outcome = writes.outcome_of(error)
            cure = f"use --chat {outcome.chat_id}" if isinstance(outcome, Upgraded) else "try again"
            yield fault(kind, f"Telegram said «{error.message}»: {_CURES.get(outcome, cure)}")
            if outcome is not Failed.REJECTED:
                return


async def _try(bot: Bot, chat_id: int, screen: Screen, picture: bytes | None, gap: float) -> None:
    async def paced(write: Callable[[], Awaitable[T]]) -> T:
        try:
            return await write()
        except RetryAfter as flood:  # a game in that chat counts towards the same rate limit
            await asyncio.sleep(writes.retry_seconds(flood))
            return await write()
        finally:
            await asyncio.sleep(gap)

    message = await paced(partial(writes.send, bot, chat_id, None, None, screen, picture))
    try:
        if picture:  # the bot never edits a picture, only its buttons
            await paced(partial(writes.clean_up, bot, chat_id, message, delete=False))
        else:
            edited = replace(screen, text=f"{screen.text}\n✓")
            await paced(partial(writes.edit, bot, chat_id, message, edited))
    finally:
        await writes.clean_up(bot, chat_id, message, delete=True)
