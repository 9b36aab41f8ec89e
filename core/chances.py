"""Each seat's chance of winning, by playing the rest of a game many times over."""

import numpy as np

from core.cards import worth
from core.game import Game

_PLAYOUTS = 2000
_WOBBLE = 3.0
"""How far, in points, a simulated player of «Стратегія» misjudges a prize."""


def simulate(game: Game, blind: bool) -> tuple[float, ...]:
    """Each seat's expected share of the pot, before the open round's prize was turned up."""
    if game.prize is None:
        return tuple((seat in game.leaders) / len(game.leaders) for seat in range(game.players))
    if not game.rounds:
        return (1 / game.players,) * game.players

    rng = np.random.default_rng(len(game.rounds))
    left = sorted(worth(prize, game.ace) for prize in (game.prize, *game.prizes_left))
    prizes = rng.permuted(np.tile(left, (_PLAYOUTS, 1)), axis=1)
    prizes[:, 0] += game.points(game.carried)

    # Every seat sets a card aside for each prize, and leaves it unplayed if it sits that one out.
    piles = np.empty((len(left), game.players, _PLAYOUTS), np.int8)
    for seat in range(game.players):
        hand = np.array(game.hand(seat))
        if blind:
            pile = rng.permuted(np.tile(hand, (_PLAYOUTS, 1)), axis=1)[:, : len(left)]
        else:
            order = rng.normal(prizes, _WOBBLE).argsort()
            pile = np.empty_like(order)
            np.put_along_axis(pile, order, hand[-len(left) :], axis=1)
        piles[:, seat] = pile.T

    scores = np.tile(np.array(game.scores)[:, None], _PLAYOUTS)
    contending = np.isin(range(game.players), game.contenders)[:, None]
    stake = np.zeros(_PLAYOUTS, int)
    tie_burns = np.full(_PLAYOUTS, game.next_tie_burns)
    for prize, cards in zip(prizes.T, piles, strict=True):
        stake += prize
        laid = cards * contending
        leading = laid == laid.max(0)
        taken = leading.sum(0) == 1
        scores += leading * (stake * taken)
        settled = taken | tie_burns
        stake *= ~settled
        contending = leading | settled
        tie_burns = ~settled & game.second_tie_burns
    winning = scores == scores.max(0)
    return tuple((winning / winning.sum(0)).mean(1).tolist())
