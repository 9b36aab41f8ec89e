"""Telling Telegram the bot's command menu and descriptions."""

import logging

from telegram import Bot, BotCommandScopeAllChatAdministrators, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, InvalidToken

from gopnichky_bot.views import guide

log = logging.getLogger(__name__)


class Profile:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._done = False

    async def step(self, now: float) -> None:
        """A loop's step, so that a 429 here delays the menu and not the start."""
        if self._done:
            return
        try:
            await self._bot.set_my_commands(guide.menu(admin=False))
            await self._bot.set_my_commands(
                guide.menu(admin=True), BotCommandScopeAllChatAdministrators()
            )
            await self._bot.set_my_commands(
                list(guide.PRIVATE_COMMANDS.items()), BotCommandScopeAllPrivateChats()
            )
            await self._bot.set_my_description(guide.DESCRIPTION)
            await self._bot.set_my_short_description(guide.SHORT_DESCRIPTION)
        except (BadRequest, InvalidToken) as error:  # the latter is also an unknown method's 404
            log.warning("menu not published reason=%r", error)  # games go on without one
        self._done = True
