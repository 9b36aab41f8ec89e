"""Telling Telegram the bot's command menu, menu button and descriptions."""

import logging
from contextlib import suppress

from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllPrivateChats,
    MenuButtonCommands,
    MenuButtonWebApp,
    WebAppInfo,
)
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from gopnichky_bot.runtime.outbound.writes import retry_seconds
from gopnichky_bot.views.commands import guide

log = logging.getLogger(__name__)

_RETRY_SECONDS = 30
_ASK_SECONDS = 300


class Profile:
    """Games go on without the profile, so a failure here does not make `/healthz` fail."""

    def __init__(self, bot: Bot, page_address: str | None) -> None:
        self._bot = bot
        self._page_address = page_address
        self._due: float | None = 0
        self._asked_at: float | None = None

    async def step(self, now: float) -> None:
        self._asked_at = self._asked_at or now
        if abs(now - self._asked_at) >= _ASK_SECONDS:
            self._asked_at = now
            with suppress(TelegramError):
                await self._bot.get_me()  # the owner may have set a Main Mini App since
        if self._due is None or now < self._due:
            return
        try:
            await self._publish()
            self._due = None
        except TelegramError as error:
            log.warning("menu not published reason=%r", error)
            wait = retry_seconds(error) if isinstance(error, RetryAfter) else _RETRY_SECONDS
            # InvalidToken is also an unknown method's 404.
            self._due = None if isinstance(error, BadRequest | InvalidToken) else now + wait

    async def _publish(self) -> None:
        """Write only what has changed, since a few restarts' worth of writes earns a long 429."""
        bot = self._bot
        for scope, menu in (
            (None, guide.menu(admin=False)),
            (BotCommandScopeAllChatAdministrators(), guide.menu(admin=True)),
            (BotCommandScopeAllPrivateChats(), list(guide.PRIVATE_COMMANDS.items())),
        ):
            published = await bot.get_my_commands(scope)
            if [(entry.command, entry.description) for entry in published] != menu:
                await bot.set_my_commands(menu, scope)
        if (await bot.get_my_description()).description != guide.DESCRIPTION:
            await bot.set_my_description(guide.DESCRIPTION)
        if (await bot.get_my_short_description()).short_description != guide.SHORT_DESCRIPTION:
            await bot.set_my_short_description(guide.SHORT_DESCRIPTION)
        await self._publish_menu_button()

    async def _publish_menu_button(self) -> None:
        """Set the Mini App button, or remove it if the pages are off.

        A button that the owner has set is not removed.
        """
        shown, address = await self._bot.get_chat_menu_button(), self._page_address
        ours = isinstance(shown, MenuButtonWebApp) and shown.text == guide.MENU_BUTTON
        wanted = address and MenuButtonWebApp(guide.MENU_BUTTON, WebAppInfo(f"{address}/"))
        if wanted and wanted.to_dict() != shown.to_dict():
            await self._bot.set_chat_menu_button(menu_button=wanted)
        elif ours and not wanted:
            # For all users at once, the `default` button would change nothing.
            await self._bot.set_chat_menu_button(menu_button=MenuButtonCommands())
