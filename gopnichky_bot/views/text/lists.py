"""Long lists: their pages, and /top's places and tabs."""

from typing import Any

from core.seats import Player
from gopnichky_bot.outbox.items import Button, Keyboard
from gopnichky_bot.services.queries.records import Page
from gopnichky_bot.views.text.names import member_names

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TABS = {"top": "💰 Фішки", "top:week": "📅 Тиждень", "top:rating": "⭐ Рейтинг"}

Placed = tuple[int, Player, str]
"""A row of a ranking: the place, the player and their figure. Place 0 means unranked."""


def ranked(rows: list[Placed], own: Placed | None, medallists: set[int] | None = None) -> list[str]:
    """A ranking's lines. The asker's row, `own`, is in bold, and is added if on another page.

    If `medallists` is given, only they may have a medal.
    """
    elsewhere = own and all(person.id != own[1].id for _, person, _ in rows)
    rows = [*rows, own] if own and elsewhere else rows
    lines = []
    names = member_names([person for _, person, _ in rows])
    for (place, person, held), name in zip(rows, names, strict=True):
        name = f"<b>{name}</b>" if own and person.id == own[1].id else name
        medal = MEDALS.get(place) if medallists is None or person.id in medallists else None
        label = medal or (f"{place}." if place else "")
        lines.append(f"{label} {name} — {held}".lstrip())
    return [*lines[:-1], "…", lines[-1]] if elsewhere and len(lines) > 1 else lines


def in_pairs(buttons: list[Button]) -> Keyboard:
    return tuple(tuple(buttons[n : n + 2]) for n in range(0, len(buttons), 2))


def pager(page: Page[Any], data: str) -> Keyboard:
    back = [Button("◀️ Назад", f"{data}:{page.number - 1}")] if page.number else []
    forward = [Button("Далі ▶️", f"{data}:{page.number + 1}")] if page.more else []
    return ((*back, *forward),) if back or forward else ()


def top_keyboard(page: Page[Any], view: str, *, rated: bool = True) -> Keyboard:
    """The tabs are the bottom row, so they stay put whether or not there are pages."""
    tabs = (
        Button(label, f"{data}:0", style="primary" if data == view else None)
        for data, label in _TABS.items()
        if rated or data != "top:rating"
    )
    return *pager(page, view), tuple(tabs)
