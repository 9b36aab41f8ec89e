"""What two players' picks were worth, on what each could know before the cards were shown."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.computer import balanced
from core.computer.matrix import solve
from core.computer.reading import read
from core.computer.values import Array
from core.game import ROUNDS, Game, Round


class Pick(NamedTuple):
    merit: float
    """The chance of winning that the pick gained over balanced play: negative for a mistake."""
    better: int
    cost: float
    """The least that `better` would have added to the chance of winning."""
    regret: float
    """What `better` would have added against the card that the rival did lay."""


def chance(game: Game) -> float:
    """The first seat's chance of winning in an open round, if both play their best from here."""
    return solve(_chances(game).tolist())[0]


def judge(game: Game, played: Round) -> list[Pick]:
    """Both seats' picks in the open round."""
    chances = _chances(game)
    places = tuple(game.hand(seat).index(card) for seat, card in enumerate(played.cards))
    tables = chances, 1 - chances.T
    mixes = [np.array(solve(table.tolist())[1]) for table in tables]

    def pick(seat: int) -> Pick:
        # Exploiting a plain habit is unbalanced but no mistake, so the kinder forecast counts.
        rival = read(game, 1 - seat)
        forecasts = [mixes[1 - seat], rival.now] if rival.habitual_card else [mixes[1 - seat]]
        outcomes = np.array(forecasts) @ tables[seat].T
        gains = outcomes - outcomes[:, [places[seat]]]
        sure_gains = gains.min(0)
        # Of cards that are as good as each other, name the one that balanced play lays most.
        better = np.argmax(sure_gains + 1e-4 * mixes[seat])
        merit = -(gains @ mixes[seat]).min()
        met = tables[seat][:, places[1 - seat]]
        regret = float(met[better] - met[places[seat]])
        return Pick(float(merit), game.hand(seat)[better], float(sure_gains[better]), regret)

    return [pick(0), pick(1)]


@lru_cache(maxsize=2 * ROUNDS)  # a review asks for each round twice
def _chances(game: Game) -> Array:
    return np.asarray((1 + balanced.payoffs(game, 0)) / 2)
