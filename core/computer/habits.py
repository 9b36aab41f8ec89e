"""The habits that a rival might have: aim at a cue plus an offset, and play in some manner."""

import math
from bisect import bisect_left, bisect_right
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from core.cards import ACE, KING, worth
from core.errors import WrongStage
from core.game import Game


class Cue(IntEnum):
    PRIZE = 0
    STAKE = 1
    PLACE = 2
    """The card whose place in the hand matches the prize's place among the prizes left."""
    OWN_OFFSET = 3
    RIVAL_OFFSET = 4
    """The prize, plus how far above the last prize the best other card was."""
    RIVAL_CARD = 5
    HIGHEST = 6
    LOWEST = 7


class Manner(IntEnum):
    """The first four manners lay exactly the card aimed at, and differ only once it is spent."""

    NEAREST_DOWN = 0
    NEAREST_UP = 1
    NEXT_UP = 2
    DUMP = 3
    CLOSE = 4
    LOOSE = 5


class Habit(NamedTuple):
    cue: Cue
    offset: int
    manner: Manner


# The prior chance of each offset, cue and manner, before any card is seen.
NEAR = {-1: 0.1, 0: 0.3, 1: 0.3, 2: 0.2, 3: 0.1}
WIDE = {-3: 0.02, -2: 0.04, -1: 0.08, 0: 0.27, 1: 0.3, 2: 0.17, 3: 0.08, 4: 0.03, 5: 0.01}
CUES = {
    Cue.PRIZE: (0.3, WIDE),
    Cue.STAKE: (0.3, WIDE),
    Cue.PLACE: (0.1, NEAR),
    Cue.OWN_OFFSET: (0.05, {0: 1.0}),
    Cue.RIVAL_OFFSET: (0.12, NEAR),
    Cue.RIVAL_CARD: (0.05, NEAR),
    Cue.HIGHEST: (0.04, {0: 1.0}),
    Cue.LOWEST: (0.04, {0: 1.0}),
}
MANNERS = dict(zip(Manner, (0.1, 0.1, 0.1, 0.1, 0.3, 0.3), strict=True))
AIMS = [(cue, offset) for cue, (_, offsets) in CUES.items() for offset in offsets]
HABITS = [Habit(cue, offset, manner) for cue, offset in AIMS for manner in Manner]
PRIORS = [CUES[cue][0] * CUES[cue][1][offset] * MANNERS[manner] for cue, offset, manner in HABITS]

SLIP = 0.04
"""The chance that any habit gives way to a card at random."""
WOBBLE = {Manner.CLOSE: (0.6, 0.08), Manner.LOOSE: (1.3, 0.15)}
"""The scale of the noise around the aim, in ranks, and the chance of dumping the lowest card."""


def cues(game: Game, seat: int, hand: tuple[int, ...]) -> list[int]:
    """The rank that each cue points at in the open round."""
    if game.prize is None:
        raise WrongStage("the game is over")
    points = worth(game.prize, game.ace)
    own_offset, rival_offset, rival_card = 0, 0, points
    if game.rounds:
        last = game.rounds[-1]
        last_points = worth(last.prize, game.ace)
        rival_card = max(card or 0 for other, card in enumerate(last.cards) if other != seat)
        rival_offset = rival_card - last_points
        own_offset = (last.cards[seat] or last_points) - last_points
    dearer = sum(worth(other, game.ace) > points for other in game.prizes_left)
    return [
        game.prize,
        min(game.points(game.at_stake), KING),
        hand[-1 - dearer],
        points + own_offset,
        points + rival_offset,
        rival_card,
        hand[-1],
        hand[0],
    ]


class Hand:
    """How each manner would play one hand."""

    def __init__(self, cards: tuple[int, ...]) -> None:
        self.cards = cards
        # A card is laid when the aim, noise included, lands nearer to it than to its neighbours.
        self._borders = [-math.inf, *((a + b) / 2 for a, b in pairwise(cards)), math.inf]
        self._slip = SLIP / len(cards)

    def chances(self, aim: int, place: int) -> list[float]:
        """For each manner, the chance that it lays the card at `place`."""
        exact = [self._slip + (1 - SLIP) * (pick == place) for pick in self._picks(aim)]
        return exact + [self._wobble(aim, manner, place) for manner in WOBBLE]

    def odds(self, aim: int, manner: Manner) -> list[float]:
        """For each card, the chance that `manner` lays it."""
        if manner in WOBBLE:
            return [self._wobble(aim, manner, place) for place in range(len(self.cards))]
        odds = [self._slip] * len(self.cards)
        odds[self._picks(aim)[manner]] += 1 - SLIP
        return odds

    def _picks(self, aim: int) -> tuple[int, int, int, int]:
        aim = max(aim, ACE)
        above = bisect_left(self.cards, aim) % len(self.cards)
        return (
            bisect_left(self._borders, aim) - 1,
            bisect_right(self._borders, aim) - 1,
            above,
            above if self.cards[above] == aim else 0,
        )

    def _wobble(self, aim: int, manner: Manner, place: int) -> float:
        scale, dump = WOBBLE[manner]
        low, high = self._borders[place] - aim, self._borders[place + 1] - aim
        landed = (math.tanh(high / scale / 2) - math.tanh(low / scale / 2)) / 2
        return self._slip + (1 - SLIP) * ((1 - dump) * landed + dump * (place == 0))
