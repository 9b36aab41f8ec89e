"""Text set from cached glyphs: FreeType alone would take longer than the rest of a picture."""

import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from gopnichky_bot.views.pictures.canvas import Colour

LEFT_ALIGNED, CENTRED, RIGHT_ALIGNED = 0.0, 0.5, 1.0

_UNASSIGNED = "\U0010ffff"
_OPTICAL_SIZE = 14
_freetype = threading.Lock()  # a face must not be used by two threads at once


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    advance: float


@dataclass(frozen=True)
class Font:
    size: int
    weight: int

    def width(self, text: str) -> int:
        return round(sum(_glyph(self.size, self.weight, char).advance for char in text))

    def has(self, char: str) -> bool:
        """Whether the font draws `char` as anything but its missing-glyph box."""
        return _glyph(self.size, self.weight, char) != _glyph(self.size, self.weight, _UNASSIGNED)

    def shorten(self, text: str, room: int) -> str:
        if self.width(text) <= room:
            return text
        used = float(self.width("…"))
        for end, char in enumerate(text):
            used += _glyph(self.size, self.weight, char).advance
            if used > room:
                return text[:end].rstrip(" …") + "…"
        return text

    def write(
        self,
        picture: Image.Image,
        x: int,
        baseline: int,
        text: str,
        colour: Colour,
        align: float = LEFT_ALIGNED,
    ) -> int:
        """Draw the text, and return the x at which it ends."""
        pen = x - self.width(text) * align if align else x
        draw = ImageDraw.Draw(picture)
        for char in text:
            glyph = _glyph(self.size, self.weight, char)
            draw.bitmap((round(pen) + glyph.left, baseline + glyph.top), glyph.mask, colour)
            pen += glyph.advance
        return round(pen)


TITLE = Font(44, 700)
BODY = Font(30, 600)
SMALL = Font(24, 500)
TAG = Font(25, 800)


@cache
def _face(size: int, weight: int) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every host draws the same picture.
    face = ImageFont.truetype(fontpkg.path("Inter"), size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([_OPTICAL_SIZE, weight])
    return face


@lru_cache(maxsize=1024)  # names can bring any character at all
def _glyph(size: int, weight: int, char: str) -> _Glyph:
    with _freetype:
        face = _face(size, weight)
        left, top, right, bottom = map(int, face.getbbox(char, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), char, 255, face, anchor="ls")
        return _Glyph(mask, left, top, face.getlength(char))
