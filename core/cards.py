"""Ranks, suits and what a prize is worth. A card is just its rank: suits never decide anything."""

from enum import Enum
from typing import Literal

ACE = 1
KING = 13
RANKS = tuple(range(ACE, KING + 1))

AceWorth = Literal[1, 14]


class Suit(Enum):
    SPADES = "♠"
    CLUBS = "♣"
    HEARTS = "♥"
    DIAMONDS = "♦"


def suit_of(seat: int) -> Suit:
    """Seats count from 0. Diamonds are the prizes, so the other three suits repeat."""
    return (Suit.SPADES, Suit.CLUBS, Suit.HEARTS)[seat % 3]


def worth(prize: int, ace: AceWorth) -> int:
    return ace if prize == ACE else prize
