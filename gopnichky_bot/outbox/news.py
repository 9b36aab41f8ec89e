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
    """The most newsworthy first."""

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
    """On a game, or on all of a tournament's."""

    ratings: dict[int, RatingChange] = field(default_factory=dict)
    """By seat."""
    rivalry: tuple[int, int] | None = None
    """Between a table's only two people, in seat order."""
    news: tuple[News, ...] = ()
    climb: tuple[Climb, Climb] | None = None
    """In private: before and after."""
