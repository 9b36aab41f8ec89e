"""Telegram's side of the conversation: chats, pending updates and the webhook's registration."""

import itertools
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.sandbox.errors import ApiError, Json
from gopnichky_bot.sandbox.limits import Limits, Window
from gopnichky_bot.sandbox.messages import Message, Tap

REMEMBERED = 5000


@dataclass(frozen=True)
class Pending:
    update: Json
    queue: object
    """A webhook gets one queue's updates in order: a chat's messages, or one user's taps."""


@dataclass(frozen=True)
class Call:
    at: float
    method: str
    params: Json
    error: ApiError | None


class Telegram:
    def __init__(self, now: Callable[[], float], limits: Limits | None = None) -> None:
        self.now = now
        self.limits = limits or Limits()
        self.window = Window(self.limits.per_second, 1)
        self.token = "7000000001:sandbox-token-that-opens-nothing"
        self.bot: Json = {
            "id": 7000000001,
            "is_bot": True,
            "first_name": "Гопнічкі",
            "username": "gopnichky_bot",
        }
        self.chats: dict[int, Chat] = {}
        self.users: dict[int, Json] = {}
        self.pending: dict[int, Pending] = {}
        self.open_taps: dict[str, Tap] = {}
        self.webhook: Json = {}
        self.allowed_updates: list[str] = []
        self.profile: Json = {}
        self.calls: deque[Call] = deque(maxlen=REMEMBERED)
        self.faults: list[tuple[str, ApiError]] = []
        """Each fails the next call whose method begins with its string."""
        self.on_update: Callable[[Pending], None] = lambda _: None
        self.on_write: Callable[[Chat, Message], None] = lambda *_: None
        self.on_answer: Callable[[Tap], None] = lambda _: None
        self._ids = itertools.count(1001)

    def user(self, name: str, user_id: int | None = None) -> Json:
        user_id = user_id or next(self._ids)
        self.users[user_id] = {"id": user_id, "is_bot": False, "first_name": name}
        return self.users[user_id]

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

    def push(self, kind: str, body: Json, *, queue: object) -> Json:
        update = {"update_id": next(self._ids), kind: body}
        if kind in self.allowed_updates or not self.allowed_updates:
            self.deliver(update, queue)
        return update

    def deliver(self, update: Json, queue: object = None) -> None:
        """Also the way to deliver an update a second time."""
        pending = self.pending[update["update_id"]] = Pending(update, queue)
        self.on_update(pending)

    def tap(self, query: Json) -> Tap:
        query = {**query, "id": str(next(self._ids))}
        update = self.push("callback_query", query, queue=("taps", query["from"]["id"]))
        if len(self.open_taps) >= REMEMBERED:
            del self.open_taps[next(iter(self.open_taps))]
        tap = self.open_taps[query["id"]] = Tap(update, self.now())
        return tap
