"""What the rest of a hand is worth, when each card is saved for the prize that suits it best."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from core.cards import worth
from core.computer.reading import Odds, Reading
from core.game import Game

Gains = Sequence[Sequence[float]]


def shares(
    hand: tuple[int, ...], rivals: Sequence[tuple[tuple[int, ...], Odds]], *, burns: bool = False
) -> list[float]:
    """The share of a prize that each card can expect against these hands.

    A tie counts as half, or as nothing if it `burns`.
    """
    beats, holds = [1.0] * len(hand), [1.0] * len(hand)
    for cards, odds in rivals:
        below = [0.0, *accumulate(odds)]
        for place, card in enumerate(hand):
            beats[place] *= below[bisect_left(cards, card)]
            holds[place] *= below[bisect_right(cards, card)]
    return beats if burns else [(beat + hold) / 2 for beat, hold in zip(beats, holds, strict=True)]


def points_after(game: Game, hand: tuple[int, ...], rivals: Sequence[Reading]) -> list[float]:
    """For each card, the points that the other cards can expect from the face-down prizes."""
    gains = []
    for number, prize in enumerate(game.prizes_left):
        points = worth(prize, game.ace)
        forecasts = [(rival.hand, rival.later[number]) for rival in rivals]
        gains.append([points * share for share in shares(hand, forecasts)])
    return best_without(gains)


def best_without(gains: Gains) -> list[float]:
    """For each card (column), the best total from giving every prize (row) one of the others."""
    owners, prices = _assign(gains)
    owned = {card: gains[owner] for card, owner in enumerate(owners) if owner is not None}
    total = sum(row[card] for card, row in owned.items())
    # A prize that loses its card takes another, and so on until one takes a card left spare.
    losses = [math.inf if card in owned else 0.0 for card in range(len(owners))]
    unsettled = list(range(len(owners)))
    while unsettled:
        other = min(unsettled, key=lambda card: losses[card] - prices[card])
        unsettled.remove(other)
        for card in unsettled:
            if row := owned.get(card):
                losses[card] = min(losses[card], row[card] - row[other] + losses[other])
    return [total - loss for loss in losses]


def _assign(gains: Gains) -> tuple[list[int | None], list[float]]:
    """The Hungarian method: each card's prize, and prices at which no prize prefers another."""
    cards = range(len(gains[0]))
    prices = [0.0] * len(cards)
    owners: list[int | None] = [None] * len(cards)
    for prize, row in enumerate(gains):
        # Dijkstra: the cheapest chain of prizes changing cards that ends on a free card.
        costs = [prices[card] - row[card] for card in cards]
        before: list[int | None] = [None] * len(cards)
        unseen, seen = list(cards), []
        while (owner := owners[card := min(unseen, key=costs.__getitem__)]) is not None:
            unseen.remove(card)
            seen.append(card)
            theirs = gains[owner]
            base = costs[card] + theirs[card] - prices[card]
            for other in unseen:
                if (cost := base + prices[other] - theirs[other]) < costs[other]:
                    costs[other], before[other] = cost, card
        for taken in seen:
            prices[taken] += costs[card] - costs[taken]
        while (previous := before[card]) is not None:
            owners[card], card = owners[previous], previous
        owners[card] = prize
    return owners, prices
