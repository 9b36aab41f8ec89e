"""The admins' menu: a page of sections, and in each a line and a row for each house rule."""

from dataclasses import asdict
from enum import IntEnum
from typing import Any

from core.seats import Mode
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.services.house import CHOICES, CLOCKS
from gopnichky_bot.state.house_rules import GENERAL, HouseRules
from gopnichky_bot.state.timing import Timing
from gopnichky_bot.store.rows.ledger import OPENING_CHIPS
from gopnichky_bot.views.commands.moderation import play_out_button
from gopnichky_bot.views.game.answers import DEFAULT_CHANGED, RULE_CHANGED
from gopnichky_bot.views.text.words import MODE_NAMES, chips, number, paragraphs


class Section(IntEnum):
    MAIN = 0
    STAKES = 1
    GAME = 2
    TIME = 3
    CHAT = 4
    FORUM = 5
    """`CHAT`, where there are topics."""


TITLES = {
    "stake": ("💰", "Типова ставка"),
    "highest_stake": ("🔝", "Найвища ставка"),
    "mode": ("🎲", "Режим"),
    "ace": ("🃏", "Очок за туза"),
    "lobby_seconds": ("⏳", "Секунд на збір гравців"),
    "blind_seconds": ("🙈", "Секунд на хід, «Наосліп»"),
    "strategy_seconds": ("🧠", "Секунд на хід, «Стратегія»"),
    "pictures": ("🖼", "Картинки"),
    "quiet_nights": ("🌙", "Тиша вночі"),
    "tidy": ("🧹", "Прибирати"),
    "invitations": ("✉️", "Запрошення"),
    "only_topic": ("📌", "Лише ця тема"),
    "paused": ("⏸", "Пауза"),
}
IN_PRIVATE = ("ace", "blind_seconds", "strategy_seconds", "pictures", "quiet_nights")
_SWITCHES = {  # what each means when it is off, and when it is on
    "pictures": (
        "Підсумок партії та /stat — лише текстом.",
        "Підсумок партії та /stat — із зображенням.",
    ),
    "quiet_nights": (
        "Уночі пишу так само, як удень.",
        "З 23:00 до 08:00 за Києвом пишу без звуку.",
    ),
    "tidy": (
        "Мої відповіді й закриті столи лишаються в чаті.",
        "За 5 хвилин видаляю свої відповіді й закриті столи. Підсумки й перекази лишаються.",
    ),
    "invitations": (
        "Стіл, за який ніхто не сів, просто закривається.",
        "Стіл, за який ніхто не сів, добу чекає на суперника.",
    ),
    "only_topic": (
        "Грати можна в будь-якій темі.",
        "В інших темах тільки даю посилання на ту, де це ввімкнено.",
    ),
    "paused": ("Столи відкриваю як завжди.", "Нових столів не відкриваю."),
}
_DEFAULTS = ("stake", "mode", "ace")
_SECTIONS = {
    Section.STAKES: ("💰 Ставки", ("stake", "highest_stake")),
    Section.GAME: ("🎲 Гра", ("mode", "ace")),
    Section.TIME: ("⏱ Час", ("lobby_seconds", "blind_seconds", "strategy_seconds")),
    Section.CHAT: ("💬 Чат", ("pictures", "quiet_nights", "tidy", "invitations")),
    Section.FORUM: ("💬 Чат", ("pictures", "quiet_nights", "tidy", "invitations", "only_topic")),
}
_BACK = Button("◀️ Назад", "menu:main")
_OPENING = chips(OPENING_CHIPS)
AFRESH = Screen(f"🔄 Група починає з нуля: у кожному гаманці знову {_OPENING}. Хай щастить!")
NOTHING_TO_RESET = f"У кожному гаманці й так {_OPENING}."


def section_of(rule: str) -> Section:
    return next((key for key, (_, rules) in _SECTIONS.items() if rule in rules), Section.MAIN)


def menu(
    rules: HouseRules,
    timing: Timing,
    *,
    private: bool,
    section: Section = Section.MAIN,
    game: str | None = None,
    thread: int | None = None,
) -> Screen:
    """`game` is the tag of one that may be played out. A private chat's few rules need no pages."""
    now = asdict(rules) | {f"{mode}_seconds": timing.turn(rules, mode) for mode in Mode}
    now["lobby_seconds"] = timing.lobby(rules)
    if private:
        now |= {name: getattr(rules, name) for name in CLOCKS}
        rows = tuple(_row(name, now[name], *[None] * (name in CLOCKS)) for name in IN_PRIVATE)
        lines = [_line(name, now[name]) for name in IN_PRIVATE]
        return Screen(paragraphs("⚙️ <b>Налаштування</b>", lines), rows)
    if section is Section.MAIN:
        return _main(now, game)
    title, names = _SECTIONS[section]
    lines = [_line(name, now[name]) for name in names]
    rows = tuple(_row(name, now[name]) for name in names)
    note = "" if names[0] in _SWITCHES else "Зміни діють із наступного столу."
    if names[0] in _DEFAULTS:
        note = "Типові умови — для нових /gra. «Реванш» і запрошення лишають свої."
    if section is Section.FORUM and rules.only_topic not in (None, thread or GENERAL):
        move = Button("📌 Перенести в цю тему", "set:only_topic:True")
        note, rows = "Зараз обрано іншу тему.", (*rows, (move,))
    text = paragraphs(f"⚙️ <b>Налаштування</b> · {title}", lines, note)
    return Screen(text, (*rows, (_BACK,)))


def changed(rule: str, before: HouseRules, after: HouseRules) -> tuple[str, bool]:
    """What to tell the admin, and whether it forced another change."""
    saved = DEFAULT_CHANGED if rule in _DEFAULTS else RULE_CHANGED
    if rule == "stake" and (highest := after.highest_stake) != before.highest_stake:
        return f"{saved} Найвищу ставку теж довелося підняти, до {highest}.", True
    if rule == "highest_stake" and after.stake != before.stake:
        return f"{saved} Типову ставку теж довелося знизити, до {after.stake}.", True
    if rule in _SWITCHES and rule != "pictures":
        return f"«{TITLES[rule][1]}»: {_shown(bool(getattr(after, rule)))}.", False
    return saved, False


def confirm_afresh(now: float) -> Screen:
    text = paragraphs(
        "🔄 <b>Почати з нуля?</b>",
        f"У кожному гаманці групи знову буде {_OPENING}, і скасувати це не вийде. Історія, "
        "рейтинг і відзнаки лишаться. Підтверджує власник групи.",
    )
    # The safe one is at the foot, under the finger that has just tapped.
    sure = Button("Так, почати з нуля", f"menu:afresh{int(now)}", style="danger")
    return Screen(text, ((sure,), (_BACK,)))


def elsewhere(chat_id: int, topic: int) -> Screen:
    link = f"https://t.me/c/{str(chat_id).removeprefix('-100')}/{topic}"
    return Screen(f'Тут граємо лише в одній темі: <a href="{link}">тобі сюди</a>.')


def _main(now: dict[str, Any], game: str | None) -> Screen:
    highest = f", найвища {number(now['highest_stake'])}" if now["highest_stake"] else ""
    switched_on = [TITLES[name][1] for name in _SECTIONS[Section.FORUM][1] if now[name]]
    seconds = [_shown(now[name]) for name in _SECTIONS[Section.TIME][1]]
    lines = [
        f"💰 Типова ставка {now['stake']}{highest}",
        f"🎲 {MODE_NAMES[now['mode']]}, туз {now['ace']}",
        f"⏱ Збір {seconds[0]} с, хід {seconds[1]} с, у «Стратегії» — {seconds[2]} с",
        f"💬 {' · '.join(switched_on) or 'Усе вимкнено'}",
        "⏸ <b>Пауза:</b> нових столів не відкриваю" if now["paused"] else "",
    ]
    a, b, c, d = (
        Button(title, f"menu:{section.name.lower()}")
        for section, (title, _) in _SECTIONS.items()
        if section is not Section.FORUM
    )
    hurry = ((play_out_button(game),),) if game else ()
    last = (*_row("paused", now["paused"]), Button("🔄 Почати з нуля", "menu:afresh"))
    text = paragraphs("⚙️ <b>Налаштування</b> · для адмінів", lines)
    return Screen(text, (*hurry, (a, b), (c, d), last))


def _line(name: str, value: Any) -> str:
    icon, title = TITLES[name]
    if name in _SWITCHES:
        return (
            f"{icon} {title}: <b>{_shown(bool(value))}</b>\n<i>{_SWITCHES[name][bool(value)]}</i>"
        )
    return f"{icon} {title}: <b>{_shown(value).replace('∞', 'без обмежень')}</b>"


def _row(name: str, now: Any, *more: Any) -> tuple[Button, ...]:
    if name in _SWITCHES:  # its data says which way, so a double tap switches it once
        return (_button(name, TITLES[name][1], not now, chosen=bool(now)),)
    return tuple(
        _button(name, f"Туз {v}" if name == "ace" else _shown(v), v, chosen=v == now)
        for v in (*CHOICES[name], *more)
    )


def _button(name: str, label: str, value: Any, *, chosen: bool) -> Button:
    mark = "✓" if chosen else TITLES[name][0]
    return Button(f"{mark} {label}", f"set:{name}:{value}", style="success" if chosen else None)


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "увімкнено" if value else "вимкнено"
    if isinstance(value, Mode):
        return MODE_NAMES[value]
    return "∞" if value is None else f"{value:g}"
