"""A hint: the strongest opponent's card, and a true reason to lay it."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from core.cards import worth
from core.certain_win import winning_cards
from core.computer import choose
from core.computer.reading import Reading, read
from core.errors import IllegalMove
from core.game import Game
from core.position import Position


class Reason(Enum):
    """A hint gives the first true reason. "Likely" means over 50%, by the rivals' forecasts."""

    LAST_PRIZE = auto()
    """No prize is left to save a card for."""
    CERTAIN_WIN = auto()
    """Between two, the card wins the game whatever the rival does, and some other card does not."""
    SURE = auto()
    """No contender holds a card as high."""
    BEATS_HABIT = auto()
    """The cheapest card above the one that a rival's habit points at, and likely to win."""
    CHEAPEST_LIKELY = auto()
    """The cheapest card that is likely to win."""
    LIKELY = auto()
    """The card is likely to win, though a cheaper one is too."""
    SMALL_PRIZE = auto()
    """A low card, for less than the average prize to come."""
    LOSE_CHEAPLY = auto()
    """A low card for a good prize: a rival will likely spend a higher one."""
    SAVE_HIGH = auto()
    """The highest card is kept, and a bigger prize is still to come."""
    WORTH_A_TRY = auto()
    """The card may well not win, but no bigger prize is to come."""
    BEST_SHOT = auto()
    """The card may well not win, but no card in the hand is higher."""


@dataclass(frozen=True)
class Advice:
    card: int
    reason: Reason


def advise(game: Game, seat: int, seed: int) -> Advice:
    if seat not in game.contenders:
        raise IllegalMove("only a contender has a card to pick")
    card = choose(game, seat, seed)
    return Advice(card, _reason(game, seat, card))


def _reason(game: Game, seat: int, card: int) -> Reason:
    if not game.prizes_left:
        return Reason.LAST_PRIZE
    hand, stake = game.hand(seat), game.points(game.at_stake)
    later = [worth(prize, game.ace) for prize in game.prizes_left]
    rivals = [read(game, other) for other in game.contenders if other != seat]
    likely = [own for own in hand if _beats(own, rivals) > 0.5]
    habit = max(rival.habitual_card or 0 for rival in rivals)
    above_habit = [own for own in hand if own > habit] if habit else []
    low = hand.index(card) < len(hand) / 3
    winning = winning_cards(Position.of(game, seat)) if game.players == 2 else ()
    facts = {
        Reason.CERTAIN_WIN: card in winning and winning != hand,
        Reason.SURE: all(card > rival.hand[-1] for rival in rivals),
        Reason.BEATS_HABIT: card in likely and [card] == above_habit[:1],
        Reason.CHEAPEST_LIKELY: [card] == likely[:1],
        Reason.LIKELY: card in likely,
        Reason.SMALL_PRIZE: low and stake < sum(later) / len(later),
        Reason.LOSE_CHEAPLY: low and _beats(card + 1, rivals) < 0.5,
        Reason.SAVE_HIGH: card < hand[-1] and stake < max(later),
        Reason.WORTH_A_TRY: stake >= max(later),
        Reason.BEST_SHOT: card == hand[-1],
    }
    return next(reason for reason, holds in facts.items() if holds)


def _beats(card: int, rivals: list[Reading]) -> float:
    return math.prod(
        sum(chance for other, chance in zip(rival.hand, rival.now, strict=True) if other < card)
        for rival in rivals
    )
