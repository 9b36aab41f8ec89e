"""The lobby, open and closed."""

from collections.abc import Sequence

from core.ending import Ending
from core.seats import FEWEST_PLAYERS, Mode, Player
from core.table import Table
from gopnichky_bot.outbox.letters import Button, Keyboard, Screen
from gopnichky_bot.views.names import member_names, mention, safe, seat_names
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
    Ending.DECLINED: "Виклик відхилено.",
    Ending.REPLACED: "Ніхто не підсів, тож відкрито новий стіл.",
}


def open_lobby(
    table: Table,
    deadline: float,
    now: float,
    *,
    called: Sequence[Player] = (),
    mentions: bool = False,
    extensions: int = 0,
    bare: bool = False,
) -> Screen:
    invited = [table.challenged] if table.challenged else called
    invited = [person for person in invited if not table.seats_player(person)]
    names = zip(invited, member_names(invited), strict=True)
    call = ", ".join(mention(person if mentions else None, name) for person, name in names)
    call = call and f"{'⚔️ Виклик' if table.challenged else 'Кличу'}: {call}"
    anyone = "⚔️ Прийняти дуель може будь-хто" if table.terms.duel and not table.challenged else ""
    alone = len(table.seats) < FEWEST_PLAYERS
    status = f"{'Без суперника стіл закриється' if alone else 'Роздача'} {clock_time(deadline)}"
    # The client words the countdown in its own language, so it stands outside the sentence.
    left = f'<tg-time unix="{round(deadline)}" format="r">{duration(deadline - now)}</tg-time>'
    ending = [anyone, call, f"{status} · ⏱{NBSP}{left}", _fairness(table)]
    keyboard = _keyboard(table, extensions, bare=bare)
    return Screen(paragraphs(_heading(table), _seats(table), ending), keyboard)


def dealt_lobby(table: Table) -> Screen:
    ending = ["Карти роздано 👇", _fairness(table)]
    return Screen(paragraphs(_heading(table), _seats(table), ending))


def closed_lobby(table: Table, ending: Ending) -> Screen:
    why = CLOSED[ending]
    if table.terms.duel and ending is Ending.TIMED_OUT:
        why = "Виклик ніхто не прийняв, стіл закрито."
    refunded = " Ставки повернуто." if table.terms.stake else ""
    fairness = folded(
        "Перевірка чесності",
        f"Відбиток: <code>{table.commitment}</code>",
        f"Ключ: <code>{table.key}</code>",
    )
    return Screen(paragraphs(_heading(table)[0], [why + refunded, fairness]))


def _fairness(table: Table) -> str:
    if table.later:
        games = enumerate((table.commitment, *table.later), table.number)
        return folded("Відбитки ключів", *(f"Партія {n}: <code>{code}</code>" for n, code in games))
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


def _keyboard(table: Table, extensions: int, *, bare: bool) -> Keyboard:
    tag, terms = table.tag, table.terms
    join = Button("Приєднатися", f"join:{tag}:{terms.mode}:{terms.ace}", style="success")
    cancel, call_me = Button("Скасувати", f"cancel:{tag}"), Button("🔔 Клич мене", "klych")
    rows: list[tuple[Button, ...]]
    if table.challenged:
        rows = [(join, Button("Відмовитися", f"decline:{tag}")), (cancel,)]
    elif terms.duel:
        rows = [(join,), (cancel, call_me)]
    else:
        rows = [
            (join, Button("Вийти", f"leave:{tag}")),
            (Button("Почати", f"start:{tag}", style="primary"), cancel),
            (Button("+5 хв", f"more:{tag}:{extensions}"), call_me),
        ]
    if not (terms.stake or table.challenged):
        computers = len(table.seats) - len(table.people)
        rows.append((Button("🤖 Посадити бота", f"bot:{tag}:{computers}"),))
    if len(table.people) == 1 and not bare:
        mode = Mode.STRATEGY if terms.mode is Mode.BLIND else Mode.BLIND
        ace = 14 if terms.ace == 1 else 1
        other_mode = Button(f"🔄 {MODE_NAMES[mode]}", f"terms:{tag}:{mode}:{terms.ace}")
        # On top: a chat is anchored at its foot, so nothing moves when this row goes.
        rows.insert(0, (other_mode, Button(f"🔄 Туз {ace}", f"terms:{tag}:{terms.mode}:{ace}")))
    return tuple(rows)
