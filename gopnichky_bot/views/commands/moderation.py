"""Screens for banning a player, lifting a ban, and playing a game out."""

from collections.abc import Sequence
from math import inf

from core.seats import Player
from gopnichky_bot.outbox.items import Button, Keyboard, Screen
from gopnichky_bot.services.people.moderation import DAY, BanResult
from gopnichky_bot.store.rows.bans import Banned
from gopnichky_bot.views.refusals import unread_preface
from gopnichky_bot.views.text.lists import in_pairs
from gopnichky_bot.views.text.names import plain_member_names, safe, shown_name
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
    return Screen(safe(text), _choices(people, "🚫", [f"ban:{it.id}:{term}" for it in people]))


def whose_ban_to_lift(bans: Sequence[Banned], unread: str) -> Screen:
    text = f"{unread_preface(unread)}Кого знову пустити за стіл? Обирає адмін."
    people = [ban.player for ban in bans]
    return Screen(safe(text), _choices(people, "✅", [f"{_of(ban)}:off" for ban in bans]))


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
    return safe(shown_name(player))


def _term(ban: Banned, now: float) -> str:
    if ban.until is None:
        return "поза грою назавжди"
    return f"поза грою: знову зможе грати {day_and_time(ban.until, now)}"


def _changes(ban: Banned) -> tuple[Button, ...]:
    """Buttons to change a ban's length or lift it."""
    label, term = ("Назавжди", "ever") if ban.until else ("На добу", DAY)
    return Button(label, f"{_of(ban)}:{term}"), Button("Повернути", f"{_of(ban)}:off")


def _span(seconds: int) -> str:
    unit = next(unit for unit in _UNITS if seconds % unit == 0)
    return _UNITS[unit][0] if seconds == unit else counted(seconds // unit, *_UNITS[unit])


def _of(ban: Banned) -> str:
    """The start of a button's data. It names the ban by its end, so a newer one is told apart."""
    return f"ban:{ban.player.id}@{int(ban.until or 0)}"


def _choices(people: Sequence[Player], sign: str, data: Sequence[str]) -> Keyboard:
    names = plain_member_names(people)
    buttons = [Button(f"{sign} {name}", own) for name, own in zip(names, data, strict=True)]
    return in_pairs(buttons[:_MOST_BUTTONS])
