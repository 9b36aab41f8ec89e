"""Two-player play that no rival can take advantage of, as far as the fitted values can tell."""

import numpy as np

from core.cards import worth
from core.computer import endgame, values
from core.computer.endgame import Ranks
from core.computer.values import Array, Nets
from core.game import Game

EXACT_CARDS = 4


def points_left(game: Game) -> Ranks:
    return tuple(sorted(worth(prize, game.ace) for prize in game.prizes_left))


def payoffs(game: Game, seat: int, nets: Nets | None = None) -> Array:
    """What the game is worth to `seat` after each of its cards (rows) meets each of the rival's."""
    mine, theirs, prizes = game.hand(seat), game.hand(1 - seat), points_left(game)
    stake, lead = game.points(game.at_stake), game.scores[seat] - game.scores[1 - seat]
    if len(mine) <= EXACT_CARDS:
        return np.array(endgame.payoffs(mine, theirs, stake, prizes, lead), float)
    ends = values.after(*map(np.array, (mine, theirs, stake, prizes, lead)))
    return ends.values(nets or values.shipped()).astype(float)
