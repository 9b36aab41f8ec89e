"""Suits and other small figures, as smooth masks to paint a colour through."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from core.cards import Suit
from gopnichky_bot.views.pictures.canvas import Colour

Point = tuple[float, float]
Shape = Callable[[ImageDraw.ImageDraw], None]
"""A function that draws a figure in a square of 100 by 100."""

_SMOOTHING = 4  # Pillow does not antialias, so shapes are drawn large and reduced


def _curve(*points: Point) -> list[Point]:
    """A chain of quadratic Béziers: a point, a control, a point, a control, and so on."""
    return [
        (
            (1 - t) ** 2 * ax + 2 * t * (1 - t) * bx + t**2 * cx,
            (1 - t) ** 2 * ay + 2 * t * (1 - t) * by + t**2 * cy,
        )
        for (ax, ay), (bx, by), (cx, cy) in zip(
            points[::2], points[1::2], points[2::2], strict=False
        )
        for t in (step / 12 for step in range(13))
    ]


def _mirrored(draw: ImageDraw.ImageDraw, half: list[Point]) -> None:
    draw.polygon(half + [(99 - x, y) for x, y in reversed(half)], 255)


def _stem(draw: ImageDraw.ImageDraw) -> None:
    _mirrored(draw, _curve((47, 50), (47, 88), (31, 99)))


def spade(draw: ImageDraw.ImageDraw) -> None:
    shoulder = _curve((49, 0), (40, 16), (22, 31), (5, 45), (5, 60))
    _mirrored(draw, shoulder + _curve((5, 60), (6, 80), (27, 81), (42, 81), (49, 66)))
    _stem(draw)


def club(draw: ImageDraw.ImageDraw) -> None:
    for centre, radius in ((49.5, 23), 23), ((23, 59), 23), ((76, 59), 23), ((49.5, 52), 12):
        draw.circle(centre, radius, 255)
    _stem(draw)


def heart(draw: ImageDraw.ImageDraw) -> None:
    lobe = _curve((49, 24), (43, 4), (26, 4), (3, 5), (2, 31))
    _mirrored(draw, lobe + _curve((2, 31), (2, 46), (20, 64), (40, 84), (49, 99)))


def diamond(draw: ImageDraw.ImageDraw) -> None:
    _mirrored(draw, _curve((49, 0), (33, 28), (9, 50), (33, 72), (49, 99)))


def crown(draw: ImageDraw.ImageDraw) -> None:
    _mirrored(draw, [(49, 14), (31, 52), (6, 28), (16, 76)])
    draw.rectangle((16, 83, 83, 93), 255)
    for centre in (8, 28), (49.5, 14), (91, 28):
        draw.circle(centre, 8, 255)


def tiara(draw: ImageDraw.ImageDraw) -> None:
    _mirrored(draw, _curve((49, 36), (14, 56), (12, 93)))
    for centre in (12, 62), (27, 41), (49.5, 27), (72, 41), (87, 62):
        draw.circle(centre, 9, 255)


def flat_cap(draw: ImageDraw.ImageDraw) -> None:
    draw.polygon(_curve((14, 93), (0, 48), (42, 50), (76, 52), (88, 78), (99, 86), (99, 93)), 255)
    draw.circle((44, 48), 6, 255)


def shoulders(draw: ImageDraw.ImageDraw) -> None:
    _mirrored(draw, _curve((49, 84), (42, 76), (36, 64), (4, 68), (2, 99)))


def flame(draw: ImageDraw.ImageDraw) -> None:
    left = _curve((50, 99), (14, 97), (13, 64), (14, 48), (28, 34), (29, 45), (36, 48))
    tip = _curve((36, 48), (33, 16), (58, 0), (55, 18), (72, 35), (87, 50), (87, 66))
    draw.polygon(left + tip + _curve((87, 66), (85, 97), (50, 99)), 255)
    draw.polygon(_curve((50, 91), (22, 84), (52, 56), (76, 86), (50, 91)), 0)


def disc(draw: ImageDraw.ImageDraw) -> None:
    draw.ellipse((0, 0, 99, 99), 255)


PIPS: dict[Suit, Shape] = {
    Suit.SPADES: spade,
    Suit.CLUBS: club,
    Suit.HEARTS: heart,
    Suit.DIAMONDS: diamond,
}


def stamp(picture: Image.Image, shape: Shape, x: int, y: int, size: int, colour: Colour) -> None:
    picture.paste(colour, (x, y), _shape_mask(shape, size))


def plate(
    picture: Image.Image, x: int, y: int, size: tuple[int, int], radius: int, colour: Colour
) -> None:
    """Draw a rectangle with round corners."""
    picture.paste(colour, (x, y), plate_mask(size, radius))


@lru_cache(maxsize=64)
def plate_mask(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", (size[0] * _SMOOTHING, size[1] * _SMOOTHING))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * _SMOOTHING, 255)
    return mask.reduce(_SMOOTHING)


@lru_cache(maxsize=64)
def _shape_mask(shape: Shape, size: int) -> Image.Image:
    mask = Image.new("L", (100, 100))
    shape(ImageDraw.Draw(mask))
    return mask.resize((size, size), Image.Resampling.LANCZOS)
