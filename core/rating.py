"""A player's strength in «Стратегія», by openskill's Plackett–Luce model."""

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 5
LISTED_DAYS = 30
# Cards are mostly luck: with the default beta, one last place undid three wins.
_MODEL = PlackettLuce(beta=12.5)
_SCALE = 10  # with that beta, a gap means about what it does in Elo


@dataclass(frozen=True)
class Rating:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def shown(self) -> int:
        """From 1 000. The doubt is left out, so that a win never lowers it nor a loss raises it."""
        return round(1000 + _SCALE * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def rated(before: Sequence[Rating], scores: Sequence[int]) -> list[Rating]:
    """After a game. Only the order of the scores matters."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    after = _MODEL.rate(teams, ranks=[sum(other > own for other in scores) for own in scores])
    # Rounded, so that a recount on another machine agrees to the last digit.
    return [
        Rating(round(new.mu, 4), round(new.sigma, 4), old.games + 1)
        for old, [new] in zip(before, after, strict=True)
    ]
