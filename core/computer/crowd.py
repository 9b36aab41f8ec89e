"""A round at a table of three or more: a best reply to the forecast of every rival."""

import math

from core.computer.plan import points_after, shares
from core.computer.reading import Odds, read
from core.game import Game

WHIM = 0.8
"""A card worth this many points less is laid e times less often.

Without it, computers at one table would lay the same cards and tie round after round.
"""


def odds(game: Game, seat: int) -> Odds:
    hand, stake = game.hand(seat), game.points(game.at_stake)
    rivals = {other: read(game, other) for other in range(game.players) if other != seat}
    contending = [(r.hand, r.now) for other, r in rivals.items() if other in game.contenders]
    later = points_after(game, hand, list(rivals.values()))
    points = [stake * now + rest for now, rest in zip(shares(hand, contending), later, strict=True)]
    best = max(points)
    return [math.exp((expected - best) / WHIM) for expected in points]
