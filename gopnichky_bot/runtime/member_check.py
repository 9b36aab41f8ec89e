"""Asking Telegram whether the people that a list would show are still in the group.

A large group does not announce who leaves, and no group announces a deleted account.
"""

import asyncio
from itertools import compress

from telegram import Bot
from telegram.error import TelegramError

from gopnichky_bot.handlers.chat import has_left
from gopnichky_bot.handlers.context import is_deleted
from gopnichky_bot.services.people import presence
from gopnichky_bot.store.groups import Groups

_EVERY_SECONDS = 6 * 3600
_WAIT_SECONDS = 1


class MemberCheck:
    def __init__(self, bot: Bot, groups: Groups) -> None:
        self._bot = bot
        self._groups = groups
        self._checked_at: dict[int, float] = {}

    async def call(self, group_id: int, asker: int) -> None:
        now = self._groups.clock.steady()
        self._checked_at = {
            group: at for group, at in self._checked_at.items() if now - at < _EVERY_SECONDS
        }
        if group_id in self._checked_at:
            return
        self._checked_at[group_id] = now
        async with self._groups.by_id(group_id) as tx:
            chat_id = tx.chat_id or 0
            people = sorted(await presence.may_have_left(tx) - {asker})
        gone = await asyncio.gather(*(self._is_gone(chat_id, person) for person in people))
        if any(gone):
            async with self._groups.by_id(group_id) as tx:
                for person in compress(people, gone):
                    await presence.left(tx, person)
            self._checked_at.pop(group_id, None)  # those who move up the list are still unchecked

    async def _is_gone(self, chat_id: int, person: int) -> bool:
        """False if Telegram does not answer, as it only promises to for an admin bot."""
        try:
            member = await self._bot.get_chat_member(chat_id, person, read_timeout=_WAIT_SECONDS)
        except TelegramError:
            return False
        return has_left(member) or is_deleted(member.user)
