"""The mistakes that a review names in «Стратегія» for two, each with its reason."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from core.certain_win import winning_cards
from core.game import Game
from core.position import Position


class Flaw(Enum):
    """How the better card would have met the one that the rival laid."""

    OVERPAID = auto()
    """A lower card takes the prize too."""
    NOT_WORTH_IT = auto()
    """The card took or tied for a prize that was better let go for a lower card."""
    WASTED = auto()
    """The prize was lost anyway, and a lower card loses it more cheaply."""
    UNDERBID = auto()
    """A higher card takes the prize."""
    COULD_TIE = auto()
    """A higher card ties, and keeps the prize from the rival."""


@dataclass(frozen=True)
class CostlyPick:
    round_number: int
    card: int
    better: int
    cost: float
    """The chance of winning that the pick gave away, on what its player could know."""
    flaw: Flaw


class Why(Enum):
    """Why a card wins for certain."""

    CLINCHES = auto()
    """It beats every card of the rival's, and the stake puts the game out of their reach."""
    UNBEATABLE = auto()
    """It beats every card of the rival's, and the cards that are kept do the rest."""
    TIE_AT_WORST = auto()
    SACRIFICE = auto()
    """It beats none of the rival's cards, and the cards that are kept take enough."""
    DRAWS_OUT = auto()
    """Beating it costs the rival a card that they cannot spare."""


@dataclass(frozen=True)
class MissedWin:
    round_number: int
    card: int
    winning_card: int
    why: Why
    lost: bool
    """False if the rival let the chance go by, so that the win was still certain afterwards."""


def flaw_of(card: int, better: int, reply: int) -> Flaw | None:
    """What was wrong with `card`, or None if the rival's `reply` shows nothing wrong with it."""
    if better < card:
        if card < reply:
            return Flaw.WASTED
        return Flaw.OVERPAID if better > reply else Flaw.NOT_WORTH_IT
    if card > reply or better < reply or better == card:
        return None
    return Flaw.UNDERBID if better > reply else Flaw.COULD_TIE


def has_certain_win(game: Game, seat: int) -> bool:
    if game.over or game.decided:
        return seat in game.winners
    return bool(winning_cards(Position.of(game, seat)))


def missed_win(game: Game, seat: int) -> MissedWin | None:
    """The seat's last lost certain win, or else the last one that it put at risk."""
    misses = []
    for before, after in pairwise((*game.positions, game)):
        position, card = Position.of(before, seat), after.rounds[-1].cards[seat] or 0
        if (winning := winning_cards(position)) and card not in winning:
            reasons = {better: why_it_wins(position, better) for better in winning}
            plainest = min(reasons, key=lambda better: reasons[better].value)
            lost = not has_certain_win(after, seat)
            misses.append(MissedWin(before.round_number, card, plainest, reasons[plainest], lost))
    return max(misses, key=lambda miss: (miss.lost, miss.round_number), default=None)


def why_it_wins(position: Position, card: int) -> Why:
    lowest, highest = position.theirs[0], position.theirs[-1]
    if card > highest:
        out_of_reach = position.lead + position.stake > sum(position.later)
        return Why.CLINCHES if out_of_reach else Why.UNBEATABLE
    if card == highest:
        return Why.TIE_AT_WORST
    return Why.SACRIFICE if card <= lowest else Why.DRAWS_OUT
