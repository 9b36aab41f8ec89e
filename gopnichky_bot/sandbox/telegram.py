"""Telegram's side of the conversation: its chats, and what the bot has asked of it."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.sandbox.errors import ApiError, Json
from gopnichky_bot.sandbox.limits import Limits, Window
from gopnichky_bot.sandbox.messages import Message, Tap
from gopnichky_bot.sandbox.updates import REMEMBERED, Updates


@dataclass(frozen=True)
class Call:
    at: float
    method: str
    params: Json
    error: ApiError | None
    result: object = None


class Telegram(Updates):
    def __init__(self, now: Callable[[], float], limits: Limits | None = None) -> None:
        super().__init__(now, limits)
        self.window = Window(self.limits.per_second, 1)
        self.token = "7000000001:sandbox-token-that-opens-nothing"
        self.chats: dict[int, Chat] = {}
        self.webhook: Json = {}
        self.profile: Json = {}
        self.menu_button: Json = {"type": "commands"}
        self.abilities: Json = {"can_join_groups": True, "can_read_all_group_messages": False}
        self.main_app: str | None = None
        """The address that the owner has given @BotFather for the Main Mini App."""
        self.cut_off = False
        """The Bot API server has lost Telegram, and answers only what it can from memory."""
        self.calls: deque[Call] = deque(maxlen=REMEMBERED)
        self.faults: list[tuple[str, ApiError]] = []
        """Planned errors. Each fails the next call whose method begins with its string."""
        self.on_write: Callable[[Chat, Message], None] = lambda *_: None
        self.on_answer: Callable[[Tap], None] = lambda _: None

    def group(self, title: str, chat_id: int | None = None, kind: str = "supergroup") -> Chat:
        """A group that the bot has yet to be added to."""
        chat = Chat(self, chat_id or -1002000000000 - next(self._ids), kind, title)
        self.chats[chat.id] = chat
        return chat

    def private(self, user: Json) -> Chat:
        if user["id"] not in self.chats:
            chat = self.chats[user["id"]] = Chat(self, user["id"], "private", user["first_name"])
            chat.member(user["first_name"], user["id"])
        return self.chats[user["id"]]

    def start_value(self, url: str) -> str | None:
        """What a link to the bot sends after /start, or None if it is no such link."""
        link = rf"https://t\.me/{self.bot['username']}\?start=([A-Za-z0-9_-]{{1,64}})"
        found = re.fullmatch(link, url)
        return found[1] if found else None

    def follow(self, user: Json, url: str) -> Chat | None:
        """Open a link to the bot as this user, pressing Start if need be. Returns their chat."""
        if not (value := self.start_value(url)):
            return None
        chat = self.private(user)
        chat.members[user["id"]].say(f"/start {value}")
        return chat

    def allow_writing(self, user: Json) -> None:
        """The user agrees to a Mini App's `web_app_request_write_access`."""
        chat = self.private(user)
        chat.bot_status = "member"
        allowed = chat.add(user, "", write_access_allowed={"from_request": True})
        chat.announce(allowed.to_json(chat.to_json()))

    def renumber(self, old_id: int, new_id: int) -> None:
        self.chats[new_id] = self.chats[old_id]
