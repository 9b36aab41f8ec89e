"""A person's progress, for the private /stat and for home. Plain text."""

from babel.numbers import format_decimal

from core.progress import FEWEST_COMPARED, Progress, Trend
from gopnichky_bot.state.notes import Notes
from gopnichky_bot.views.game.puzzle import run_line
from gopnichky_bot.views.text.opponents import name_of
from gopnichky_bot.views.text.words import UKRAINIAN, counted, games, number


def lines(notes: Notes, today: int) -> list[str]:
    progress, book = notes.progress or Progress(), notes.puzzles
    found = [
        f"{name_of(rung)}: {counted(wins, 'перемога', 'перемоги', 'перемог')}, "
        + counted(losses, "поразка", "поразки", "поразок")
        for rung, (wins, losses) in sorted(progress.scores.items())
    ]
    if trend := progress.trend:
        found.append(_trend(trend))
    elif progress.scores:
        left = games(2 * FEWEST_COMPARED - len(progress.mistakes))
        found.append(f"Ще {left} без підказок — і скажу, чи граєш ти точніше.")
    if book and book.solved:
        solved = f"🧩 Розв’язано задач: {number(book.solved)}"
        found.append(" · ".join(filter(None, [solved, run_line(book, today)])))
    return found


def _trend(trend: Trend) -> str:
    before, lately = (
        format_decimal(mean, "0.0", UKRAINIAN) for mean in (trend.before, trend.lately)
    )
    outcome = "Помітної зміни немає"
    if trend.is_clear:
        outcome = "📈 Граєш точніше" if trend.lately < trend.before else "📉 Помилок побільшало"
    period = f"За останні {games(trend.games)}"
    return f"{outcome}. {period} грубих помилок {lately} на партію, а до того було {before}."
