"""The lobby, open and closed."""

from core.seats import FEWEST_PLAYERS, Mode
from core.table import Table
from gopnichky_bot.outbox.letters import Button, Ending, Keyboard, Screen
from gopnichky_bot.views.names import safe, seat_names
from gopnichky_bot.views.words import (
    MODE_NAMES,
    NBSP,
    bank,
    clock_time,
    duration,
    folded,
    folded_line,
    number,
    paragraphs,
    variant,
)

CLOSED = {
    Ending.CANCELLED: "Стіл скасовано.",
    Ending.DESERTED: "Усі розійшлися, стіл закрито.",
    Ending.TIMED_OUT: "Компанія не зібралася, стіл закрито.",
    Ending.UNSEEN: "Мені не вдавалося писати в чат, тож стіл закрито.",
    Ending.REPLACED: "Ніхто не підсів, тож відкрито новий стіл.",
}


def open_lobby(table: Table, deadline: float, now: float) -> Screen:
    alone = len(table.seats) < FEWEST_PLAYERS
    status = f"{'Без суперника стіл закриється' if alone else 'Роздача'} {clock_time(deadline)}"
    # The client words the countdown in its own language, so it stands outside the sentence.
    left = f'<tg-time unix="{round(deadline)}" format="r">{duration(deadline - now)}</tg-time>'
    ending = [f"{status} · ⏱{NBSP}{left}", _fairness(table)]
    return Screen(paragraphs(_heading(table), _seats(table), ending), _keyboard(table))


def dealt_lobby(table: Table) -> Screen:
    ending = ["Карти роздано 👇", _fairness(table)]
    return Screen(paragraphs(_heading(table), _seats(table), ending))


def closed_lobby(table: Table, ending: Ending) -> Screen:
    refunded = " Ставки повернуто." if table.terms.stake else ""
    fairness = folded(
        "Перевірка чесності",
        f"Відбиток: <code>{table.commitment}</code>",
        f"Ключ: <code>{table.key}</code>",
    )
    return Screen(paragraphs(_heading(table)[0], [CLOSED[ending] + refunded, fairness]))


def _fairness(table: Table) -> str:
    return folded_line("Відбиток ключа", table.commitment)


def _heading(table: Table) -> list[str]:
    stake = table.terms.stake
    money = (f"ставка {number(stake)} · " if stake else "") + bank(table.pot)
    return [f"🃏 <b>Гопнічкі</b> · партія {table.number}", f"{variant(table.terms)} · {money}"]


def _seats(table: Table) -> list[str]:
    return [
        f"{index + 1}. {safe(name)}" + (f" · слово «{safe(seat.word)}»" if seat.word else "")
        for index, (seat, name) in enumerate(zip(table.seats, seat_names(table), strict=True))
    ]


def _keyboard(table: Table) -> Keyboard:
    tag, terms = table.tag, table.terms
    join = Button("Приєднатися", f"join:{tag}:{terms.mode}:{terms.ace}", style="success")
    start = Button("Почати", f"start:{tag}", style="primary")
    rows: list[tuple[Button, ...]] = [
        (join, Button("Вийти", f"leave:{tag}")),
        (start, Button("Скасувати", f"cancel:{tag}")),
    ]
    if not terms.stake:
        computers = len(table.seats) - len(table.people)
        rows.append((Button("🤖 Посадити бота", f"bot:{tag}:{computers}"),))
    if len(table.people) == 1:
        mode = Mode.STRATEGY if terms.mode is Mode.BLIND else Mode.BLIND
        ace = 14 if terms.ace == 1 else 1
        other_mode = Button(f"🔄 {MODE_NAMES[mode]}", f"terms:{tag}:{mode}:{terms.ace}")
        # On top: a chat is anchored at its foot, so nothing moves when this row goes.
        rows.insert(0, (other_mode, Button(f"🔄 Туз {ace}", f"terms:{tag}:{terms.mode}:{ace}")))
    return tuple(rows)
