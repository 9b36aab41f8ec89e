"""The buttons that lead from the chat to the pages."""

from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode

from core.table import Table
from gopnichky_bot.link_tokens import LinkTokens, TableRef
from gopnichky_bot.outbox.items import SUPERGROUPS_BELOW, Button, Screen

_OPEN_TABLE = "📱 Відкрити стіл"


@dataclass(frozen=True)
class Links:
    """Makes the buttons that open one group's pages."""

    address: str
    link_tokens: LinkTokens
    group_id: int
    private: bool
    main_app: str | None
    """The bot's username, if its owner has given it a Main Mini App."""

    def to_table(self, table: Table) -> Button | None:
        token = self.link_tokens.token("table", TableRef.of(self.group_id, table))
        if self.private:
            return Button(_OPEN_TABLE, web_app=f"{self.address}/?table={token}")
        if self.main_app:
            return Button(_OPEN_TABLE, url=f"https://t.me/{self.main_app}?startapp={token}")
        return None

    def to_replay(self, table: Table) -> Button | None:
        if not table.begun:
            return None
        token = self.link_tokens.token("replay", TableRef.of(self.group_id, table))
        return Button("🎞 Повтор", url=f"{self.address}/replay/{token}")


def to_message(chat_id: int, message: int | None) -> str | None:
    """A message's link, if any. Only supergroups have links, and only members can open them."""
    channel = SUPERGROUPS_BELOW - chat_id
    return f"https://t.me/c/{channel}/{message}" if message and channel > 0 else None


def sharing(url: str, words: str) -> str:
    """An address that opens Telegram's chat picker, and leaves a draft in the chosen chat."""
    return f"https://t.me/share/url?{urlencode({'url': url, 'text': words}, quote_via=quote)}"


def with_button(screen: Screen, button: Button | None) -> Screen:
    return replace(screen, keyboard=(*screen.keyboard, (button,))) if button else screen


def with_button_on_top(screen: Screen, button: Button | None) -> Screen:
    """For a result, whose «Реванш» must stay in the bottom row, where no board has a card."""
    return replace(screen, keyboard=((button,), *screen.keyboard)) if button else screen


def unlinked(screen: Screen) -> Screen:
    rows = (tuple(button for button in row if button.data) for row in screen.keyboard)
    return replace(screen, keyboard=tuple(filter(None, rows)))
