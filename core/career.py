"""What one person's games in one group add up to."""

from dataclasses import dataclass, field, replace

from core.ladder import Climb
from core.rating import Rating


@dataclass(frozen=True)
class Record:
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    draws: int = 0

    def after(self, *, won: bool) -> "Record":
        streak = self.streak + 1 if won else 0
        best_streak = max(self.best_streak, streak)
        return Record(self.games + 1, self.wins + won, streak, best_streak, self.draws)

    def after_a_draw(self) -> "Record":
        return replace(self, games=self.games + 1, draws=self.draws + 1)


@dataclass(frozen=True)
class Career:
    with_people: Record = field(default_factory=Record)
    with_bots: Record = field(default_factory=Record)
    """Games with no other person at the table."""
    net: int = 0
    best_gain: int = 0
    day: int = 0
    """The date of the last game with people, as an ordinal."""
    games_that_day: int = 0
    rating: Rating = field(default_factory=Rating)
    rated_on: int = 0
    badges: tuple[str, ...] = ()
    climb: Climb = field(default_factory=Climb)


@dataclass(frozen=True)
class Rivalry:
    """How often one person finished ahead of another, or behind, in the games that they shared."""

    games: int = 0
    ahead: int = 0
    behind: int = 0

    def after(self, score: int, theirs: int) -> "Rivalry":
        ahead = self.ahead + (score > theirs)
        behind = self.behind + (score < theirs)
        return Rivalry(self.games + 1, ahead, behind)
