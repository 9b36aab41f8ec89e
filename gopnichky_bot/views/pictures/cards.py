"""Card sprites. They are shared between threads: paste them, never draw on them.

Each sprite includes its own patch of felt, because a paste without a mask is a plain copy.
The arguments have few values, so the caches stop growing at about 3 MB.
"""

from functools import cache

from PIL import Image

from core.cards import Suit
from gopnichky_bot.views.pictures import shapes
from gopnichky_bot.views.pictures.canvas import (
    CHALK,
    DARK_FELT,
    EMBER,
    FELT,
    GOLD,
    INK,
    PAPER,
    RED,
    SKY,
    Colour,
)
from gopnichky_bot.views.pictures.lettering import CENTRED, TAG, Font

CARD_WIDTH, CARD_HEIGHT = SIZE = 58, 80

_RADIUS = 7
_TAG_HEIGHT = 28
_INDEX = Font(31, 700)
_LETTERS = {1: "Т", 11: "В", 12: "Д", 13: "К"}
_HEADWEAR = {11: shapes.flat_cap, 12: shapes.tiara, 13: shapes.crown}
_SKIN: Colour = (240, 196, 158)
_BRASS: Colour = (214, 150, 20)
_SHADE: Colour = (170, 198, 184)
_SHADED_RED: Colour = (160, 14, 32)
_HAIR: Colour = (110, 62, 30)


@cache
def prize(rank: int) -> Image.Image:
    return _laid(_face(rank, Suit.DIAMONDS, PAPER), DARK_FELT)


@cache
def burned(rank: int) -> Image.Image:
    face = _face(rank, Suit.DIAMONDS, PAPER, tag=EMBER)
    shapes.stamp(face, shapes.flame, 17, CARD_HEIGHT - _TAG_HEIGHT + 2, 24, INK)
    return _laid(face, DARK_FELT)


@cache
def beaten(rank: int, suit: Suit) -> Image.Image:
    return _laid(_face(rank, suit, _SHADE), FELT)


@cache
def tied(rank: int, suit: Suit) -> Image.Image:
    face = _face(rank, suit, PAPER, tag=SKY)
    for y in 60, 68:
        face.paste(INK, (19, y, CARD_WIDTH - 19, y + 4))
    return _laid(face, FELT)


def taking(rank: int, suit: Suit, points: int) -> Image.Image:
    card = _taking(rank, suit).copy()
    label = f"+{points}" if points < 100 else str(points)  # the tag holds three characters
    TAG.write(card, CARD_WIDTH // 2, CARD_HEIGHT - 5, label, INK, CENTRED)
    return card


@cache
def gap() -> Image.Image:
    """The empty place of a player who sits a round out."""
    place = _laid(Image.new("RGB", SIZE, CHALK), FELT)
    shapes.plate(place, 2, 2, (CARD_WIDTH - 4, CARD_HEIGHT - 4), _RADIUS - 2, FELT)
    shapes.plate(place, 19, 38, (CARD_WIDTH - 38, 4), 1, CHALK)
    return place


@cache
def _taking(rank: int, suit: Suit) -> Image.Image:
    return _laid(_face(rank, suit, PAPER, tag=GOLD), FELT)


def _face(rank: int, suit: Suit, paper: Colour, tag: Colour | None = None) -> Image.Image:
    """A card's face, with a jumbo index, since rows of pips would blur on a phone."""
    face = Image.new("RGB", SIZE, paper)
    red = _SHADED_RED if paper == _SHADE else RED
    colour = red if suit in (Suit.HEARTS, Suit.DIAMONDS) else INK
    pip = shapes.PIPS[suit]
    if rank == 10:  # set tight, to leave room for the suit
        _INDEX.write(face, 2, 29, "1", colour)
        _INDEX.write(face, 15, 29, "0", colour)
    else:
        _INDEX.write(face, 5, 29, _LETTERS.get(rank, str(rank)), colour)
    shapes.stamp(face, pip, 38, 9, 16, colour)
    if rank in _HEADWEAR and not tag:
        shapes.stamp(face, shapes.shoulders, 9, 40, 40, colour)
        if rank == 12:
            for x in 15, 34:
                shapes.plate(face, x, 51, (9, 22), 4, _HAIR)
        shapes.stamp(face, shapes.disc, 19, 48, 20, _SKIN)
        shapes.stamp(face, _HEADWEAR[rank], 17, 31, 24, colour if rank == 11 else _BRASS)
    elif tag:
        shapes.stamp(face, pip, 22, 36, 14, colour)
        face.paste(tag, (0, CARD_HEIGHT - _TAG_HEIGHT, *SIZE))
    else:
        shapes.stamp(face, pip, 12, 39, 34, colour)
    return face


def _laid(face: Image.Image, felt: Colour) -> Image.Image:
    sprite = Image.new("RGB", SIZE, felt)
    sprite.paste(face, mask=shapes.plate_mask(SIZE, _RADIUS))
    return sprite
