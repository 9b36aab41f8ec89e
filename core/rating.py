"""A player's strength in «Стратегія», by openskill's Plackett–Luce model."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import lcm
from statistics import fmean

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
        """The number that players see, starting at 1 000.

        It ignores `sigma`, so that a win never lowers it and a loss never raises it.
        """
        return round(1000 + _SCALE * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def rated(before: Sequence[Rating], scores: Sequence[int]) -> list[Rating]:
    """The players' ratings after a game. Only the order of the scores matters.

    The model's own handling of ties rates a shared first place like a third place. So tied players
    take each of their places in turn instead, and the outcomes are averaged.
    """
    turns = lcm(*map(scores.count, scores))
    outcomes = [_by_the_model(before, _places(scores, turn)) for turn in range(turns)]
    after = []
    for old, score, new in zip(before, scores, zip(*outcomes, strict=True), strict=True):
        mu, sigma = (round(fmean(values), 4) for values in zip(*new, strict=True))
        if score == max(scores):
            mu = max(mu, old.mu)
        after.append(Rating(mu, sigma, old.games + 1))
    return after


def rated_before_format_3(before: Sequence[Rating], scores: Sequence[int]) -> list[Rating]:
    """Rate a game stored before format 3 with the model's own ties, so a recount moves nothing."""
    after = _by_the_model(before, [sum(other > own for other in scores) for own in scores])
    return [Rating(*new, old.games + 1) for old, new in zip(before, after, strict=True)]


def _places(scores: Sequence[int], turn: int) -> list[int]:
    """Each seat's place, from 0. Tied seats rotate through their places as `turn` grows."""
    return [
        sum(other > own for other in scores) + (scores[:seat].count(own) + turn) % scores.count(own)
        for seat, own in enumerate(scores)
    ]


def _by_the_model(before: Sequence[Rating], places: list[int]) -> list[tuple[float, float]]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    # Rounded, so that a recount on another machine agrees to the last digit.
    return [
        (round(new.mu, 4), round(new.sigma, 4)) for [new] in _MODEL.rate(teams, ranks=[*places])
    ]
