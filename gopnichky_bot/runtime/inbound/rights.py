"""Asking Telegram who a chat's admins are."""

import logging
from contextlib import suppress

from telegram import Bot, Chat, ChatMember, Update
from telegram.error import BadRequest, TelegramError

from gopnichky_bot.clock import Clock

log = logging.getLogger(__name__)

RIGHTS_SECONDS = 3
_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
# How long "not an admin" is cached. "Admin" never is, so a demoted admin is refused at once.
_REFUSAL_SECONDS = 1


class Rights:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot = bot
        self._clock = clock
        self._refused: dict[tuple[int, int], float] = {}

    async def is_admin(self, update: Update) -> bool | None:
        """Whether the update's sender is an admin. None if Telegram does not say."""
        chat, user = update.effective_chat, update.effective_user
        if not (chat and user):
            return None
        if chat.type == Chat.PRIVATE:
            return True
        if update.message and update.message.sender_chat:
            return update.message.sender_chat.id == chat.id  # an anonymous admin, not a channel
        since = self._clock.steady() - _REFUSAL_SECONDS
        self._refused = {who: at for who, at in self._refused.items() if at > since}
        if (chat.id, user.id) in self._refused:
            return False
        try:
            admin = await self._status(chat.id, user.id) in _ADMINS
        except TelegramError as error:
            log.warning("rights unknown chat=%s reason=%s", chat.id, error)
            return None
        if not admin:
            self._refused[chat.id, user.id] = self._clock.steady()
        return admin

    async def is_owner(self, update: Update) -> bool | None:
        """Whether the tapper owns the chat. Even an anonymous owner taps as themselves."""
        chat, user = update.effective_chat, update.effective_user
        admin = await self.is_admin(update)
        if not (admin and chat and user):
            return admin
        with suppress(TelegramError):
            return await self._status(chat.id, user.id) == ChatMember.OWNER
        return None

    async def owner_of(self, chat_id: int) -> int | None:
        """The owner's id: 0 if the owner has left, and None if Telegram does not say."""
        with suppress(TelegramError):
            admins = await self._bot.get_chat_administrators(chat_id, read_timeout=RIGHTS_SECONDS)
            return next((admin.user.id for admin in admins if admin.status == ChatMember.OWNER), 0)
        return None

    async def _status(self, chat_id: int, user_id: int) -> str | None:
        try:
            member = await self._bot.get_chat_member(chat_id, user_id, read_timeout=RIGHTS_SECONDS)
        except BadRequest:  # as when the members are hidden; the admins never are
            admins = await self._bot.get_chat_administrators(chat_id, read_timeout=RIGHTS_SECONDS)
            return next((admin.status for admin in admins if admin.user.id == user_id), None)
        return member.status
