"""Opening a link button as a Telegram app does: a Mini App gets signed launch data."""

import hmac
import json
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from gopnichky_bot.sandbox.chat import Member
from gopnichky_bot.sandbox.errors import Json
from gopnichky_bot.sandbox.telegram import Telegram

_THEMES = {
    False: {"bg_color": "#ffffff", "text_color": "#000000", "secondary_bg_color": "#f1f1f1"},
    True: {"bg_color": "#17212b", "text_color": "#f5f5f5", "secondary_bg_color": "#232e3c"},
}


def signed(fields: dict[str, str], bot_token: str) -> str:
    lines = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    secret = hmac.new(b"WebAppData", bot_token.encode(), "sha256").digest()
    seal = hmac.new(secret, lines.encode(), "sha256").hexdigest()
    return urlencode(fields | {"hash": seal}, quote_via=quote)


def launch(telegram: Telegram, member: Member, button: Json, *, dark: bool = False) -> str | None:
    """The Mini App's whole address. None if the button is not one."""
    link, fields = urlsplit(button.get("url", "")), {}
    start = parse_qs(link.query, keep_blank_values=True).get("startapp")
    if "web_app" in button:
        address = button["web_app"]["url"]
    elif start and telegram.main_app and link[1:3] == ("t.me", f"/{telegram.bot['username']}"):
        address = telegram.main_app
        chat = {"chat_type": member.chat.kind, "chat_instance": str(member.chat.id)}
        fields = {"start_param": start[0], **chat} if start[0] else {}
    else:
        return None
    started = telegram.chats.get(member.id)
    may_write = {"allows_write_to_pm": True} if started and started.bot_status == "member" else {}
    fields |= {
        "user": json.dumps(member.user | may_write, ensure_ascii=False),
        "auth_date": str(int(telegram.now())),
        "signature": "not-checked-by-the-bot",
    }
    fragment = {
        "tgWebAppData": signed(fields, telegram.token),
        "tgWebAppVersion": "8.0",
        "tgWebAppThemeParams": json.dumps(_THEMES[dark]),
    }
    return f"{address}#{urlencode(fragment, quote_via=quote)}"


def open_app_button(telegram: Telegram) -> Json:
    """The "Open App" button on the bot's profile, which names no table."""
    return {"url": f"https://t.me/{telegram.bot['username']}?startapp"}
