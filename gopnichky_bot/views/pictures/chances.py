"""A game's chances: a band for each player, as thick as their chance of winning."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from core.game import ROUNDS
from core.review import Review, TurningPoint
from gopnichky_bot.views.pictures import shapes
from gopnichky_bot.views.pictures.canvas import (
    DARK_FELT,
    EMBER,
    FELT,
    GOLD,
    LEFT,
    MINT,
    PAPER,
    RIGHT,
    SKY,
    Colour,
    blank,
    jpeg,
)
from gopnichky_bot.views.pictures.lettering import BODY, CENTRED, RIGHT_ALIGNED, SMALL, TAG, TITLE
from gopnichky_bot.views.pictures.names import drawable_name

_HEADER = 88
_START, _TOP = LEFT + 76, 164
_SIZE = _WIDTH, _HEIGHT = RIGHT - 12 - _START, 416
_BOTTOM = _TOP + _HEIGHT
_LEGEND = _BOTTOM + 104
_ROW = 52
_SMOOTHING = 2
# From the bottom band up. Neighbours differ in lightness too, and every band carries its number.
_COLOURS: tuple[Colour, ...] = (
    GOLD,
    (70, 150, 214),
    (244, 160, 190),
    (72, 176, 124),
    (200, 178, 250),
    EMBER,
    SKY,
    (176, 168, 150),
)


def draw_chances(review: Review, names: Sequence[str]) -> bytes:
    turn = review.turning_point
    last = review.chances[-1]
    # The winner lies at the bottom, where a chance can be read off the axis.
    seats = sorted(range(len(names)), key=lambda seat: (not turn or seat != turn.seat, -last[seat]))
    picture = blank(_LEGEND + _ROW * ((len(seats) - 1) // 2) + 32, _HEADER)
    TITLE.write(picture, LEFT, 60, "Шанси на перемогу", PAPER)
    if review.estimated:
        SMALL.write(picture, RIGHT, 58, "приблизна оцінка", MINT, RIGHT_ALIGNED)
    picture.paste(_bands(review, seats), (_START, _TOP), shapes.plate_mask(_SIZE, 10))
    _axes(picture)
    for place, seat in enumerate(seats):
        middle = sum(review.chances[0][below] for below in seats[:place]) + 0.5 / len(seats)
        _badge(picture, _START + 6, _y(middle) - 16, seat, DARK_FELT, _COLOURS[place])
        _name(picture, seat, names[seat], _COLOURS[place], wins=seat in review.winners)
    if turn:
        _turning_point(picture, turn)
    return jpeg(picture)


def _x(rounds: float) -> int:
    return _START + round(_WIDTH * rounds / ROUNDS)


def _y(chance: float) -> int:
    return _BOTTOM - round(_HEIGHT * chance)


def _bands(review: Review, seats: Sequence[int]) -> Image.Image:
    """The bands are drawn large and then reduced, since Pillow does not antialias lines."""
    width, height = _WIDTH * _SMOOTHING, _HEIGHT * _SMOOTHING
    bands = Image.new("RGB", (width, height), FELT)
    draw, glaze = ImageDraw.Draw(bands), ImageDraw.Draw(bands, "RGBA")
    edges = [
        [
            (width * rounds / ROUNDS, height * (1 - sum(chances[seat] for seat in seats[:count])))
            for rounds, chances in enumerate(review.chances)
        ]
        for count in range(len(seats) + 1)
    ]
    for below, above, colour in zip(edges, edges[1:], _COLOURS, strict=False):
        draw.polygon([*below, *reversed(above)], colour)
    for x, _ in edges[0][1:-1]:
        glaze.rectangle((x - 1, 0, x + 1, height), (*DARK_FELT, 36))
    for y in (height * quarter / 4 for quarter in (1, 2, 3)):
        glaze.rectangle((0, y - 1, width, y + 1), (*DARK_FELT, 110 if y == height / 2 else 36))
    if turn := review.turning_point:
        (start, _), (end, _) = edges[0][turn.round_number - 1 : turn.round_number + 1]
        glaze.rectangle((start, 0, end, height), (*PAPER, 110))
    for edge in edges[2:-1]:
        draw.line(edge, DARK_FELT, 3)
    draw.line(edges[1], DARK_FELT, 9, "curve")
    return bands.reduce(_SMOOTHING)


def _axes(picture: Image.Image) -> None:
    for percent in 0, 50, 100:
        SMALL.write(picture, _START - 12, _y(percent / 100) + 9, f"{percent}%", MINT, RIGHT_ALIGNED)
    SMALL.write(picture, LEFT, _BOTTOM + 42, "раунд", MINT)
    for number in range(1, ROUNDS + 1):
        SMALL.write(picture, _x(number - 0.5), _BOTTOM + 42, str(number), MINT, CENTRED)


def _turning_point(picture: Image.Image, turn: TurningPoint) -> None:
    middle = _x(turn.round_number - 0.5)
    label = f"Перелом: {turn.before:.0%} → {turn.after:.0%}"
    width = BODY.width(label) + 40
    left = min(max(middle - width // 2, LEFT), RIGHT - width)
    picture.paste(PAPER, (middle - 2, _TOP - 16, middle + 2, _TOP))
    shapes.plate(picture, left, _TOP - 60, (width, 46), 14, PAPER)
    BODY.write(picture, left + 20, _TOP - 26, label, DARK_FELT)
    shapes.plate(picture, middle - 22, _BOTTOM + 15, (44, 36), 10, PAPER)
    TAG.write(picture, middle, _BOTTOM + 42, str(turn.round_number), DARK_FELT, CENTRED)
    for rounds, chance in (turn.round_number - 1, turn.before), (turn.round_number, turn.after):
        shapes.stamp(picture, shapes.disc, _x(rounds) - 12, _y(chance) - 12, 24, DARK_FELT)
        shapes.stamp(picture, shapes.disc, _x(rounds) - 8, _y(chance) - 8, 16, PAPER)


def _name(picture: Image.Image, seat: int, name: str, colour: Colour, wins: bool) -> None:
    column = (RIGHT - LEFT) // 2
    x, baseline = LEFT + column * (seat % 2), _LEGEND + _ROW * (seat // 2)
    _badge(picture, x, baseline - 27, seat, colour, DARK_FELT)
    crown_width = 40 if wins else 0
    name = BODY.shorten(drawable_name(name, seat), column - 60 - crown_width)
    end = BODY.write(picture, x + 44, baseline, name, GOLD if wins else PAPER)
    if wins:
        shapes.stamp(picture, shapes.crown, end + 10, baseline - 28, 30, GOLD)


def _badge(picture: Image.Image, x: int, y: int, seat: int, paper: Colour, ink: Colour) -> None:
    shapes.stamp(picture, shapes.disc, x, y, 32, paper)
    TAG.write(picture, x + 16, y + 25, str(seat + 1), ink, CENTRED)
