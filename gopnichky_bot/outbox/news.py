"""What the standings add to a message that was going out anyway."""

from dataclasses import dataclass, field
from enum import StrEnum

from core.ladder import Climb
from core.seats import Player


@dataclass(frozen=True)
class Crowning:
    week: int
    champions: tuple[Player, ...]
    points: int


class Topic(StrEnum):
    """The kinds of news, the most newsworthy first."""

    RECORD = "record"
    LEADER = "leader"
    BADGE = "badge"
    STREAK = "streak"


@dataclass(frozen=True)
class News:
    topic: Topic
    seat: int = 0
    number: int = 0
    badges: tuple[str, ...] = ()


@dataclass(frozen=True)
class RatingChange:
    before: int
    after: int
    provisional: bool


@dataclass(frozen=True)
class Report:
    """What one game, or a whole tournament, changed in the standings."""

    ratings: dict[int, RatingChange] = field(default_factory=dict)
    """The changes of rating, by seat."""
    rivalry: tuple[int, int] | None = None
    """The head-to-head score of a table's only two people, in seat order."""
    news: tuple[News, ...] = ()
    climb: tuple[Climb, Climb] | None = None
    """In a private chat: the person's place on the ladder, before and after."""
