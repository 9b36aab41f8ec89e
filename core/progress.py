"""How someone's games against one computer opponent have gone, and whether they are improving."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, variance

from core.computer.judge import judge
from core.game import ROUNDS
from core.ladder import Rung
from core.review import NOTABLE
from core.table import Table

JUDGED_GAMES = 20
FEWEST_COMPARED = 3
_LEAST_CHANGE = 0.3  # mistakes a game
_STANDARD_ERRORS = 1.5


@dataclass(frozen=True)
class Trend:
    """Mistakes a game, in the latest `games` and in as many before them."""

    games: int
    before: float
    lately: float
    is_clear: bool
    """The change is too large to be put down to chance."""


@dataclass(frozen=True)
class Progress:
    counted: int = 0
    """The number of the last table that is counted here."""
    scores: dict[Rung, tuple[int, int]] = field(default_factory=dict)
    """Wins and losses against each opponent."""
    mistakes: tuple[int, ...] = ()
    """The unsound picks in each of the latest unaided games, oldest first."""

    def after(self, table: Table, *, judged: bool) -> "Progress":
        """Count a past table of a private chat. Judging its picks is slow."""
        counted = replace(self, counted=table.number)
        if not (table.is_counted and table.honoured and (rung := table.opponent)):
            return counted
        wins, losses = self.scores.get(rung, (0, 0))
        winners = (1,) if table.resigned else table.dealt.winners
        scores = self.scores | {rung: (wins + (0 in winners), losses + (1 in winners))}
        if not (judged and table.over) or table.aided:
            return replace(counted, scores=scores)
        mistakes = (*self.mistakes, _mistakes_in(table))[-JUDGED_GAMES:]
        return replace(counted, scores=scores, mistakes=mistakes)

    @property
    def trend(self) -> Trend | None:
        if (games := len(self.mistakes) // 2) < FEWEST_COMPARED:
            return None
        before, lately = self.mistakes[-2 * games : -games], self.mistakes[-games:]
        return Trend(games, fmean(before), fmean(lately), _differ(before, lately))


def _mistakes_in(table: Table) -> int:
    game = table.dealt
    rounds = zip(game.positions[: ROUNDS - 1], game.rounds, strict=False)
    return sum(judge(*played)[0].cost >= NOTABLE for played in rounds)


def _differ(one: Sequence[int], other: Sequence[int]) -> bool:
    error = ((variance(one) + variance(other)) / len(one)) ** 0.5
    return bool(abs(fmean(one) - fmean(other)) > max(_LEAST_CHANGE, _STANDARD_ERRORS * error))
