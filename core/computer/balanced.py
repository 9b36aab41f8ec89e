"""Two-player play that no rival can take advantage of, as far as the fitted values can tell."""

import numpy as np

from core.computer import endgame, values
from core.computer.values import Array, Nets
from core.game import Game
from core.position import Position

EXACT_CARDS = 4


def payoffs(game: Game, seat: int, nets: Nets | None = None) -> Array:
    """What the game is worth to `seat` after each of its cards (rows) meets each of the rival's."""
    now = Position.of(game, seat)
    if len(now.mine) <= EXACT_CARDS:
        return np.array(endgame.payoffs(now), float)
    parts = now.mine, now.theirs, now.stake, now.kept_by_a_tie, now.later, now.lead
    return values.after(*map(np.array, parts)).values(nets or values.shipped()).astype(float)
