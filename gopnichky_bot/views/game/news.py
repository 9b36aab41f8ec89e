"""A result's news, and the week's champion."""

from collections.abc import Sequence

from core.badges import Badge
from core.ending import Ending
from core.story import Plot, story_of
from core.table import Table
from gopnichky_bot.outbox.news import Crowning, News, Topic
from gopnichky_bot.views.game.badges import named
from gopnichky_bot.views.text.names import CROWN, member_names
from gopnichky_bot.views.text.words import chips, counted, listed, marks, points, week_span

_MOST_LINES = 2
_MOST_NAMED = 2


def crowned(crowning: Crowning) -> str:
    noun = "Чемпіони" if len(crowning.champions) > 1 else "Чемпіон"
    title = f"{noun} тижня {week_span(crowning.week)}"
    return f"{CROWN} {title} — {champions(crowning)}: {marks(crowning.points)}"


def champions(crowning: Crowning) -> str:
    if (count := len(crowning.champions)) > _MOST_NAMED:
        return counted(count, "гравець", "гравці", "гравців")
    return listed(member_names(crowning.champions))


def news_lines(
    news: Sequence[News], names: Sequence[str], crowning: Crowning | None, story: str = ""
) -> list[str]:
    """The game's story and the top news, in two lines at most. /stat shows any badge left out."""
    ordered = sorted(news, key=lambda item: (list(Topic).index(item.topic), -_rarity(item.badges)))
    lines = [
        story,
        crowned(crowning) if crowning else "",
        *(_line(item, names[item.seat]) for item in ordered),
    ]
    return list(filter(None, lines))[:_MOST_LINES]


def story_line(table: Table, names: Sequence[str]) -> str:
    if table.terms.tournament:
        winners = []
        for scores in table.series.games:
            best = max(scores)
            winners.append("нічия" if scores.count(best) > 1 else names[scores.index(best)])
        return "📖 Партії беруть: " + ", ".join(winners)
    if table.early_winner is not None:
        return f"📖 {early_end(table, names)}"
    story = story_of(table.dealt)
    name = names[story.seat]
    score = points(story.points)
    when = f"у раунді {story.round_number}"
    match story.plot:
        case Plot.LAST_ROUND:
            return f"📖 {name} вириває перемогу в останньому раунді"
        case Plot.COMEBACK:
            return f"📖 {name} відіграє {score} і з {story.round_number}-го раунду веде до кінця"
        case Plot.BIG_TIE:
            return f"📖 Після нічиєї {name} забирає {score} за один раунд"
        case Plot.ROUT:
            return f"📖 Розгром: {name} відривається на {score}"
        case Plot.SHARED if not story.points:
            return "📖 Самі нічиї: жодного призу нікому не дістається"
        case Plot.SHARED:
            return "📖 Рівна гра: нікому не вдається відірватися"
        case Plot.LEAD if story.round_number == 1:
            return f"📖 {name} веде з першого раунду до останнього"
        case Plot.LEAD:
            return f"📖 {name} виходить уперед {when} і втримує перевагу"


def early_end(table: Table, names: Sequence[str]) -> str:
    """Why an unhurried duel has ended before its last round."""
    (winner,) = table.winners
    match table.ending:
        case Ending.DECIDED:
            return f"Після раунду {table.stage - 1} {names[winner]} поза досяжністю"
        case Ending.CONCEDED:
            return f"{names[1 - winner]} здається в раунді {table.stage}"
    return f"{names[1 - winner]} не встигає з ходом у раунді {table.stage}"


def _line(item: News, name: str) -> str:
    match item.topic:
        case Topic.RECORD:
            return f"💥 Рекордний банк групи: {chips(item.number)}"
        case Topic.LEADER:
            return f"📈 {name} лідирує цього тижня: {marks(item.number)}"
        case Topic.STREAK:
            return f"⚡ {name}: {counted(item.number, 'перемога', 'перемоги', 'перемог')} поспіль"
        case Topic.BADGE:
            return f"🎖 {name} отримує {_badges(item.badges)}"


def _badges(badges: Sequence[str]) -> str:
    names = [named([badge]) for badge in sorted(badges, key=lambda badge: -_rarity([badge]))]
    if len(names) > _MOST_NAMED:
        return f"{counted(len(names), 'відзнаку', 'відзнаки', 'відзнак')}, серед них {names[0]}"
    return f"{'відзнаки' if len(names) > 1 else 'відзнаку'} {listed(names)}"


def _rarity(badges: Sequence[str]) -> int:
    return max((list(Badge).index(Badge(badge)) for badge in badges), default=0)
