"""The computer player. See docs/computer.md."""

import random

from core.computer import crowd, duel, rungs
from core.game import Game
from core.ladder import Rung

_SPREAD = 2  # cards to either side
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
    rng = random.Random(seed)
    hand = game.hand(seat)
    card = _WEAKER[rung](game, seat, rng)
    if game.players == 2:
        return card
    # Vary the card, or computers of one rung would tie round after round while people look on.
    place = hand.index(card)
    return rng.choice(hand[max(0, place - _SPREAD) : place + _SPREAD + 1])
