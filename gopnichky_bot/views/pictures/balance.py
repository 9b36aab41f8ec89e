"""A player's balance over time, as a line chart."""

import itertools
from collections.abc import Sequence
from datetime import date

from babel.dates import format_date
from PIL import Image, ImageDraw

from gopnichky_bot.views.pictures import axis, shapes
from gopnichky_bot.views.pictures.canvas import (
    CHALK,
    GOLD,
    LEFT,
    MINT,
    PAPER,
    RIGHT,
    Colour,
    blank,
    jpeg,
)
from gopnichky_bot.views.pictures.lettering import CENTRED, RIGHT_ALIGNED, SMALL, TITLE
from gopnichky_bot.views.pictures.shapes import Point

_HEIGHT = 528
_HEADER = 88
_TOP, _BOTTOM = 128, 464
_END = RIGHT - 12  # leaves room for the dot on the last value
_UNDER_LINE: Colour = (44, 104, 68)
_SMOOTHING = 2


def draw_balance(balances: Sequence[int], first_day: date, last_day: date) -> bytes:
    picture = blank(_HEIGHT, _HEADER)
    TITLE.write(picture, LEFT, 60, "Баланс", PAPER)
    last = axis.grouped(balances[-1])
    TITLE.write(picture, RIGHT, 60, last, GOLD, RIGHT_ALIGNED)
    _dot(picture, RIGHT - TITLE.width(last) - 26, 44)

    ticks = axis.ticks(min(balances), max(balances))
    labels = axis.labels(ticks)
    start = LEFT + max(map(SMALL.width, labels)) + 14

    def level(value: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]))

    values = balances if len(balances) > 1 else [balances[0]] * 2
    stride = (_END - start) / (len(values) - 1)
    points = [(start + stride * index, level(value)) for index, value in enumerate(values)]

    ImageDraw.Draw(picture).polygon([*points, (_END, _BOTTOM), (start, _BOTTOM)], _UNDER_LINE)
    for tick, label in zip(ticks, labels, strict=True):
        y = level(tick)
        picture.paste(CHALK, (start, y - 1, _END, y + 1))
        SMALL.write(picture, start - 14, y + 9, label, MINT, RIGHT_ALIGNED)
    _line(picture, points, thickness=5 if len(points) < 80 else 3)
    _dot(picture, _END, level(balances[-1]))
    _dates(picture, start, first_day, last_day)
    return jpeg(picture)


def _line(picture: Image.Image, points: Sequence[Point], thickness: int) -> None:
    """The line is drawn large and then reduced, since Pillow does not antialias lines."""
    left, top = int(points[0][0]) - thickness, _TOP - thickness
    width, height = _END + thickness - left, _BOTTOM + thickness - top
    mask = Image.new("L", (width * _SMOOTHING, height * _SMOOTHING))
    draw = ImageDraw.Draw(mask)
    scaled = [((x - left) * _SMOOTHING, (y - top) * _SMOOTHING) for x, y in points]
    for segment in itertools.pairwise(scaled):
        draw.line(segment, 255, thickness * _SMOOTHING)
        draw.circle(segment[0], (thickness * _SMOOTHING - 1) / 2, 255)
    picture.paste(GOLD, (left, top), mask.reduce(_SMOOTHING))


def _dot(picture: Image.Image, x: int, y: int) -> None:
    shapes.stamp(picture, shapes.disc, x - 12, y - 12, 24, PAPER)
    shapes.stamp(picture, shapes.disc, x - 8, y - 8, 16, GOLD)


def _dates(picture: Image.Image, start: int, first_day: date, last_day: date) -> None:
    pattern = "d MMMM" if first_day.year == last_day.year else "dd.MM.y"
    first, last = (format_date(day, pattern, locale="uk") for day in (first_day, last_day))
    baseline = _BOTTOM + 42
    if first_day == last_day:
        SMALL.write(picture, (start + _END) // 2, baseline, last, MINT, CENTRED)
    else:
        SMALL.write(picture, start, baseline, first, MINT)
        SMALL.write(picture, _END, baseline, last, MINT, RIGHT_ALIGNED)
