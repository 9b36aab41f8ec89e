"""A certain win, searched for straight from its definition, with none of the solver's code."""

from functools import cache


def winning_cards(mine, theirs, carried, prize, later, lead, second_tie_burns=True):
    @cache
    def wins(card, mine, theirs, carried, prize, later, lead):
        for reply in theirs:
            stake, ahead, kept = carried + prize, lead, 0
            if card != reply:
                ahead += stake if card > reply else -stake
            elif not (carried and second_tie_burns):
                kept = stake
            hand, rest = mine - {card}, theirs - {reply}
            if not later and ahead <= 0:
                return False
            for turned in later:
                state = hand, rest, kept, turned, later - {turned}, ahead
                if not any(wins(following, *state) for following in hand):
                    return False
        return True

    state = frozenset(mine), frozenset(theirs), carried, prize, frozenset(later), lead
    return tuple(card for card in mine if wins(card, *state))
