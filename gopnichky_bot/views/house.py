"""The admins' menu: a line and a row of buttons for each house rule."""

from dataclasses import asdict
from typing import Any

from core.seats import Mode
from gopnichky_bot.outbox.letters import Button, Screen
from gopnichky_bot.services.house import CHOICES
from gopnichky_bot.store.documents import HouseRules
from gopnichky_bot.store.timing import Timing
from gopnichky_bot.views.words import MODE_NAMES, paragraphs

TITLES = {
    "stake": ("💰", "Типова ставка"),
    "highest_stake": ("🔝", "Найвища ставка"),
    "mode": ("🎲", "Режим"),
    "ace": ("🃏", "Очок за туза"),
    "blind_seconds": ("🙈", "Секунд на хід, «Наосліп»"),
    "strategy_seconds": ("🧠", "Секунд на хід, «Стратегія»"),
    "pictures": ("🖼", "Картинки"),
}
IN_PRIVATE = ("ace", "blind_seconds", "strategy_seconds", "pictures")


def menu(rules: HouseRules, timing: Timing, *, private: bool) -> Screen:
    now = asdict(rules) | {f"{mode}_seconds": timing.turn(rules, mode) for mode in Mode}
    lines, rows = [], []
    for name in IN_PRIVATE if private else TITLES:
        icon, title = TITLES[name]
        lines.append(f"{icon} {title}: <b>{_shown(now[name]).replace('∞', 'без обмежень')}</b>")
        rows.append(tuple(_button(name, value, value == now[name]) for value in CHOICES[name]))
    note = "Зміни діють із наступного столу."
    text = paragraphs("⚙️ <b>Налаштування</b>", lines, note if private else f"Для адмінів. {note}")
    return Screen(text, tuple(rows))


def _button(name: str, value: Any, chosen: bool) -> Button:
    label = f"Туз {value}" if name == "ace" else _shown(value)
    mark = "✓" if chosen else TITLES[name][0]
    return Button(f"{mark} {label}", f"set:{name}:{value}", style="success" if chosen else None)


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "Увімкнено" if value else "Вимкнено"
    if isinstance(value, Mode):
        return MODE_NAMES[value]
    return "∞" if value is None else f"{value:g}"
