"""A handler's context: who is asking, where, and the open transaction."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property
from typing import Any

from telegram import Bot, Chat, Message, Update, User
from telegram.constants import ChatID
from telegram.ext import Application, CallbackContext

from core.seats import Player
from gopnichky_bot.outbox.items import Cleanup, DeferredReply, Screen, Subject
from gopnichky_bot.services import house_rules
from gopnichky_bot.services.refusals import Anonymous, TooLate
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.views.text.names import tidy
from gopnichky_bot.views.text.words import as_html

LATE_SECONDS = 300
SHARED_IDS = {ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT}


class Needs(Flag):
    """What a route asks for, beyond a transaction."""

    NOTHING = 0
    ADMIN = auto()
    """Look up whether the sender is an admin, as `Context.admin`."""
    OWNER = auto()
    """Look up whether the sender is the group's owner, also as `Context.admin`."""
    OWNERS_ID = auto()
    """If the sender is an admin, look up the owner's id, as `Context.owner`."""
    ANY_TOPIC = auto()
    """The command works in every topic of a forum, whatever the house rules say."""
    BOARD = auto()
    """A tap on the board. It works in a blocked chat, and takes its player off the page."""
    OWN_DATA = auto()
    """The route is about a person's own data, so it works in a blocked private chat."""
    NUMBER = auto()
    """A number may be stuck to the command, as in /gra100."""
    PEOPLE = auto()
    """The answer may list people, so first ask Telegram which of them are gone."""
    DUELS_GROUP = auto()
    """A tap in a private chat that commits on the group named in its data. It queues no reply."""
    FRIENDS_GROUP = auto()
    """The same, on the group of the tapper and of the friend whose link is in its data."""


@dataclass(frozen=True)
class Answer:
    """`words` answer a tap privately, or a command in the chat. A `screen` goes to the chat."""

    words: str = ""
    screen: Screen | None = None
    alert: bool = False
    in_place: bool = False
    """The screen replaces the message that was tapped."""
    is_a_move: bool = False
    """That replacement is a move in a game, so it is not held to the pace of turned pages."""
    deferred: DeferredReply | None = None
    """A reply that is drawn when it is sent, in place of a `screen`."""
    never_drop: bool = False
    """The reply reports moved chips, so the outbox must not drop it."""
    later: Callable[[], str] | None = None
    """A tap's words, if they are too slow to work out under the lock."""
    afterwards: Callable[[Groups], Awaitable[None]] | None = None
    """Work in other groups, which each need their own lock. It is lost in a crash."""
    url: str | None = None
    """A `t.me` link to this bot, for a tap to open. Some apps ignore it if there are `words`."""

    @property
    def reply(self) -> Screen | None:
        return self.screen or (Screen(as_html(self.words)) if self.words else None)


class Context(CallbackContext[Bot, Any, Any, Any]):
    def __init__(
        self,
        application: Application[Bot, Any, Any, Any, Any, Any],
        update: Update,
        tx: Transaction,
        new_key: Callable[[], str],
        admin: bool | None,
        needs: Needs,
        owner: int | None,
    ) -> None:
        super().__init__(application)
        self._update = update
        self.tx = tx
        self.new_key = new_key
        self.needs = needs
        self.admin = admin
        """Whether the sender is an admin or, under `Needs.OWNER`, the owner.
        None if this was not looked up, or Telegram did not say."""
        self.owner = owner
        """The id of the group's owner, 0 for nobody, or None if Telegram did not say."""
        self.tap = update.callback_query
        message = update.effective_message  # `TapReader` makes even an inaccessible one a `Message`
        self.message = message if message and message.is_accessible else None
        """The command, or the message that was tapped, unless that is inaccessible."""

    @cached_property
    def sender(self) -> Player:
        """Whom to answer. Not always a person: see `player`."""
        user = self._update.effective_user
        return player_of(user) if user else Player(0, tidy(""))

    @property
    def player(self) -> Player:
        if not self.tap and not (self.message and is_from_a_person(self.message)):
            raise Anonymous
        return self.sender

    @property
    def chat(self) -> Chat:
        assert self._update.effective_chat
        return self._update.effective_chat

    @property
    def text(self) -> str:
        """The command, less any mention of the bot in its arguments."""
        message = self.message
        typed = (message.text or message.caption or "") if message else ""
        return re.sub(rf"(?i)\s@{self.bot.username}\b", "", typed)

    @cached_property
    def data(self) -> dict[str, Any]:
        """The named parts of a button's data."""
        return self.match.groupdict() if self.match else {}

    @property
    def thread(self) -> int | None:
        # Reply threads have an id too, but only a topic's can be written to.
        message = self.message
        return message.message_thread_id if message and message.is_topic_message else None

    @property
    def root(self) -> int | None:
        """A message to reply to, so as to stay in what is, or may be, a post's comments."""
        message = self.message
        if not message or message.is_topic_message or not message.message_thread_id:
            return None
        replied = message.reply_to_message
        if replied and replied.id == message.message_thread_id:
            return replied.id if replied.is_automatic_forward else None
        # Deeper in a thread there is no telling what began it, and its author wants no pings.
        return replied.id if self.tap and replied else message.id

    @property
    def replied(self) -> Message | None:
        """The message that the command replies to."""
        replied = self.message and self.message.reply_to_message
        # A message that replies to nobody "replies" to its topic's opening, or to its post.
        if not replied or replied.id == self.thread:
            return None
        return None if replied.forum_topic_created or replied.is_automatic_forward else replied

    @property
    def message_id(self) -> int | None:
        """The message's id, or None if it is in the chat that the group was before its upgrade."""
        return self.message.id if self.message and self.chat.id == self.tx.chat_id else None

    @property
    def buttons(self) -> list[str]:
        """The data of the tapped message's buttons. Unlike a tap's data, it cannot be forged."""
        if markup := self.message and self.message.reply_markup:
            return [str(button.callback_data) for row in markup.inline_keyboard for button in row]
        rows: Any = self.tap.api_kwargs.get("keyboard", ()) if self.tap else ()
        return [button.get("callback_data", "") for row in rows for button in row]

    def defer(
        self, subject: Subject, number: int | None = None, other: Player | None = None
    ) -> DeferredReply:
        return DeferredReply(self.sender, subject, number, other)

    def delete_tapped(self) -> None:
        """Delete the tapped message, for a choice whose receipt is a new message.

        No second tap can then write over the receipt.
        """
        if self.tap and self.tap.data in self.buttons and self.message_id:
            self.tx.outbox.post(Cleanup(delete=True), self.tx.now, message=self.message_id)

    def require_topic(self) -> None:
        if self.chat.is_forum:
            house_rules.require_topic(self.tx, self.thread)

    def require_fresh(self) -> None:
        if self.message and self.tx.now - self.message.date.timestamp() > LATE_SECONDS:
            raise TooLate


def player_of(user: User) -> Player:
    return Player(user.id, tidy(user.first_name))


def is_deleted(user: User) -> bool:
    """A deleted account is assumed to have an empty first name. Telegram does not promise it."""
    return not user.first_name


def author_of(message: Message | None) -> Player | None:
    """The person who wrote the message, or None if no person did."""
    user = message.from_user if message and is_from_a_person(message) else None
    return player_of(user) if user else None


def is_from_a_person(message: Message) -> bool:
    user = message.from_user
    return bool(user and not (message.sender_chat or user.is_bot or user.id in SHARED_IDS))
