"""What two players' picks were worth, on what each could know before the cards were shown."""

from typing import NamedTuple

import numpy as np

from core.computer import balanced
from core.computer.matrix import solve
from core.computer.reading import read
from core.computer.values import Array
from core.game import Game, Round


class Pick(NamedTuple):
    merit: float
    """The chance of winning that it gained over balanced play: negative for a mistake."""
    better: int
    """The card that balanced play lays most often."""


def judge(game: Game, played: Round) -> tuple[float, list[Pick]]:
    """The first seat's chance of winning once `played` is revealed, and both seats' picks."""
    chances = (1 + balanced.payoffs(game, 0)) / 2
    places = tuple(game.hand(seat).index(card) for seat, card in enumerate(played.cards))
    tables = chances, 1 - chances.T
    mixes = [np.array(solve(table.tolist())[1]) for table in tables]

    def pick(seat: int) -> Pick:
        def merit(against: Array) -> float:
            outcomes = tables[seat] @ against
            return float(outcomes[places[seat]] - mixes[seat] @ outcomes)

        # Going after a plain habit is unbalanced, yet no mistake.
        rival = read(game, 1 - seat)
        rivals = [mixes[1 - seat], *([np.array(rival.now)] if rival.habitual_card else [])]
        return Pick(max(map(merit, rivals)), game.hand(seat)[mixes[seat].argmax()])

    return float(chances[places]), [pick(0), pick(1)]
