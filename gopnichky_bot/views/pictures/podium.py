"""A tournament's end: the first three on a podium, and everyone's games in a table below."""

from collections.abc import Sequence

from PIL import Image

from core.series import Series
from gopnichky_bot.views.pictures import shapes
from gopnichky_bot.views.pictures.canvas import (
    DARK_FELT,
    GOLD,
    LEFT,
    MINT,
    PAPER,
    RIGHT,
    Colour,
    blank,
    jpeg,
)
from gopnichky_bot.views.pictures.lettering import BODY, CENTRED, RIGHT_ALIGNED, SMALL, TITLE, Font
from gopnichky_bot.views.pictures.names import drawable_name
from gopnichky_bot.views.pictures.result import headline

_HEADER = 88
_FLOOR = 420
_STEP = 256
_ROW = 52
_COLUMN = 72
# A step's height and colour go by place, so that tied players stand equally high.
_STEPS: dict[int, tuple[int, Colour]] = {
    1: (200, GOLD),
    2: (150, (205, 212, 220)),
    3: (110, (208, 146, 92)),
}
_PLACE = Font(72, 800)


def draw_podium(series: Series, names: Sequence[str]) -> bytes:
    names = [drawable_name(name, seat) for seat, name in enumerate(names)]
    picture = blank(_FLOOR + _ROW * (len(names) + 1) + 36, _HEADER)
    TITLE.write(picture, LEFT, 60, headline([names[seat] for seat in series.champions]), GOLD)
    offsets = (0, -1, 1) if len(names) > 2 else (0.5, -0.5)
    for seat, offset in zip(series.ranking, offsets, strict=False):
        middle = round((LEFT + RIGHT) / 2 + offset * (_STEP + 8))
        _step(picture, middle, series.places[seat], names[seat], seat in series.champions)
    _table(picture, series, names)
    return jpeg(picture)


def _step(picture: Image.Image, middle: int, place: int, name: str, crowned: bool) -> None:
    height, colour = _STEPS[place]
    top = _FLOOR - height
    shapes.plate(picture, middle - _STEP // 2, top, (_STEP, height), 12, colour)
    _PLACE.write(picture, middle, top + height // 2 + 26, str(place), DARK_FELT, CENTRED)
    BODY.write(picture, middle, top - 16, BODY.shorten(name, _STEP), PAPER, CENTRED)
    if crowned:
        shapes.stamp(picture, shapes.crown, middle - 28, top - 112, 56, GOLD)


def _table(picture: Image.Image, series: Series, names: Sequence[str]) -> None:
    games = range(1, len(series.games) + 1)
    columns = [RIGHT - 210 - _COLUMN * (len(games) - game) for game in games]
    columns += [RIGHT - 105, RIGHT]
    SMALL.write(picture, LEFT, _FLOOR + _ROW, "Очки за партіями", MINT)
    for x, title in zip(columns, [*map(str, games), "Разом", "Бали"], strict=True):
        SMALL.write(picture, x, _FLOOR + _ROW, title, MINT, RIGHT_ALIGNED)
    for row, seat in enumerate(series.ranking, 2):
        baseline, place = _FLOOR + _ROW * row, series.places[seat]
        colour = GOLD if place == 1 else PAPER
        name = BODY.shorten(f"{place}. {names[seat]}", columns[0] - LEFT - _COLUMN)
        BODY.write(picture, LEFT, baseline, name, colour)
        figures = [*(game[seat] for game in series.games), series.totals[seat], series.points[seat]]
        for x, figure in zip(columns, figures, strict=True):
            BODY.write(picture, x, baseline, str(figure), colour, RIGHT_ALIGNED)
