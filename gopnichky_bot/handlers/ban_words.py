"""Reading what follows /vyhnaty: whom it names, and for how long."""

import re
from dataclasses import dataclass
from math import inf

from telegram import Message, MessageEntity

from core.seats import Player
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.context import Context, author_of, player_of
from gopnichky_bot.services import refusals
from gopnichky_bot.services.people.moderation import DAY

_SECONDS = {"minute": 60, "hour": 3600, "day": DAY, "week": 7 * DAY}
_SECONDS |= {"month": 30 * DAY, "year": 365 * DAY}
_NUMERALS = {"од": 1, "дв": 2, "тр": 3, "чо": 4, "пі": 0.5}
# «м» and «m» are minutes to some and months to others, so they are neither.
_TERM = re.compile(
    r"""
    (?<!\S) (?: на[ ]? )?
    (?: (?P<ever> завжди | зовсім | вічно | віки | безстроково | forever )
      | (?: (?P<count> [1-9][0-9]{0,2} | од(?:ин|ну) | дв[аі] | три | чотири | пів ) [ ]? )?
        (?: (?P<minute> хв(?:илин[уиа]?)? | min ) | (?P<hour> год(?:ин[уиа]?)? | (?<=[0-9])[гh] )
          | (?P<day> доб[уиа] | діб | день | дн(?:і|я|ів)? | (?<=[0-9])[дd] )
          | (?P<week> тиж(?:день|н[ія]|нів)? | (?<=[0-9])w )
          | (?P<month> міс(?:яц(?:ь|і|я|ів))? ) | (?P<year> рік | рок(?:и|у|ів) ) )
    ) [,.!]* (?!\S)
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class BanWords:
    person: Player | None
    """The person meant, or None unless the command points at exactly one."""
    seconds: float | None
    """None if no term is named, and infinite for a permanent ban."""
    unread: str


def read(context: Context, command: str) -> BanWords:
    assert context.message
    replied, text = author_of(context.replied), context.text
    meant = {replied.id: replied} if replied else {}
    for entity, name in context.message.parse_entities([MessageEntity.TEXT_MENTION]).items():
        if entity.user:
            meant.setdefault(entity.user.id, player_of(entity.user))
            text = text.replace(f" {name}", " ", 1)
    words = typed.arguments(text, command)
    terms = {_seconds(term) for term in _TERM.finditer(words)}
    if len(terms) > 1:
        raise refusals.Contradictory(command)
    known = _username(context.replied), ""
    unread = [w for w in _TERM.sub("", words).split() if w.lower().strip(",.!") not in known]
    strange = " ".join(word for word in unread if not word.startswith("@"))
    if strange and (meant or terms):  # with neither, it may be a name, and buttons will ask
        raise refusals.NotUnderstood(command, strange)
    person = meant.popitem()[1] if len(meant) == 1 and not unread else None
    return BanWords(person, next(iter(terms), None), " ".join(unread))


def _seconds(term: re.Match[str]) -> float:
    if term["ever"]:
        return inf
    count = (term["count"] or "1").lower()
    unit = next(seconds for name, seconds in _SECONDS.items() if term[name])
    return unit * (_NUMERALS.get(count[:2]) or int(count))


def _username(message: Message | None) -> str:
    """The @username of the message's author, or "". Telegram does not say whose any other is."""
    user = message.from_user if message and author_of(message) else None
    return f"@{user.username}".lower() if user and user.username else ""
