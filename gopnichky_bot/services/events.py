"""What services say has happened. Subscribers act on it, in the same transaction."""

from dataclasses import dataclass

from core.ending import Ending
from core.invitation import Invitation
from core.seats import Player
from core.table import Table
from gopnichky_bot.outbox.news import Report
from gopnichky_bot.state.house_rules import HouseRules


class Event: ...


@dataclass(frozen=True)
class Opened(Event):
    table: Table
    thread: int | None
    root: int | None
    rivals: tuple[Player, ...]
    """In a rematch, the other people of the last table."""
    calls: bool = True
    """Whether the lobby waits for anyone who likes to come, so that people may be called."""


@dataclass(frozen=True)
class Changed(Event):
    """A seat, a word, the terms or a face-down card has changed, within one stage."""

    table: Table
    before: Table


@dataclass(frozen=True)
class Queued(Event):
    table: Table
    player: Player


@dataclass(frozen=True)
class Extended(Event):
    """The lobby or the open round has a later deadline."""

    table: Table


@dataclass(frozen=True)
class Dealt(Event):
    """The cards are dealt, for a lobby's game or for a tournament's next game."""

    table: Table


@dataclass(frozen=True)
class Revealed(Event):
    table: Table
    missed: tuple[int, ...]
    """The seats whose time ran out."""


@dataclass(frozen=True)
class Finished(Event):
    """The last round has been revealed, and the pot paid unless a tournament goes on."""

    table: Table
    rules: HouseRules
    queue: tuple[Player, ...]
    report: Report | None
    """The report on this game, together with the earlier games of its tournament."""


@dataclass(frozen=True)
class Closed(Event):
    """A lobby has ended with no game and its stakes are returned, or a game is cut short."""

    table: Table
    ending: Ending
    report: Report | None = None
    invitation: Invitation | None = None
    """The invitation that the lobby leaves behind, if any."""
    called: tuple[Player, ...] = ()


@dataclass(frozen=True)
class BonusClaimed(Event):
    player: Player
    chips: int


@dataclass(frozen=True)
class GiftMade(Event):
    giver: Player
    receiver: Player
    chips: int
