"""Screens for banning a player, lifting a ban, and playing a game out."""

from collections.abc import Sequence
from math import inf

from core.seats import Player
from gopnichky_bot.outbox.items import Button, Keyboard, Screen
from gopnichky_bot.services.people.moderation import DAY, BanResult
from gopnichky_bot.store.rows.bans import Banned
from gopnichky_bot.views.refusals import unread_preface
from gopnichky_bot.views.text.lists import in_pairs
from gopnichky_bot.views.text.names import ERASED, plain_member_names, safe
from gopnichky_bot.views.text.words import counted, day_and_time

_MOST_BUTTONS = 40
_UNITS = {
    DAY: ("добу", "доби", "діб"),
    3600: ("годину", "години", "годин"),
    60: ("хвилину", "хвилини", "хвилин"),
    1: ("секунду", "секунди", "секунд"),
}
PLAYED_OUT = Screen("⏩ На прохання адміна дограю партію за всіх.")


def play_out_button(tag: str) -> Button:
    return Button("⏩ Дограти", f"finish:{tag}")


def offer_to_play_out(tag: str, *, invited: bool) -> Screen:
    text = "Карти вже роздано, тож скасувати не вийде. Але ставки немає, і я можу дограти за всіх."
    if not invited:
        text += " У залік вона піде, лише якщо «Дограти» натисне адмін, який у ній відстає."
    return Screen(text, ((play_out_button(tag),),))


def whom_to_ban(
    people: Sequence[Player],
    *,
    seconds: float | None,
    unread: str,
) -> Screen:
    if seconds == inf:
        prompt = "Кого більше ніколи не пускати за стіл?"
        term = "ever"
    else:
        prompt = f"Кого не пускати за стіл {_span(int(seconds or DAY))}?"
        term = f"{seconds:.0f}" if seconds else "day"
    text = f"{unread_preface(unread)}{prompt} Обирає адмін."
    text += "\nАбо надішли команду у відповідь цій людині, без імені." if unread else ""
    return Screen(safe(text), _choices(people, "🚫", term))


def whose_ban_to_lift(people: Sequence[Player], unread: str) -> Screen:
    text = f"{unread_preface(unread)}Кого знову пустити за стіл? Обирає адмін."
    return Screen(safe(text), _choices(people, "✅", "off"))


def ban_imposed(done: BanResult, free_game: str | None, now: float) -> Screen:
    """`free_game` is the tag of a live game with no stake."""
    text = f"🚫 <b>{_name(done.ban.player)}</b> {_term(done.ban, now)}."
    text += " Ставку повернуто." if done.refunded else ""
    text += " Розпочатої партії це не стосується." if done.playing else ""
    play_out = ((play_out_button(free_game),),) if done.playing and free_game else ()
    return Screen(text, (_changes(done.ban), *play_out))


def ban_unchanged(ban: Banned, now: float) -> Screen:
    text = f"🚫 <b>{_name(ban.player)}</b> і так {_term(ban, now)}. Строк не змінюю."
    return Screen(text, (_changes(ban),))


def ban_lifted(player: Player) -> Screen:
    return Screen(f"✅ <b>{_name(player)}</b> знову може сідати за стіл.")


def _name(player: Player) -> str:
    """An erased person's ban has no name."""
    return safe(player.name or ERASED)


def _term(ban: Banned, now: float) -> str:
    if ban.until is None:
        return "поза грою назавжди"
    return f"поза грою: знову зможе грати {day_and_time(ban.until, now)}"


def _changes(ban: Banned) -> tuple[Button, ...]:
    """Buttons to change a ban's length or lift it. The first identifies the ban by its end time."""
    label, term = ("Назавжди", "ever") if ban.until else ("На добу", DAY)
    who = f"ban:{ban.player.id}"
    return Button(label, f"{who}@{int(ban.until or 0)}:{term}"), Button("Повернути", f"{who}:off")


def _span(seconds: int) -> str:
    unit = next(unit for unit in _UNITS if seconds % unit == 0)
    return _UNITS[unit][0] if seconds == unit else counted(seconds // unit, *_UNITS[unit])


def _choices(people: Sequence[Player], sign: str, term: str) -> Keyboard:
    people = [Player(person.id, person.name or ERASED) for person in people]
    buttons = [
        Button(f"{sign} {name}", f"ban:{person.id}:{term}")
        for person, name in zip(people, plain_member_names(people), strict=True)
    ][:_MOST_BUTTONS]
    return in_pairs(buttons)
