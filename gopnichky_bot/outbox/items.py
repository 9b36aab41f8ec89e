"""What can wait in a group's outbox."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Discriminator

from core.ending import Ending
from core.invitation import Invitation
from core.seats import Player
from core.table import Table
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.outbox.news import Crowning, Report

# In lines of text. A phone's chat holds 25, and a board's last lines and buttons need 8 of them.
BURIED = 17
SHORTEST = 3  # a message of one line
MOST_UNCONFIRMED_SENDS = 2
SUPERGROUPS_BELOW = -(10**12)  # their chat ids count down from here


@dataclass(frozen=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: Literal["primary", "success", "danger"] | None = None
    web_app: str | None = None
    """The address of a Mini App. In private chats only."""


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class Chart:
    balances: tuple[int, ...]
    first_day: date
    last_day: date


@dataclass(frozen=True)
class Screen:
    """A whole message, in Telegram's HTML."""

    text: str
    keyboard: Keyboard = ()
    chart: Chart | None = None


@dataclass(frozen=True)
class Reply:
    """A reply whose text is fixed when it is queued, because it cannot go stale."""

    screen: Screen
    asker: Player
    kind: Literal["reply"] = "reply"


class Subject(StrEnum):
    BALANCE = "balance"
    HOLDINGS = "holdings"
    TOP = "top"
    HISTORY = "history"
    STATISTICS = "statistics"
    PROOF = "proof"
    SETTINGS = "settings"
    TABLE = "table"
    SHORTAGE = "shortage"
    BONUS_LIMIT = "bonus limit"
    GIFT_LIMIT = "gift limit"
    RECEIPT = "receipt"
    WEEK = "week"
    RATING = "rating"
    PRIVACY = "privacy"
    EXPORT = "export"
    REVIEW = "review"
    LADDER = "ladder"
    CHECKER = "checker"
    DUELS = "duels"
    STAYING = "staying"
    """Tells a person that playing a game has withdrawn their request to be erased."""


TOP_VIEWS = (Subject.TOP, Subject.WEEK, Subject.RATING)


@dataclass(frozen=True)
class DeferredReply:
    """A reply that is drawn when it is sent, so that it is true when it is read."""

    asker: Player
    subject: Subject
    number: int | None = None
    """A page, a game or an amount."""
    other: Player | None = None
    kind: Literal["deferred reply"] = "deferred reply"
    left: int | None = None
    """For a receipt: the chips that the giver had left just after giving."""
    group_id: int | None = None
    """For a review asked for in private: the group of the duel that it is about."""


@dataclass(frozen=True)
class SlowReply:
    """What a deferred reply about a review becomes: the rest is too slow to do under the lock."""

    table: Table
    asker: Player
    as_file: bool = False
    """Send the replay page with its checker as a file, which needs no public address."""
    elsewhere: str | None = None
    """The title of the group where the game was played, if the review goes to a private chat."""
    group_id: int = 0
    """The group where the game was played. Set only in the copy that is being sent."""
    kind: Literal["slow reply"] = "slow reply"


@dataclass(frozen=True)
class FinalEdit:
    """The last edit of a lobby or a board."""

    table: Table
    ending: Ending
    kind: Literal["final edit"] = "final edit"


@dataclass(frozen=True)
class Notice:
    """An invitation's message. Once written, it waits in the outbox to say that it has expired."""

    invitation: Invitation
    kind: Literal["notice"] = "notice"


@dataclass(frozen=True)
class DuelNotice:
    """An unhurried duel's message in its group."""

    table: Table
    calling: Player | None = None
    """Someone whose turn it is, and to whom the bot cannot write in private."""
    kind: Literal["duel notice"] = "duel notice"


class Telling(StrEnum):
    """How a duel's newest state reaches a player's private chat. The values are stored."""

    REDRAW = "redraw"
    """Edit the duel's message."""
    SHOW = "show"
    """Send the duel's message anew, in silence."""
    TURN = "turn"
    REMINDER = "reminder"

    @property
    def calls(self) -> bool:
        return self in (Telling.TURN, Telling.REMINDER)


@dataclass(frozen=True)
class DuelMessage:
    """An unhurried duel's message in a private chat. It is drawn when it is sent."""

    duel: TableRef
    telling: Telling
    screen: Screen | None = None
    """Set only in the copy that is being sent."""
    kind: Literal["duel message"] = "duel message"


@dataclass(frozen=True)
class Result:
    table: Table
    kind: Literal["result"] = "result"
    queue: tuple[Player, ...] = ()
    report: Report | None = None
    offered: Invitation | None = None
    """After a game with only bots: its player's invitation, which the result would hide."""


@dataclass(frozen=True)
class Cleanup:
    """Delete a board that has been posted again, or just take its buttons off."""

    delete: bool
    kind: Literal["cleanup"] = "cleanup"


Body = Annotated[
    Reply
    | DeferredReply
    | SlowReply
    | FinalEdit
    | Notice
    | DuelNotice
    | DuelMessage
    | Result
    | Cleanup,
    Discriminator("kind"),
]


@dataclass(kw_only=True, eq=False)
class OutboxItem:
    id: int
    due: float | None
    """The earliest time to write the item; None when there is nothing new to write."""
    thread: int | None = None
    message: int | None = None
    """The message to edit; None to send a new one."""
    to_general: bool = False
    """Send the item to General, as its topic is closed or gone."""
    failures: int = 0
    retry_at: float = 0
    unconfirmed_sends: int = 0
    """How many times the item has been sent with no word on whether it arrived."""
    root: int | None = None
    """A message to reply to, so as to show in its thread, such as a post's comments."""
    crowning: Crowning | None = None
    """A crowning to announce at the top of the message. A lobby keeps it through every edit."""
    unlinked: bool = False
    """Telegram has refused one of the item's links, so it is sent without any."""

    @property
    def topic(self) -> int | None:
        """The topic that the item really goes to. None is General."""
        return None if self.to_general else self.thread


@dataclass(kw_only=True, eq=False)
class QueuedMessage(OutboxItem):
    body: Body
    reply_to: int | None = None
    picture: bool = False
    never_drop: bool = False
    """Set for a message that must arrive, such as a report of moved chips."""
    low_priority: bool = False
    """The asker is flooding, so this reply gets only the writes that the game leaves over."""
    is_a_move: bool = False
    """The reply edits a puzzle's message."""
    in_former_chat: bool = False
    """The message to edit is in the chat that the group was before its upgrade."""

    @property
    def asker(self) -> Player | None:
        """Who the reply is for. None if the message is not a reply."""
        return self.body.asker if isinstance(self.body, Reply | DeferredReply | SlowReply) else None


@dataclass(kw_only=True, eq=False)
class Board(OutboxItem):
    """The live table's message. It has no text of its own: it is drawn from the newest state."""

    stage: int
    """0 in the lobby, then the number of the open round."""
    version: int = 0
    shown: bool = False
    """Whether the chat shows this stage."""
    read_at: float = 0
    """When the last reveal will have been up for long enough."""
    repost: bool = False
    below: int = 0
    """The height of the bot's own messages under the board."""
    heard: int = 0
    """The height of everyone else's messages under the board, as far as is known."""
    moved_in: int = 0
    """The last round in which the board moved to the bottom of the chat."""
    stays_in: int | None = None
    """A stage in which the board is not to move, however deep it is buried."""
    awaiting: bool = False
    """The round waits for someone who plays in the chat."""
    guess_at: float | None = None
    """If the bot cannot hear talk: when a player's silence will suggest a buried board."""
    guessing: bool = False
    no_guesses: bool = False
    """A guess has shown that nobody was talking, or new messages go unconfirmed."""
    stuck: bool = False
    warned: list[int] = field(default_factory=list)
    """The seats that have missed a turn in this game."""
    calling: list[int] = field(default_factory=list)
    """The seats whose first missed turn was in the last round."""
    throttled: bool = False
    """Everyone at the table is on the page, so the board is edited only now and then."""
    written_at: float = 0

    @property
    def buried(self) -> bool:
        return self.below + self.heard >= BURIED

    @property
    def moving(self) -> bool:
        """Whether the board's next write goes to the bottom of the chat, in a new message."""
        if not self.shown:  # a mention notifies only in a new message
            calls = bool(self.calling) and self.moved_in != self.stage
            return self._may_move and (self.buried or calls)
        return self._may_move and self._is_needed and (self.buried or self.guessing)

    @property
    def move_at(self) -> float | None:
        """When the board is to move to the bottom of the chat, though nothing on it has changed."""
        if not (self._may_move and self._is_needed and self.shown):
            return None
        if self.buried:
            return self.written_at
        return None if self.no_guesses else self.guess_at

    @property
    def _is_needed(self) -> bool:
        return self.awaiting or not self.stage

    @property
    def _may_move(self) -> bool:
        must_stay = self.throttled or self.stuck or self.stays_in == self.stage
        return bool(self.message) and not must_stay

    @property
    def unconfirmed(self) -> bool:
        """Whether Telegram answered none of the board's sends.

        The board is probably in the chat, even twice, but only a tap on it can show where.
        """
        return self.message is None and self.unconfirmed_sends >= MOST_UNCONFIRMED_SENDS

    def stay(self) -> None:
        """Stop trying to move the board."""
        self.repost = False
        self.stuck = True
