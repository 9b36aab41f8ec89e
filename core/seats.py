"""Who sits at a table, and on what terms."""

from dataclasses import dataclass
from enum import StrEnum

from core.cards import AceWorth
from core.ladder import Rung

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
MISSES_UNTIL_AWAY = 2


class Mode(StrEnum):
    BLIND = "blind"
    STRATEGY = "strategy"


@dataclass(frozen=True)
class Terms:
    stake: int
    mode: Mode = Mode.BLIND
    ace: AceWorth = 1
    places: int = MOST_PLAYERS
    games: int = 1
    """More than one game makes a tournament, which is played for a single stake."""
    unhurried: bool = False
    """A duel that is played off the group's table, with nobody ever played for."""

    @property
    def duel(self) -> bool:
        return self.places == FEWEST_PLAYERS

    @property
    def tournament(self) -> bool:
        return self.games > 1


@dataclass(frozen=True)
class Player:
    id: int
    name: str

    @property
    def erased(self) -> bool:
        """Whether this is a stand-in for an erased person, kept so that history stays whole."""
        return self.id < 0


@dataclass(frozen=True)
class Seat:
    player: Player | None
    """None for the computer."""
    entry: int
    """A serial number that is never reused at a table, since people join, leave and join again."""
    word: str = ""
    missed: int = 0
    """Turns missed in a row."""
    rung: Rung | None = None
    """A computer's strength. A computer stored by the first release has none, and is strongest."""

    @property
    def away(self) -> bool:
        return self.missed >= MISSES_UNTIL_AWAY
