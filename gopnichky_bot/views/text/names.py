"""Whatever people call themselves, made safe to show and possible to tell apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate

import regex

from core.seats import Player
from core.table import Table
from gopnichky_bot.views.text.opponents import computer_names

LONGEST_NAME = 20  # in UTF-16 units, which is how Telegram measures a caption
LONGEST_TITLE = 40
BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")
MOST_MARKS = 2
CROWN = "👑"
ERASED = "Хтось"
WORD_JOINER = "\u2060"
# Invisible characters that hold one symbol together: a joined emoji, or a region's flag.
_GLUE = regex.compile(
    r"(?<=\p{ExtPict}[\ufe0f\p{EMod}]?)\u200d(?=\p{ExtPict})"
    r"|(?<=\U0001f3f4[\U000e0020-\U000e007e]{0,7})[\U000e0020-\U000e007f]"
)


@lru_cache(maxsize=4096)  # every tap brings its sender's name
def tidy(raw: str, *, longest: int = LONGEST_NAME, blank: str = "Гравець") -> str:
    kept, marks = [], 0
    raw = unicodedata.normalize("NFC", raw).translate(BLANKS)
    glue = {found.start() for found in _GLUE.finditer(raw)}
    for index, char in enumerate(raw):
        kind = "So" if index in glue else unicodedata.category(char)
        if kind[0] == "M":
            marks += 1
        elif kind[0] != "C":  # an invisible character does not end a run of combining marks
            marks = 0
        # Cn is kept: an emoji newer than Python's tables looks unassigned.
        if char.isspace() or (kind not in ("Cc", "Cf", "Cs", "Co") and marks <= MOST_MARKS):
            kept.append(char)
    name = " ".join("".join(kept).split())
    if not any(unicodedata.category(char)[0] in "LNPS" or char >= "\U0001f000" for char in name):
        return blank
    # Telegram would turn /this, @this, #this and this.com into links.
    name = re.sub(r"(?<=[/@#$.])(?=\w)", WORD_JOINER, name)
    if units(name) > longest:
        starts = accumulate(regex.findall(r"\X", name), initial="")
        name = [start for start in starts if units(start) < longest][-1].rstrip() + "…"
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        return f"\u2068{name}\u2069"  # isolated, so that it cannot reverse the text around it
    return name


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def tidy_title(raw: str) -> str:
    return tidy(raw, longest=LONGEST_TITLE, blank="Група")


def safe(text: str) -> str:
    return escape(text, quote=False)


def mention(player: Player | None, shown: str) -> str:
    if player is None or player.erased:
        return shown
    return f'<a href="tg://user?id={player.id}">{shown}</a>'


def addressed(player: Player, text: str) -> str:
    """Say whom a message that is not a reply is for. The arrow avoids the name's vocative case."""
    return f"<b>{safe(shown_name(player))}</b> → {text}"


def seat_names(table: Table, longest: int | None = None) -> list[str]:
    """Each seat's name as plain text. Namesakes get a seat number, and only champions a crown."""
    computers = computer_names(table.seats)
    names = [
        shown_name(seat.player, longest) if seat.player else computers[index]
        for index, seat in enumerate(table.seats)
    ]
    names = _told_apart(names, [str(seat) for seat in range(1, len(names) + 1)])
    crowned = {person.id for person in table.crowned}
    return [
        f"{CROWN} {name}" if seat.player and seat.player.id in crowned else name
        for seat, name in zip(table.seats, names, strict=True)
    ]


def shown_name(player: Player, longest: int | None = None) -> str:
    """A person's name as plain text. A crown in it is dropped, as only champions wear one."""
    if longest or CROWN in player.name:
        return tidy(player.name.replace(CROWN, " "), longest=longest or LONGEST_NAME)
    return player.name or ERASED  # an erased person's ban has no name


def name_beside(player: Player, other: Player) -> str:
    """The player's name as plain text, told apart from that of `other` if they are namesakes."""
    return plain_member_names([player] if player.id == other.id else [player, other])[0]


def plain_member_names(players: Sequence[Player]) -> list[str]:
    """The players' names as plain text. Namesakes get the end of their Telegram id."""
    marks = [f"…{str(abs(player.id))[-4:]}" for player in players]
    return _told_apart(list(map(shown_name, players)), marks)


def member_names(players: Sequence[Player]) -> list[str]:
    """The same names as `plain_member_names`, escaped for HTML."""
    return list(map(safe, plain_member_names(players)))


def _told_apart(names: list[str], marks: list[str]) -> list[str]:
    uses = Counter(name.casefold() for name in names)
    marked = [f"{name} ({mark})" for name, mark in zip(names, marks, strict=True)]
    shown = [
        with_mark if uses[name.casefold()] > 1 else name
        for name, with_mark in zip(names, marked, strict=True)
    ]
    return shown if len(set(shown)) == len(shown) else marked
