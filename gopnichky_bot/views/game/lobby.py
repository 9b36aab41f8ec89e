"""The lobby, open and closed."""

from collections.abc import Sequence

from core.ending import Ending
from core.invitation import Invitation
from core.seats import Mode, Player
from core.table import Table
from gopnichky_bot.clock import kyiv_time
from gopnichky_bot.outbox.items import Button, Keyboard, Screen
from gopnichky_bot.services.play.lobby import MOST_EXTENSIONS
from gopnichky_bot.state.live import Promise
from gopnichky_bot.views.game.answers import stakes_returned
from gopnichky_bot.views.game.invitation import accept_button, promised, solo_button
from gopnichky_bot.views.text.names import member_names, mention, safe, seat_names
from gopnichky_bot.views.text.words import (
    MODE_NAMES,
    NBSP,
    bank,
    clock_time,
    duration,
    folded,
    folded_line,
    number,
    paragraphs,
    priced,
    variant,
)

CLOSED = {
    Ending.CANCELLED: "Стіл скасовано.",
    Ending.DESERTED: "Усі розійшлися, стіл закрито.",
    Ending.TIMED_OUT: "Компанія не зібралася, стіл закрито.",
    Ending.UNSEEN: "Мені не вдавалося писати в чат, тож стіл закрито.",
    Ending.DECLINED: "Виклик відхилено.",
    Ending.RESTORED: "Бота відновлено з резервної копії, тож цю партію скасовано.",
    Ending.REPLACED: "Ніхто не підсів, тож відкрито новий стіл.",
}
_OptionalButtons = list[tuple[Button, bool]]
"""A row of buttons, each with whether it is shown."""
_FIRST_TABLES = 3
_WHAT_IT_IS = "13 раундів: найстарша карта бере приз, туз наймолодший."


def open_lobby(
    table: Table,
    deadline: float,
    now: float,
    *,
    called: Sequence[Player] = (),
    mentions: bool = False,
    extensions: int = 0,
    bare: bool = False,
    kept_for: Sequence[Player] = (),
    promise: Promise | None = None,
    offered: Invitation | None = None,
    bot_games: bool = True,
) -> Screen:
    """The lobby has a button to accept `offered` instead."""

    def named(people: Sequence[Player], notified: Sequence[Player] = ()) -> str:
        people = [person for person in people if not table.seats_player(person)]
        names = zip(people, member_names([*people, *table.people]), strict=False)
        return ", ".join(
            mention(person if mentions and person in notified else None, name)
            for person, name in names
        )

    rival, alone = table.challenged, not table.has_company(bots_count=bot_games)
    awaited = named([rival], [rival]) if rival else ""
    others = named([person for person in called if person != rival], called)
    queue = named(kept_for)
    leaves, what_follows = promised(promise, table.terms) if promise else ("", "")
    # The client words the countdown in its own language, so it stands outside the sentence.
    left = f'<tg-time unix="{round(deadline)}" format="r">{duration(deadline - now)}</tg-time>'
    ending = [
        "⚔️ Прийняти дуель може будь-хто" if table.terms.duel and not table.challenged else "",
        f"⚔️ Виклик: {awaited}" if awaited else "",
        f"Кличу: {others}" if others else "",
        f"Перші пів хвилини тримаю місця для черги: {queue}" if queue else "",
        f"{_status(deadline, leaves, alone=alone)} · ⏱{NBSP}{left}",
        safe(what_follows),
        _fairness(table),
    ]
    first = table.number <= _FIRST_TABLES
    rows = _keyboard(table, extensions, first=first, bare=bare, bot_games=bot_games)
    if offered and offered.stands(now):
        rows = ((accept_button(offered, named=True),), *rows)
    heading = [*_heading(table), _WHAT_IT_IS if first else ""]
    return Screen(paragraphs(heading, _seats(table), ending), rows)


def _status(deadline: float, leaves: str, *, alone: bool) -> str:
    if leaves:
        return f"Якщо до {kyiv_time(deadline):%H:%M} ніхто не сяде, {leaves}"
    return f"{'Без суперника стіл закриється' if alone else 'Роздача'} {clock_time(deadline)}"


def dealt_lobby(table: Table) -> Screen:
    ending = ["Карти роздано 👇", _fairness(table)]
    return Screen(paragraphs(_heading(table), _seats(table), ending))


def closed_lobby(table: Table, ending: Ending) -> Screen:
    why = CLOSED[ending]
    if table.terms.duel and ending is Ending.TIMED_OUT:
        why = "Виклик ніхто не прийняв, стіл закрито."
    refunded = f" {stakes_returned(table)}" if table.terms.stake else ""
    if table.challenged:
        host, rival = member_names([table.host, table.challenged])
        why = f"⚔️ {host} — {rival}. {why}"
    onward = "" if ending is Ending.REPLACED else " Новий стіл: /gra"
    return Screen(paragraphs([_heading(table)[0], why + refunded + onward]))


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


def _keyboard(
    table: Table, extensions: int, *, first: bool, bare: bool, bot_games: bool
) -> Keyboard:
    """Rows that come and go are on top: a chat is anchored at the bottom, so the rest stay put."""
    tag, terms = table.tag, table.terms
    alone = not table.has_company(bots_count=bot_games)
    join = Button(
        priced("Приєднатися", terms.stake), f"join:{tag}:{terms.mode}:{terms.ace}", style="success"
    )
    start = Button("Почати", f"start:{tag}", style="primary")
    solo = solo_button(tag)
    more = Button("+5 хв", f"more:{tag}:{extensions}")
    computer = Button("🤖 Посадити бота", f"bot:{tag}:{len(table.seats) - len(table.people)}")
    other_mode = Mode.STRATEGY if terms.mode is Mode.BLIND else Mode.BLIND
    other_ace = 14 if terms.ace == 1 else 1
    variants = (
        Button(f"🔄 {MODE_NAMES[other_mode]}", f"terms:{tag}:{other_mode}:{terms.ace}"),
        Button(f"🔄 Туз {other_ace}", f"terms:{tag}:{terms.mode}:{other_ace}"),
    )
    extras = not (bare and alone)
    open_to_all = not table.challenged
    gathering: _OptionalButtons = [
        (more, extras and not terms.duel and extensions < MOST_EXTENSIONS),
        (Button("🔔 Клич мене", "klych"), extras and open_to_all),
    ]
    foot = [(Button("Як грати?", f"how:{terms.mode}"), True)] if first else gathering
    rows: list[_OptionalButtons] = [
        [(button, len(table.people) == 1 and not bare) for button in variants],
        [(Button("Вийти", f"leave:{tag}"), len(table.people) > 1)],
        [(computer, extras and open_to_all and not terms.stake and (bot_games or not alone))],
        [(Button("Відмовитися", f"decline:{tag}"), not open_to_all)],
        gathering if first else [],
        [(join, True), (solo, alone), (start, not alone)],
        [*foot, (Button("Скасувати", f"cancel:{tag}"), True)],
    ]
    shown = (tuple(button for button, is_shown in row if is_shown) for row in rows)
    return tuple(filter(None, shown))
