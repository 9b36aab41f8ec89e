"""A game's result."""

from collections.abc import Iterator, Sequence

from core.invitation import Invitation
from core.seats import Mode, Player
from core.table import Table
from gopnichky_bot.outbox.items import Button, Keyboard, Screen
from gopnichky_bot.outbox.news import Crowning, RatingChange, Report
from gopnichky_bot.views.game.board import folded_key, standings
from gopnichky_bot.views.game.invitation import accept_button
from gopnichky_bot.views.game.ladder import next_step, progress
from gopnichky_bot.views.game.news import news_lines, story_line
from gopnichky_bot.views.text.names import CROWN, mention, safe, seat_names, shown_name, units
from gopnichky_bot.views.text.words import (
    NBSP,
    bank,
    burning,
    counted,
    listed,
    paragraphs,
    plain,
    points,
    priced,
    signed,
    stars,
    variant,
)

_MOST_NOTIFIED = 5
_MOST_NAMED = 3
_CAPTION = 1024
_NO_HONOURS = "💤 Партію {} дограв я, тож у тиждень, рейтинг і відзнаки вона не йде"


def result(
    table: Table,
    queue: Sequence[Player] = (),
    report: Report | None = None,
    crowning: Crowning | None = None,
    offered: Invitation | None = None,
) -> Screen:
    """The result's text, complete even without its picture. Names are cut to fit a caption."""
    for longest in (None, *range(16, 2, -2)):
        text = _result(table, queue, report or Report(), crowning, longest)
        if units(plain(text)) <= _CAPTION:
            break
    offer = ((accept_button(offered, named=True),),) if offered else ()
    return Screen(text, (*offer, *_keyboard(table, report)))


def resignation(table: Table, report: Report) -> Screen:
    text = paragraphs(
        f"🏳 <b>Ти здаєшся</b> в раунді {table.stage} · партія {table.number}",
        news_lines(report.news, list(map(safe, seat_names(table))), None),
        progress(table, *report.climb) if report.climb else "",
        folded_key(table),
    )
    return Screen(text, _keyboard(table, report))


def _keyboard(table: Table, report: Report | None) -> Keyboard:
    again = f"again:{table.tag}:{table.number}"
    stake = table.terms.stake
    reviewable = table.begun and table.terms.mode is Mode.STRATEGY
    games = [Button(priced("🔁 Реванш", stake), again, style="success")]
    if not (table.terms.tournament or table.terms.unhurried):
        games.append(Button(priced("🏆 Турнір", stake), f"{again}:series"))
    review = [Button("🔎 Розбір", f"review:{table.tag}:{table.number}")] if reviewable else []
    rows = [review, games] if stake else [games + review]  # two priced buttons fill a row
    onward = (next_step(*report.climb),) if report and report.climb else ()
    return *(tuple(row) for row in rows if row), *onward


def _result(
    table: Table,
    queue: Sequence[Player],
    report: Report,
    crowning: Crowning | None,
    longest: int | None,
) -> str:
    terms, names = table.terms, list(map(safe, seat_names(table, longest)))
    tallies, *news = remarks(table, names, report, crowning)
    numbers = (
        f"Партії {table.pot_number}–{table.number}" if table.earlier else f"Партія {table.number}"
    )
    waiting = ", ".join(mention(person, safe(shown_name(person, longest))) for person in queue)
    return paragraphs(
        [
            headline(table, names, len(queue)),
            f"{numbers} · {variant(terms)} · {bank(table.pot)}",
            _invitation(table, names) if table.invited else "",
        ],
        [*_rows(table, names, report), *tallies],
        *news,
        f"Наступні за стіл: {waiting}. Тисни «Реванш» або надішли /gra" if waiting else "",
        folded_key(table),
    )


def _invitation(table: Table, names: list[str]) -> str:
    host = mention(table.host, _uncrowned(names)[0])
    stood_in = any(seat == 0 for _, seat in table.laid_for)
    return f"✉️ {host} запрошує" + (", а карти кладе бот" if stood_in else "")


def remarks(
    table: Table, names: list[str], report: Report, crowning: Crowning | None = None
) -> list[list[str]]:
    """What a result says under its rows, in three blocks. Some lines are empty."""
    burned = 0 if table.terms.tournament else table.dealt.burned
    names = _uncrowned(names)
    story = story_line(table, names) if table.honoured else _NO_HONOURS.format(table.number)
    return [
        [f"🔥 {burning(burned)}" if burned else "", _rivalry(table, names, report)],
        news_lines(report.news, names, crowning, story),
        [progress(table, *report.climb) if report.climb else ""],
    ]


def rating_change(change: RatingChange) -> str:
    now = stars(change.after, change.provisional)
    return f"⭐{now}{NBSP}({signed(change.after - change.before)})"


def _uncrowned(names: list[str]) -> list[str]:
    """The names without crowns, for lines that have an emoji of their own."""
    return [name.removeprefix(f"{CROWN} ") for name in names]


def headline(table: Table, names: list[str], waiting: int = 0) -> str:
    terms, first = table.terms, table.winners
    if not first:
        drawn = "Турнір закінчується нічиєю!" if terms.tournament else "Нічия!"
        return f"<b>🤝 {drawn}{' Ставки повертаю.' if terms.stake else ''}</b>"
    # Only a message's first five mentions notify, and the queue needs them more.
    host_mentions = 1 if table.invited else 0
    notify = not waiting or len(first) + waiting + host_mentions <= _MOST_NOTIFIED
    people = [seat.player if notify else None for seat in table.seats]
    if table.invited:  # the invitation's host is mentioned on a line of their own
        people[0] = None
    winners = listed([mention(people[seat], names[seat]) for seat in first])
    if len(first) > _MOST_NAMED and waiting:  # or the caption would not hold them all
        winners = counted(len(first), "гравець", "гравці", "гравців")
    if len(first) == 1:
        return f"<b>🏆 {'У турнірі перемагає' if terms.tournament else 'Перемагає'} {winners}!</b>"
    return f"<b>🤝 {'Банк' if terms.stake else 'Перемогу'} ділять {winners}!</b>"


def _rows(table: Table, names: list[str], report: Report) -> Iterator[str]:
    game, stake = table.dealt, table.terms.stake
    if table.terms.tournament:
        order, rows = table.series.ranking, standings(table, names)
    else:
        order = sorted(range(game.players), key=lambda seat: -table.merits[seat])
        rows = [f"{names[seat]} — {points(game.scores[seat])}" for seat in order]
    for seat, row in zip(order, rows, strict=True):
        if stake and table.winners:
            row += f" · <b>{signed(table.payouts[seat] - stake)}</b>"
        if change := report.ratings.get(seat):
            row += f" · {rating_change(change)}"
        yield row


def _rivalry(table: Table, names: list[str], report: Report) -> str:
    if not report.rivalry:
        return ""
    pair = [name for name, seat in zip(names, table.seats, strict=True) if seat.player]
    # Whoever leads comes first, so that the order does not depend on the seating.
    (more, leader), (less, other) = sorted(zip(report.rivalry, pair, strict=True), reverse=True)
    return f"⚔️ За весь час: {leader} {more}:{less} {other}"
