"""The weaker opponents. Each has a fault that a person can notice and learn to punish."""

import math
import random

from core.cards import worth
from core.computer.habits import Hand, Manner
from core.computer.plan import points_after, shares
from core.computer.reading import Odds, Reading
from core.game import ROUNDS, Game

_HASTE = 5.0
"""Ranks overpaid in the first round. The excess falls to nothing by the last."""
_WOBBLE = 1.5
"""The standard deviation of a card from its aim, in ranks."""
_RANDOM_SHARE = 0.67
"""The chance, as the counter sees it, that a rival lays a card at random."""
_WHIM = 1.0
"""The counter lays a card worth this many points less e times less often."""


def spender(game: Game, seat: int, rng: random.Random) -> int:
    """Wants every prize while the high cards last, and has none left for the late ones."""
    haste = _HASTE * len(game.prizes_left) / (ROUNDS - 1)
    hand, aim = game.hand(seat), game.points(game.at_stake) + haste
    if game.next_tie_burns:  # or two of them would burn prize after prize with their top cards
        aim = min(aim, hand[-1])
    return _near(hand, aim, rng)


def pricer(game: Game, seat: int, rng: random.Random) -> int:
    """Pays about what the new prize is worth: forgets those left by ties, and counts no cards."""
    return _near(game.hand(seat), game.points(game.at_stake[-1:]), rng)


def counter(game: Game, seat: int, rng: random.Random) -> int:
    """Counts cards and plans ahead, but learns nothing of a rival and never looks at the score."""
    hand, stake = game.hand(seat), game.points(game.at_stake)
    rivals = {other: _presumed(game, other) for other in range(game.players) if other != seat}
    contenders = [(r.hand, r.now) for other, r in rivals.items() if other in game.contenders]
    now = shares(hand, contenders, burns=game.next_tie_burns)
    later = points_after(game, hand, list(rivals.values()))
    points = [stake * share + rest for share, rest in zip(now, later, strict=True)]
    return rng.choices(hand, [math.exp((p - max(points)) / _WHIM) for p in points])[0]


def _near(hand: tuple[int, ...], aim: float, rng: random.Random) -> int:
    aim = rng.gauss(aim, _WOBBLE)
    return min(hand, key=lambda card: abs(card - aim))


def _presumed(game: Game, seat: int) -> Reading:
    """The counter's forecast of any rival: that they pay about what a prize is worth."""
    hand = Hand(game.hand(seat))

    def forecast(points: int) -> Odds:
        anything = _RANDOM_SHARE / len(hand.cards)
        return [
            anything + (1 - _RANDOM_SHARE) * chance for chance in hand.odds(points, Manner.LOOSE)
        ]

    later = [forecast(worth(prize, game.ace)) for prize in game.prizes_left]
    return Reading(hand.cards, 1.0, forecast(game.points(game.at_stake)), later)
