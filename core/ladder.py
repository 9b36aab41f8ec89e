"""The ladder of opponents, and how a person climbs it."""

from dataclasses import dataclass
from enum import IntEnum

WINS_TO_CLIMB = 2


class Rung(IntEnum):
    """A computer opponent's strength, listed weakest first."""

    SPENDER = 1
    PRICER = 2
    COUNTER = 3
    READER = 4


MIDDLING = Rung.PRICER


@dataclass(frozen=True)
class Climb:
    rung: Rung = Rung.SPENDER
    """The highest rung that the person has opened."""
    wins: int = 0
    """Wins in a row against that rung or a higher one."""

    def after(self, opponent: Rung, *, won: bool, aided: bool) -> "Climb":
        """An aided win does not count. An aided loss does, or a hint would save a streak."""
        if opponent < self.rung or (won and aided):
            return self
        wins = self.wins + 1 if won else 0
        if wins >= WINS_TO_CLIMB and self.rung < max(Rung):
            return Climb(Rung(self.rung + 1))
        return Climb(self.rung, wins)
