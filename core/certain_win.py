"""An exact solver for the cards that win for certain.

A card wins for certain if, whatever the rival lays and whatever prize comes next, the player again
has such a card or has won outright. A draw is no win.
"""

from collections.abc import Callable
from functools import lru_cache

from core.position import Position, Ranks, sign, without

MOST_CARDS = 6

_Hands = tuple[Ranks, Ranks]
_Meeting = tuple[int, _Hands]
"""Who takes a round (1, 0 or -1), and the hands that it leaves."""


@lru_cache(maxsize=256)
def winning_cards(position: Position) -> Ranks:
    """The cards that win for certain. Hands above `MOST_CARDS` are not searched, and have none."""
    if len(position.mine) > MOST_CARDS:
        return ()
    return tuple(filter(certain_win_test(position), position.mine))


def certain_win_test(position: Position) -> Callable[[int], bool]:
    """A function that says whether a card wins for certain. Its calls share what they learn."""
    # A bigger lead never hurts, so two leads sum up all that is known of a position: the biggest
    # that is not enough, and the smallest that is.
    bounds: dict[tuple[_Hands, int, Ranks], list[int]] = {}

    def wins(row: list[_Meeting], carried: int, prize: int, later: Ranks, lead: int) -> bool:
        stake = carried + prize
        kept = 0 if carried and position.second_tie_burns else stake
        return all(
            is_won(hands, 0 if taker else kept, later, lead + taker * stake) for taker, hands in row
        )

    def is_won(hands: _Hands, carried: int, prizes: Ranks, lead: int) -> bool:
        left = carried + sum(prizes) if prizes else 0
        if lead > left or lead <= -left:
            return lead > 0
        known = bounds.setdefault((hands, carried, prizes), [-left, left + 1])
        if known[0] < lead < known[1]:
            rows = _meetings(hands)[::-1]
            turns = ((prize, without(prizes, prize)) for prize in reversed(prizes))
            won = all(any(wins(row, carried, *turn, lead) for row in rows) for turn in turns)
            known[won] = lead
        return lead >= known[1]

    now = position.carried, position.prize, position.later, position.lead
    rows = dict(zip(position.mine, _meetings((position.mine, position.theirs)), strict=True))
    return lambda card: wins(rows[card], *now)


@lru_cache(maxsize=2048)
def _meetings(hands: _Hands) -> list[list[_Meeting]]:
    """For each of the player's cards, the different ways that the round can go, lost ones first."""
    mine, theirs = hands

    def meeting(card: int, reply: int) -> _Meeting:
        return sign(card - reply), _renumbered(without(mine, card), without(theirs, reply))

    return [sorted({meeting(card, reply) for reply in theirs}) for card in mine]


def _renumbered(mine: Ranks, theirs: Ranks) -> _Hands:
    """Only the cards' order matters, so hands that are alike in that are solved once."""
    order = sorted({*mine, *theirs})
    return tuple(map(order.index, mine)), tuple(map(order.index, theirs))
