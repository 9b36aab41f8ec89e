"""Keeping someone from the tables, letting them back, and playing a game out."""

from collections.abc import Sequence

from core.seats import Player
from gopnichky_bot.outbox.letters import Button, Keyboard, Screen
from gopnichky_bot.services.stewards import Expulsion
from gopnichky_bot.views.lists import in_pairs
from gopnichky_bot.views.names import plain_member_names, safe
from gopnichky_bot.views.words import day_and_time

_MOST_BUTTONS = 40
PLAYED_OUT = Screen("⏩ На прохання адміна дограю партію за всіх.")


def play_out_button(tag: str) -> Button:
    return Button("⏩ Дограти", f"finish:{tag}")


def offer_to_play_out(tag: str) -> Screen:
    text = "Карти вже роздано, тож скасувати не вийде. Але ставки немає, і я можу дограти за всіх."
    return Screen(text, ((play_out_button(tag),),))


def whom_to_expel(people: Sequence[Player], *, for_good: bool) -> Screen:
    text = f"Кого не пускати за стіл {'назавжди' if for_good else 'добу'}? Обирає адмін."
    return Screen(text, _choices(people, "🚫", "ever" if for_good else "day"))


def whom_to_pardon(people: Sequence[Player]) -> Screen:
    return Screen("Кого знову пустити за стіл? Обирає адмін.", _choices(people, "✅", "off"))


def expelled(done: Expulsion, free_game: str | None) -> Screen:
    """`free_game` is the tag of a live game with no stake."""
    player, until = done.ban.player, done.ban.until
    term = (
        f"поза грою на добу: знову можна буде {day_and_time(until)}"
        if until
        else "поза грою назавжди"
    )
    text = f"🚫 <b>{safe(player.name)}</b> {term}."
    text += " Ставку повернуто." if done.refunded else ""
    text += " Розпочатої партії це не стосується." if done.playing else ""
    other = ("Назавжди", "ever") if until else ("На добу", "day")
    terms = (
        Button(label, f"ban:{player.id}:{how}") for label, how in (other, ("Повернути", "off"))
    )
    hurry = ((play_out_button(free_game),),) if done.playing and free_game else ()
    return Screen(text, (tuple(terms), *hurry))


def pardoned(player: Player) -> Screen:
    return Screen(f"✅ <b>{safe(player.name)}</b> знову може сідати за стіл.")


def _choices(people: Sequence[Player], sign: str, term: str) -> Keyboard:
    buttons = [
        Button(f"{sign} {name}", f"ban:{person.id}:{term}")
        for person, name in zip(people, plain_member_names(people), strict=True)
    ][:_MOST_BUTTONS]
    return in_pairs(buttons)
