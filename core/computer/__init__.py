"""The computer player. See docs/computer.md."""

import random

from core.computer import crowd, duel
from core.game import Game


def choose(game: Game, seat: int, seed: int) -> int:
    """The card that `seat` lays. The same arguments always give the same card."""
    hand = game.hand(seat)
    if not game.prizes_left:
        return hand[-1]
    odds = duel.odds(game, seat) if game.players == 2 else crowd.odds(game, seat)
    return random.Random(seed).choices(hand, odds)[0]
