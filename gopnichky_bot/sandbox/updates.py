"""The part of Telegram that a chat needs: its users, and updates on their way to the bot."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from gopnichky_bot.sandbox.errors import Json
from gopnichky_bot.sandbox.limits import Limits
from gopnichky_bot.sandbox.messages import Tap

REMEMBERED = 5000


@dataclass(frozen=True)
class Pending:
    update: Json
    queue: object
    """A webhook gets one queue's updates in order: a chat's messages, or one user's taps."""


class Updates(ABC):
    def __init__(self, now: Callable[[], float], limits: Limits | None = None) -> None:
        self.now = now
        self.limits = limits or Limits()
        self.bot: Json = {
            "id": 7000000001,
            "is_bot": True,
            "first_name": "Гопнічкі",
            "username": "gopnichky_bot",
        }
        self.users: dict[int, Json] = {}
        self.pending: dict[int, Pending] = {}
        self.open_taps: dict[str, Tap] = {}
        self.allowed_updates: list[str] = []
        self.on_update: Callable[[Pending], None] = lambda _: None
        self._ids = itertools.count(1001)

    @abstractmethod
    def renumber(self, old_id: int, new_id: int) -> None:
        """A group has become a supergroup."""

    def user(self, name: str, user_id: int | None = None) -> Json:
        user_id = user_id or next(self._ids)
        self.users[user_id] = {"id": user_id, "is_bot": False, "first_name": name}
        return self.users[user_id]

    def push(self, kind: str, body: Json, *, queue: object) -> Json:
        update = {"update_id": next(self._ids), kind: body}
        if kind in self.allowed_updates or not self.allowed_updates:
            self.deliver(update, queue)
        return update

    def deliver(self, update: Json, queue: object = None) -> None:
        """Queue an update for the bot. Call it again to deliver the update a second time."""
        pending = self.pending[update["update_id"]] = Pending(update, queue)
        self.on_update(pending)

    def tap(self, query: Json) -> Tap:
        query = {**query, "id": str(next(self._ids))}
        update = self.push("callback_query", query, queue=("taps", query["from"]["id"]))
        if len(self.open_taps) >= REMEMBERED:
            del self.open_taps[next(iter(self.open_taps))]
        tap = self.open_taps[query["id"]] = Tap(update, self.now())
        return tap
