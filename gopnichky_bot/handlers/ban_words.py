"""Reading what follows /vyhnaty: whom it names, and for how long."""

import re
from dataclasses import dataclass
from math import inf

from core.seats import Player
from gopnichky_bot.handlers import whom
from gopnichky_bot.handlers.context import Context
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
    pointed = whom.pointed_at(context, command)
    terms = {_seconds(term) for term in _TERM.finditer(pointed.words)}
    if len(terms) > 1:
        raise refusals.Contradictory(command)
    unread = [word for word in _TERM.sub("", pointed.words).split() if word.strip(",.!")]
    strange = " ".join(word for word in unread if not word.startswith("@"))
    if strange and pointed.people:  # with nobody pointed at, it may be a name, and buttons will ask
        raise refusals.NotUnderstood(command, strange)
    person = pointed.people[0] if len(pointed.people) == 1 and not unread else None
    return BanWords(person, next(iter(terms), None), " ".join(unread))


def _seconds(term: re.Match[str]) -> float:
    if term["ever"]:
        return inf
    count = (term["count"] or "1").lower()
    unit = next(seconds for name, seconds in _SECONDS.items() if term[name])
    return unit * (_NUMERALS.get(count[:2]) or int(count))
