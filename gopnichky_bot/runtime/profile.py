"""Telling Telegram the bot's command menu and descriptions."""

from telegram import Bot, BotCommandScopeAllPrivateChats

from gopnichky_bot.views import guide


class Profile:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._published = False

    async def step(self, now: float) -> None:
        """A loop's step, so that a 429 here delays the menu and not the start."""
        if not self._published:
            await self._bot.set_my_commands(list(guide.COMMANDS.items()))
            await self._bot.set_my_commands(
                list(guide.PRIVATE_COMMANDS.items()), BotCommandScopeAllPrivateChats()
            )
            await self._bot.set_my_description(guide.DESCRIPTION)
            await self._bot.set_my_short_description(guide.SHORT_DESCRIPTION)
            self._published = True
