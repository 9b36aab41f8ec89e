"""The computer player. See docs/computer.md."""

import random

from core.computer import crowd, duel, rungs
from core.game import Game
from core.ladder import Rung

_WEAKER = {Rung.SPENDER: rungs.spender, Rung.PRICER: rungs.pricer, Rung.COUNTER: rungs.counter}


def choose(game: Game, seat: int, seed: int) -> int:
    """The card that `seat` lays. The same arguments always give the same card."""
    hand = game.hand(seat)
    if not game.prizes_left:
        return hand[-1]
    odds = duel.odds(game, seat) if game.players == 2 else crowd.odds(game, seat)
    return random.Random(seed).choices(hand, odds)[0]


def choose_at(rung: Rung, game: Game, seat: int, seed: int) -> int:
    """The card that the opponent on `rung` lays. The top rung is `choose`."""
    if rung == Rung.READER or not game.prizes_left:
        return choose(game, seat, seed)
    return _WEAKER[rung](game, seat, random.Random(seed))
