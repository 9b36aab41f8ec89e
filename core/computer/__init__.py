"""The computer player. See docs/computer.md."""

import random

from core.game import Game


def choose(game: Game, seat: int, seed: int) -> int:
    """The card that `seat` lays. The same arguments always give the same card."""
    aim = game.points(game.at_stake) + random.Random(seed).randint(0, 2)
    return min(game.hand(seat), key=lambda card: abs(card - aim))
