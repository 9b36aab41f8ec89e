"""Whom a command points at: by a reply, by a mention or by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from telegram import MessageEntity

from core.seats import Player
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.context import Context, author_of, player_of

_LONGEST_ENDING = 3  # as in «Тарасові»


@dataclass(frozen=True)
class Pointed:
    people: list[Player]
    """Those who are replied to, or mentioned in a way that carries their id."""
    words: str
    """The rest of the command's arguments."""


def pointed_at(context: Context, command: str) -> Pointed:
    """The author replied to may be named too, by @username or by name, which adds nothing."""
    assert context.message
    replied, text = author_of(context.replied), context.text
    people = {replied.id: replied} if replied else {}
    for entity, name in context.message.parse_entities([MessageEntity.TEXT_MENTION]).items():
        if entity.user:
            people.setdefault(entity.user.id, player_of(entity.user))
            text = text.replace(f" {name}", " ", 1)
    words = typed.arguments(text, command).split()
    if replied and context.replied and (user := context.replied.from_user):
        username = f"@{user.username}".casefold()
        words = [w for w in words if _bare(w) != username and not _is_a_name_of(w, replied)]
    return Pointed(list(people.values()), " ".join(words))


def named_in(words: str, people: Sequence[Player]) -> list[Player]:
    """Those whom every one of the words could name."""
    return [p for p in people if words and all(_is_a_name_of(word, p) for word in words.split())]


def is_the_senders_username(words: str, context: Context) -> bool:
    user = context.message.from_user if context.message else None
    return bool(user and user.username and _bare(words) == f"@{user.username}".casefold())


def _is_a_name_of(word: str, person: Player) -> bool:
    """Whether the word is a part of the person's name, in any grammatical case."""
    word = _bare(word)
    stems = (
        re.sub("[аяйьо]$", "", part) for part in re.findall(r"[^\W\d]{3,}", person.name.casefold())
    )
    return any(
        re.fullmatch(rf"{stem}[аяуюеєиіїоймвь]{{0,{_LONGEST_ENDING}}}", word) for stem in stems
    )


def _bare(word: str) -> str:
    return word.casefold().strip(",.!?")
