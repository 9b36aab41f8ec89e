"""Numbers, cards and lists, in the right Ukrainian form."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from html import unescape

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal

from core.cards import Suit
from core.seats import Mode, Terms
from gopnichky_bot.clock import kyiv_time
from gopnichky_bot.views.text.names import safe

UKRAINIAN = Locale("uk")
NBSP = "\N{NO-BREAK SPACE}"
RANK_NAMES = ("", "Т", *map(str, range(2, 11)), "В", "Д", "К")
MODE_NAMES = {Mode.BLIND: "Наосліп", Mode.STRATEGY: "Стратегія"}
COUNTING = "⏳ Ще рахую давні партії, тож тут поки не все."
EXAMPLE = re.compile(
    r"/[a-z]+ (?:[0-9]+(?:к стратегія туз14| стратегія 5 партій| боти)?"
    r"|на тиждень|назавжди|кіт|наосліп|важко|бот|дуель|без поспіху|з другом)"
)


@lru_cache(maxsize=1024)
def number(amount: int) -> str:
    return format_decimal(amount, locale=UKRAINIAN)


def signed(amount: int) -> str:
    sign = "+" if amount > 0 else "−"
    return f"{sign if amount else ''}{number(abs(amount))}"


@lru_cache(maxsize=1024)
def counted(amount: int, one: str, few: str, many: str) -> str:
    noun = {"one": one, "few": few}.get(UKRAINIAN.plural_form(amount), many)
    return f"{number(amount)} {noun}"


def chips(amount: int) -> str:
    return counted(amount, "фішка", "фішки", "фішок")


def chips_taken(amount: int) -> str:
    """An amount of chips in the accusative: «отримує 21 фішку»."""
    return counted(amount, "фішку", "фішки", "фішок")


def bank(pot: int) -> str:
    return f"банк {chips(pot)}" if pot else "без ставки"


def stake(terms: Terms) -> str:
    return f"ставка {number(terms.stake)}" if terms.stake else "без ставки"


def priced(label: str, amount: int) -> str:
    """A button's label, followed by the chips that the button stakes, if any."""
    return f"{label} · {number(amount)}" if amount else label


def points(amount: int) -> str:
    return counted(amount, "очко", "очки", "очок")


def marks(amount: int) -> str:
    """A number of tournament or weekly points, «бали», as opposed to a game's «очки»."""
    return counted(amount, "бал", "бали", "балів")


def games(amount: int) -> str:
    return counted(amount, "партія", "партії", "партій")


def stars(rating: int, provisional: bool) -> str:
    return f"{'≈' if provisional else ''}{rating}"


def week_span(week: int) -> str:
    """«2–8 березня», or «30 березня – 5 квітня»."""
    days = date.fromordinal(week), date.fromordinal(week + 6)
    first, last = map(day_of, days)
    return f"{days[0].day}–{last}" if days[0].month == days[1].month else f"{first} – {last}"


def burning(amount: int) -> str:
    plural = UKRAINIAN.plural_form(amount) == "few"
    return f"{'Згорають' if plural else 'Згорає'} {points(amount)}"


def duration(seconds: float) -> str:
    whole = max(1, round(seconds))
    return f"{round(whole / 60)} хв" if whole > 90 else f"{whole} с"


def time_left(seconds: float) -> str:
    """«2 дні», «5 год» or «40 хв», rounded down so that it never promises too much."""
    minutes = max(1, int(seconds // 60))
    if minutes >= 48 * 60:
        return counted(minutes // (24 * 60), "день", "дні", "днів")
    return f"{minutes // 60} год" if minutes >= 60 else f"{minutes} хв"


def listed(items: Sequence[str]) -> str:
    *others, last = items
    # «Оля і Тарас», but «Оля та Іван»: neither word goes before its own sound.
    joint = "та" if re.match("(<[^>]*>)*[іїйяює]", last, re.IGNORECASE) else "і"
    return f"{', '.join(others)} {joint} {last}" if others else last


def clock_time(moment: float) -> str:
    when = kyiv_time(moment)
    return f"{'об' if when.hour == 11 else 'о'} {when:%H:%M}"


def day_and_time(moment: float, now: float | None = None) -> str:
    """«3 березня о 12:00», with the year if that is not the same as `now`'s."""
    year = kyiv_time(moment).year
    other_year = f" {year} року" if now and year != kyiv_time(now).year else ""
    return f"{_day(moment)}{other_year} {clock_time(moment)}"


def day_and_minute(moment: float) -> str:
    return f"{_day(moment)}, {kyiv_time(moment):%H:%M}"


def until(moment: float) -> str:
    """«до 3 березня, 12:00 за Києвом», for a message that may be read at any later time."""
    return f"до {day_and_minute(moment)} за Києвом"


def _day(moment: float) -> str:
    return day_of(kyiv_time(moment).date())


def day_of(day: date) -> str:
    return format_date(day, "d MMMM", UKRAINIAN)


def ranks(cards: Sequence[int]) -> str:
    return " ".join(RANK_NAMES[rank] for rank in cards)


def prizes(haul: Sequence[int]) -> str:
    return " + ".join(RANK_NAMES[rank] + Suit.DIAMONDS.value for rank in haul)


def variant(terms: Terms) -> str:
    parts = (
        ("Дуель без поспіху" if terms.unhurried else "Дуель") if terms.duel else "",
        f"Турнір із {terms.games} партій" if terms.tournament else "",
        "" if terms.unhurried else MODE_NAMES[terms.mode],
        "туз 14" if terms.ace == 14 else "",
    )
    return " · ".join(filter(None, parts))


def paragraphs(*blocks: str | Sequence[str]) -> str:
    """Blocks of lines with a blank line between them. Empty lines and blocks are left out."""
    joined = (
        block if isinstance(block, str) else "\n".join(filter(None, block)) for block in blocks
    )
    return "\n\n".join(filter(None, joined))


def copyable(text: str) -> str:
    """Set example commands as code, to be copied: a tap on «/gra 0» would send a bare /gra."""
    return EXAMPLE.sub(r"<code>\g<0></code>", text)


def as_html(words: str) -> str:
    """Turn plain text into a message's HTML, with its example commands copyable."""
    return copyable(safe(words))


def plain(html: str) -> str:
    return unescape(re.sub("<[^>]*>", "", html))


def folded_line(title: str, code: str) -> str:
    return f"<blockquote expandable>{title}: <code>{code}</code></blockquote>"


def folded(title: str, *lines: str) -> str:
    """A quote that opens on a tap."""
    return "\n".join((f"<blockquote expandable><b>{title}</b>", *lines)) + "</blockquote>"


def prepend_to_quote(quote: str, lines: Sequence[str]) -> str:
    """Put `lines` at the top of a folded quote, where they show without making it taller."""
    return quote.replace(">", ">" + "".join(f"{line}\n" for line in lines if line), 1)
