"""A round at a table of three or more: the best chance of first place against the forecasts."""

import math

import numpy as np

from core.cards import RANKS, worth
from core.computer.plan import points_after
from core.computer.reading import Odds, Reading, read
from core.computer.values import Array
from core.game import Game

WHIM = 0.8
"""A card worth this many points less is laid e times less often.

Without this randomness, computers at one table would lay the same cards and tie round after round.
"""
_SPREAD = 0.3
"""A final score's spread around its forecast, as a multiple of the prizes' root sum of squares."""


def odds(game: Game, seat: int) -> Odds:
    hand, stake = game.hand(seat), game.points(game.at_stake)
    others = [other for other in range(game.players) if other != seat]
    rivals = [read(game, other) for other in others]
    prizes = np.array([worth(prize, game.ace) for prize in game.prizes_left])
    spread = 1 + _SPREAD * math.hypot(*prizes)

    # Final scores but for the stake, for each card laid: the rivals share what the plan leaves.
    planned = np.array(points_after(game, hand, rivals))
    claims = prizes @ _takings(np.array([_by_rank(r, r.later) for r in rivals])).sum(-1).T
    left = np.outer(prizes.sum() - planned, claims / claims.sum())
    finals = np.column_stack([planned, left]) + [game.scores[s] for s in (seat, *others)]

    # Who takes the stake, for each card laid. Column 0 of `laid` is sitting the round out.
    laid = np.zeros((len(hand), game.players, 1 + len(RANKS)))
    laid[range(len(hand)), 0, hand] = 1
    for place, (other, rival) in enumerate(zip(others, rivals, strict=True), 1):
        laid[:, place] = _by_rank(rival, [rival.now]) if other in game.contenders else _OUT
    takers = _takings(laid.swapaxes(0, 1), burns=game.next_tie_burns).sum(-1).T
    gains = stake * np.eye(game.players)
    if game.next_tie_burns:  # one more outcome, in which nobody takes it
        takers = np.column_stack([takers, np.maximum(1 - takers.sum(-1), 0)])
        gains = np.vstack([gains, np.zeros(game.players)])
    takers /= takers.sum(-1, keepdims=True)

    strengths = np.exp((finals[:, None] + gains) / spread)
    first, behind = (
        (takers * part / strengths.sum(-1)).sum(-1)
        for part in (strengths[..., 0], strengths[..., 1:].sum(-1))
    )
    # Log odds, on the scale of points, keep up good play in a game nearly won or lost.
    points = spread * np.log(first / behind)
    return list(np.exp((points - points.max()) / WHIM))


_OUT = np.eye(1 + len(RANKS))[0]


def _by_rank(rival: Reading, forecasts: list[Odds]) -> Array:
    chances = np.zeros((len(forecasts), 1 + len(RANKS)))
    chances[:, rival.hand] = forecasts
    return chances


def _takings(laid: Array, *, burns: bool = False) -> Array:
    """Each player's chance of taking the prize with each rank, from their chances of laying it.

    Players are the first axis and ranks the last. A tie counts as half, or as nothing if it
    `burns`. Sitting out takes nothing.
    """
    holds = laid.cumsum(-1) + 1e-9
    beats = holds - laid
    outright, at_least_level = beats.prod(0) / beats, holds.prod(0) / holds
    return np.asarray(laid * (outright if burns else (outright + at_least_level) / 2))
