"""The week's table and the ratings, as views of /top."""

from collections.abc import Callable
from datetime import date

from core.rating import LISTED_DAYS, PROVISIONAL_GAMES
from core.seats import Player
from core.standings import GAMES_A_DAY, week_of
from gopnichky_bot.outbox.items import Screen
from gopnichky_bot.outbox.news import Crowning
from gopnichky_bot.services.queries.rankings import Listing
from gopnichky_bot.views.game.news import champions
from gopnichky_bot.views.text.lists import ranked, top_keyboard
from gopnichky_bot.views.text.names import CROWN, member_names, safe, shown_name
from gopnichky_bot.views.text.words import (
    COUNTING,
    folded,
    games,
    marks,
    paragraphs,
    stars,
    week_span,
)


def week(
    listing: Listing, asker: Player | None, today: date, hall: list[Crowning], *, rated: bool = True
) -> Screen:
    rows = _rows(listing, marks) or ["Цього тижня ще немає партій між людьми. Почати: /gra"]
    if asker and not listing.own:
        rows.append(f"<b>{safe(shown_name(asker))}</b> — {marks(0)}")
    career = listing.career
    if career.day == today.toordinal() and career.games_that_day >= GAMES_A_DAY:
        rows.append(f"Твої {GAMES_A_DAY} партій на сьогодні вже зіграно, нові бали — завтра.")
    fame = [f"{week_span(won.week)}: {champions(won)} — {marks(won.points)}" for won in hall]
    text = paragraphs(
        f"📅 <b>Тиждень {week_span(week_of(today))}</b>",
        rows,
        [
            f"<i>Бал — за кожну людину, яку обійдеш у партії. Щодня рахую твої перші "
            f"{GAMES_A_DAY} партій. Чемпіон носить {CROWN} весь наступний тиждень.</i>",
            COUNTING if listing.counting else "",
            folded("Зала слави", *fame) if fame else "",
        ],
    )
    return Screen(text, top_keyboard(listing.page, "top:week", rated=rated))


def rating(listing: Listing, asker: Player | None) -> Screen:
    rows = _rows(listing, str)
    unlisted = dict(listing.provisional_ratings)
    if asker and not listing.own and all(person.id != asker.id for person in unlisted):
        unlisted[asker] = listing.career.rating
    if not (rows or listing.provisional_ratings):
        rows = ["У рейтингу поки нікого. Почати: <code>/gra стратегія</code>"]
    for (person, own), name in zip(unlisted.items(), member_names([*unlisted]), strict=True):
        left = games(PROVISIONAL_GAMES - own.games)
        why = f"до списку ще {left}" if own.provisional else "зіграй, щоб повернутися в список"
        name = f"<b>{name}</b>" if asker and person.id == asker.id else name
        rows.append(f"{name} — {stars(own.shown, own.provisional)}, {why}")
    note = (
        "<i>Рейтинг враховує лише «Стратегію» проти людей. У список потрапляють після "
        f"{PROVISIONAL_GAMES} партій, а вибувають після {LISTED_DAYS} днів перерви.</i>"
    )
    text = paragraphs("⭐ <b>Рейтинг</b>", rows, [note, COUNTING if listing.counting else ""])
    return Screen(text, top_keyboard(listing.page, "top:rating"))


def _rows(listing: Listing, worded: Callable[[int], str]) -> list[str]:
    rows = [(row.place, row.player, worded(row.value)) for row in listing.page.items]
    own = listing.own
    return ranked(rows, (own.place, own.player, worded(own.value)) if own else None)
