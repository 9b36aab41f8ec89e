"""The lobby, open and closed."""

from core.cards import suit_of
from core.seats import FEWEST_PLAYERS, Mode
from core.table import Table
from gopnichky_bot.outbox.letters import Button, Ending, Keyboard, Screen
from gopnichky_bot.views.names import safe, seat_names
from gopnichky_bot.views.words import (
    MODE_NAMES,
    bank,
    duration,
    folded,
    number,
    paragraphs,
    variant,
)

HOW_TO_PLAY = {
    Mode.BLIND: "Карти перетасовано — усе вирішує фарт.",
    Mode.STRATEGY: "Карту на кожен приз обираєш потай.",
}
CLOSED = {
    Ending.CANCELLED: "Стіл скасовано.",
    Ending.DESERTED: "Усі розійшлися, стіл закрито.",
    Ending.TIMED_OUT: "Компанія не зібралася, стіл закрито.",
    Ending.UNSEEN: "Мені не вдавалося писати в чат, тож стіл закрито.",
    Ending.REPLACED: "Ніхто не підсів, тож відкрито новий стіл.",
}


def open_lobby(table: Table, deadline: float, now: float) -> Screen:
    when = f'<tg-time unix="{round(deadline)}" format="r">за {duration(deadline - now)}</tg-time>'
    if len(table.seats) < FEWEST_PLAYERS:
        status = f"Хто ще? Без суперника стіл закриється {when}."
    else:
        status = f"Роздача {when}. {safe(seat_names(table)[table.seat_of(table.host)])} "
        status += "може почати раніше."
    fairness = folded(
        "Перевірка чесності",
        "Порядок карт залежить від ключа, який я покажу після партії. Ось його відбиток:",
        f"<code>{table.commitment}</code>",
        "Не довіряєш? Підмішай у роздачу своє слово: <code>/slovo кіт</code>",
    )
    heading = [*_heading(table), HOW_TO_PLAY[table.terms.mode]]
    return Screen(paragraphs(heading, _seats(table), [status, fairness]), _keyboard(table))


def dealt_lobby(table: Table) -> Screen:
    fairness = folded("Перевірка чесності", "Відбиток ключа:", f"<code>{table.commitment}</code>")
    return Screen(paragraphs(_heading(table), _seats(table), ["Карти роздано 👇", fairness]))


def closed_lobby(table: Table, ending: Ending) -> Screen:
    refunded = " Ставки повернуто." if table.terms.stake else ""
    fairness = folded(
        "Перевірка чесності",
        f"Відбиток: <code>{table.commitment}</code>",
        f"Ключ: <code>{table.key}</code>",
    )
    return Screen(paragraphs(_heading(table)[0], [CLOSED[ending] + refunded, fairness]))


def _heading(table: Table) -> list[str]:
    stake = table.terms.stake
    money = (f"ставка {number(stake)} · " if stake else "") + bank(table.pot)
    return [f"🃏 <b>Гопнічкі</b> · партія {table.number}", f"{variant(table.terms)} · {money}"]


def _seats(table: Table) -> list[str]:
    return [
        f"{index + 1}. {safe(name)} {suit_of(index).value}"
        + (f" · слово «{safe(seat.word)}»" if seat.word else "")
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
        rows.append((other_mode, Button(f"🔄 Туз {ace}", f"terms:{tag}:{terms.mode}:{ace}")))
    return tuple(rows)
