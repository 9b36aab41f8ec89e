"""A round between two players, as a matrix game tilted towards the forecast of the rival."""

import math
from itertools import pairwise

import numpy as np

from core.certain_win import winning_cards
from core.computer import balanced
from core.computer.matrix import solve
from core.computer.plan import points_after
from core.computer.reading import Odds, read
from core.game import Game
from core.position import Position, Ranks, sign

EDGE = 1.7
"""How many times more good play gets from a stronger hand than laying at random would."""
SLOPE = 0.3
"""How far a card's weight follows the prize of the same place, rather than the average prize."""
SWING = 0.9
"""The scale of the luck still to come, as a multiple of the prizes' root sum of squares."""
GREED = 0.002
"""What a point is worth beside a win. It keeps up good play in a game already won or lost."""
MOST_TRUST = 0.8
"""The cap on trust in a forecast. A pure best reply is predictable, and a rival may exploit it."""


def odds(game: Game, seat: int) -> Odds:
    position, rival = Position.of(game, seat), read(game, 1 - seat)
    mine, stake, prizes, lead = position.mine, position.stake, position.later, position.lead
    swing = SWING * math.hypot(*prizes)
    forecast, edges = np.array(rival.now), np.array(_edges(mine, rival.hand, prizes))
    margins = lead + stake * np.sign(np.subtract.outer(mine, rival.hand)) + edges
    safe = balanced.payoffs(game, seat) + GREED * margins

    # The plan knows the average edge better; `edges` knows how it varies with the rival's card.
    bonus = 2 * np.array(points_after(game, mine, [rival])) - sum(prizes) - edges @ forecast
    hoped = margins + bonus[:, None]
    reply = (np.tanh(hoped / swing) + GREED * hoped) @ forecast

    # The rival follows the forecast with chance `trust`, and otherwise finds the best answer.
    # The reading's trust is squared: leaning on an uncertain forecast costs more than it gains.
    trust = MOST_TRUST * rival.trust**2
    payoffs = trust * reply[:, None] + (1 - trust) * safe
    if winning := winning_cards(position):  # no forecast is worth risking a certain win for
        payoffs[~np.isin(mine, winning)] = payoffs.min() - 1
    return solve(payoffs.tolist())[1]


def _edges(mine: Ranks, theirs: Ranks, prizes: Ranks) -> list[list[float]]:
    """For each pair of cards laid, the margin that the remaining hands promise on `prizes`.

    Every card meets every rival card, and high cards meet over dear prizes.
    """
    mean = sum(prizes) / len(prizes)
    # A hand has one card more than there are prizes, so each card stands between two of them.
    ladder = [(low + high) / 2 for low, high in pairwise((prizes[0], *prizes, prizes[-1]))]
    weights = [EDGE * (mean + SLOPE * (step - mean)) / len(prizes) / 2 for step in ladder]
    meetings = [
        [sign(card - other) * (own + weight) for other, weight in zip(theirs, weights, strict=True)]
        for card, own in zip(mine, weights, strict=True)
    ]
    rows, columns = list(map(sum, meetings)), list(map(sum, zip(*meetings, strict=True)))
    total = sum(rows)
    return [
        [total - row - column + both for column, both in zip(columns, line, strict=True)]
        for row, line in zip(rows, meetings, strict=True)
    ]
