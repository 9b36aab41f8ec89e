"""The admins' menu: a page of sections, and in each a line and a row for each house rule."""

from dataclasses import asdict
from enum import IntEnum
from typing import Any

from core.seats import Mode
from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.services.house_rules import CHOICES, CLOCKS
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
    """The `CHAT` section as it is shown in a group with topics."""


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
    "bot_games": ("🤖", "Ігри з ботами"),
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
        "Уночі кличу до гри зі звуком, як і вдень.",
        "З 23:00 до 08:00 за Києвом навіть до гри кличу без звуку.",
    ),
    "tidy": (
        "Мої відповіді й закриті столи лишаються в чаті.",
        "За 5 хвилин видаляю свої відповіді й закриті столи. Підсумки й перекази лишаються.",
    ),
    "invitations": (
        "Стіл, за який ніхто не сів, просто закривається.",
        "Стіл, за який ніхто не сів, чекає на суперника: «Наосліп» добу, «Стратегія» три дні.",
    ),
    "bot_games": (
        "За столом має бути щонайменше двоє людей. Хто сам, той грає в особистому чаті зі мною.",
        "Тут можна грати й наодинці з ботами.",
    ),
    "only_topic": (
        "Грати можна в будь-якій темі.",
        "В інших темах тільки даю посилання на ту, де це ввімкнено.",
    ),
    "paused": ("Столи відкриваю як завжди.", "Нових столів не відкриваю."),
}
_DEFAULTS = ("stake", "mode", "ace")
_OF_THE_CHAT = ("pictures", "quiet_nights", "tidy", "invitations", "bot_games")
_SECTIONS = {
    Section.STAKES: ("💰 Ставки", ("stake", "highest_stake")),
    Section.GAME: ("🎲 Гра", ("mode", "ace")),
    Section.TIME: ("⏱ Час", ("lobby_seconds", "blind_seconds", "strategy_seconds")),
    Section.CHAT: ("💬 Чат", _OF_THE_CHAT),
    Section.FORUM: ("💬 Чат", (*_OF_THE_CHAT, "only_topic")),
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
    """`game` is the tag of a game that may be played out. A private chat's menu has no sections."""
    current = asdict(rules) | {f"{mode}_seconds": timing.turn(rules, mode) for mode in Mode}
    current["lobby_seconds"] = timing.lobby(rules)
    if private:
        current |= {name: getattr(rules, name) for name in CLOCKS}
        rows = tuple(_row(name, current[name], unlimited=name in CLOCKS) for name in IN_PRIVATE)
        lines = [_line(name, current[name]) for name in IN_PRIVATE]
        return Screen(paragraphs("⚙️ <b>Налаштування</b>", lines), rows)
    if section is Section.MAIN:
        return _main(current, game)
    title, names = _SECTIONS[section]
    lines = [_line(name, current[name]) for name in names]
    rows = tuple(_row(name, current[name]) for name in names)
    note = "" if names[0] in _SWITCHES else "Зміни діють із наступного столу."
    if names[0] in _DEFAULTS:
        note = "Типові умови — для нових /gra. «Реванш» і запрошення лишають свої."
    if section is Section.FORUM and rules.only_topic not in (None, thread or GENERAL):
        move = Button("📌 Перенести в цю тему", "set:only_topic:True")
        note = "Зараз обрано іншу тему."
        rows = (*rows, (move,))
    text = paragraphs(f"⚙️ <b>Налаштування</b> · {title}", lines, note)
    return Screen(text, (*rows, (_BACK,)))


def changed(rule: str, before: HouseRules, after: HouseRules) -> tuple[str, bool]:
    """What to tell the admin, and whether changing this rule forced a change to another."""
    saved = DEFAULT_CHANGED if rule in _DEFAULTS else RULE_CHANGED
    if rule == "stake" and after.highest_stake != before.highest_stake:
        return f"{saved} Найвищу ставку теж довелося підняти, до {after.highest_stake}.", True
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
    # The safe button is at the bottom, under the finger that has just tapped.
    sure = Button("Так, почати з нуля", f"menu:afresh{int(now)}", style="danger")
    return Screen(text, ((sure,), (_BACK,)))


def elsewhere(chat_id: int, topic: int) -> Screen:
    link = f"https://t.me/c/{str(chat_id).removeprefix('-100')}/{topic}"
    return Screen(f'Тут граємо лише в одній темі: <a href="{link}">тобі сюди</a>.')


def _main(current: dict[str, Any], game: str | None) -> Screen:
    highest = f", найвища {number(current['highest_stake'])}" if current["highest_stake"] else ""
    switched_on = [TITLES[name][1] for name in _SECTIONS[Section.FORUM][1] if current[name]]
    seconds = [_shown(current[name]) for name in _SECTIONS[Section.TIME][1]]
    lines = [
        f"💰 Типова ставка {current['stake']}{highest}",
        f"🎲 {MODE_NAMES[current['mode']]}, туз {current['ace']}",
        f"⏱ Збір {seconds[0]} с, хід {seconds[1]} с, у «Стратегії» — {seconds[2]} с",
        f"💬 {' · '.join(switched_on) or 'Усе вимкнено'}",
        "⏸ <b>Пауза:</b> нових столів не відкриваю" if current["paused"] else "",
    ]
    stakes, play, time, chat = (
        Button(title, f"menu:{section.name.lower()}")
        for section, (title, _) in _SECTIONS.items()
        if section is not Section.FORUM
    )
    play_out = ((play_out_button(game),),) if game else ()
    last = (*_row("paused", current["paused"]), Button("🔄 Почати з нуля", "menu:afresh"))
    text = paragraphs("⚙️ <b>Налаштування</b> · для адмінів", lines)
    return Screen(text, (*play_out, (stakes, play), (time, chat), last))


def _line(name: str, value: Any) -> str:
    icon, title = TITLES[name]
    if name in _SWITCHES:
        return (
            f"{icon} {title}: <b>{_shown(bool(value))}</b>\n<i>{_SWITCHES[name][bool(value)]}</i>"
        )
    return f"{icon} {title}: <b>{_shown(value).replace('∞', 'без обмежень')}</b>"


def _row(name: str, current: Any, *, unlimited: bool = False) -> tuple[Button, ...]:
    """A house rule's buttons. `unlimited` adds the choice of no time limit."""
    if name in _SWITCHES:  # the button carries the new value, so a double tap switches only once
        return (_button(name, TITLES[name][1], not current, chosen=bool(current)),)
    choices = (*CHOICES[name], None) if unlimited else CHOICES[name]
    return tuple(
        _button(
            name, f"Туз {value}" if name == "ace" else _shown(value), value, chosen=value == current
        )
        for value in choices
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
