"""A player's name, cut down to what the font can draw."""

import re
import unicodedata
from functools import lru_cache

from gopnichky_bot.views.pictures.lettering import BODY

_EMPTY_BRACKETS = re.compile(r"\( *\)|\[ *\]|« *»")


def drawable_name(name: str, seat: int) -> str:
    kept = "".join(map(_drawable, unicodedata.normalize("NFC", name)))
    kept = " ".join(_EMPTY_BRACKETS.sub(" ", kept).split())
    # Leftover digits and dots are not a name, unless the name had no letters to begin with.
    is_meaningful = str.isalpha if any(map(str.isalpha, name)) else str.isalnum
    return kept if any(map(is_meaningful, kept)) else f"Гравець {seat + 1}"


@lru_cache(maxsize=2048)
def _drawable(char: str) -> str:
    category = unicodedata.category(char)
    if char.isspace():
        return " "
    if category[0] in "CM":  # invisible, private, or an accent with no letter of its own
        return ""
    if BODY.has(char):
        return char
    # Decorative alphabets, such as 𝓞𝓵𝔂𝓪, have plain equivalents.
    plain = unicodedata.normalize("NFKC", char)
    if plain != char:
        return "".join(map(_drawable, plain))
    return " " if category[0] == "S" else ""  # an emoji often stands between two words
