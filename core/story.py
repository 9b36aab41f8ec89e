"""What a finished game will be remembered for."""

from dataclasses import dataclass
from enum import Enum, auto

from core.game import Game

_FAR_BEHIND = 15
_BIG_HAUL = 20
_FAR_AHEAD = 35


class Plot(Enum):
    LAST_ROUND = auto()
    COMEBACK = auto()
    BIG_TIE = auto()
    ROUT = auto()
    SHARED = auto()
    LEAD = auto()


@dataclass(frozen=True)
class Story:
    plot: Plot
    seat: int
    points: int
    """The margin, the gap that was closed, the tie's prizes, or each winner's score."""
    round_number: int
    """The round that settled the big tie, or else the one in which the winner led for good."""


def story_of(game: Game) -> Story:
    winner, *other_winners = game.leaders
    leads = game.leads(winner)
    ahead_from = 1 + max((n for n, lead in enumerate(leads, 1) if lead <= 0), default=0)
    ties = [
        Story(Plot.BIG_TIE, played.taker, game.points(haul), number)
        for number, (played, haul) in enumerate(zip(game.rounds, game.hauls, strict=True), 1)
        if played.taker in game.leaders and len(haul) > 1 and game.points(haul) >= _BIG_HAUL
    ]
    if other_winners:
        return Story(Plot.SHARED, winner, game.scores[winner], len(leads))
    if ahead_from == len(leads):
        return Story(Plot.LAST_ROUND, winner, leads[-1], ahead_from)
    if min(leads) <= -_FAR_BEHIND:
        return Story(Plot.COMEBACK, winner, -min(leads), ahead_from)
    if leads[-1] >= _FAR_AHEAD:
        return Story(Plot.ROUT, winner, leads[-1], ahead_from)
    usual = Story(Plot.LEAD, winner, leads[-1], ahead_from)
    return max(ties, key=lambda tie: tie.points, default=usual)
