"""What a game has changed in the standings, and which of that is worth telling."""

from collections.abc import Iterator

from core.badges import Badge
from core.career import Career
from core.seats import Mode
from core.standings import Standings
from core.table import Table
from gopnichky_bot.outbox.news import News, RatingChange, Report, Topic
from gopnichky_bot.store.transaction import Transaction

_LEAD_FROM = 10  # points: early in a week the lead changes with every game
_RECORDS_FROM = 10  # tables
_STREAKS = (5, 7, 10, 15, 20, 25, 30, 40, 50)


async def report_on(
    tx: Transaction, table: Table, before: Standings, after: Standings, earlier: Report | None
) -> Report:
    """Report what this game has changed. `earlier` is the report on its tournament so far."""
    seats = {seat.player.id: index for index, seat in enumerate(table.seats) if seat.player}
    earlier = earlier or Report()
    ratings: dict[int, RatingChange] = {}
    news: list[News] = []
    for player, seat in seats.items():
        was = before.careers.get(player) or Career()
        now = after.careers[player]
        if table.terms.mode is Mode.STRATEGY and len(seats) > 1:
            start = earlier.ratings[seat].before if earlier.ratings else was.rating.shown
            ratings[seat] = RatingChange(start, now.rating.shown, now.rating.provisional)
        news += _about(seat, was, now, earlier)
    record_is_beaten = 0 < before.record_pot < after.record_pot
    if record_is_beaten and table.number > _RECORDS_FROM:
        news.append(News(Topic.RECORD, number=after.record_pot))
    if table.is_final_game and len(seats) > 1:
        news += await _new_leader(tx, seats, after)
    first, *others = seats
    rivalry = after.rivalries[first, others[0]] if len(others) == 1 else None
    began = earlier.climb[0] if earlier.climb else (before.careers.get(first) or Career()).climb
    climb = (began, after.careers[first].climb) if tx.private else None
    head_to_head = (rivalry.ahead, rivalry.behind) if rivalry else None
    return Report(ratings, head_to_head, tuple(news), climb)


def _about(seat: int, was: Career, now: Career, earlier: Report) -> Iterator[News]:
    kept = [badge for item in earlier.news if item.seat == seat for badge in item.badges]
    if badges := (*kept, *now.badges[len(was.badges) :]):
        yield News(Topic.BADGE, seat, badges=badges)
    streak = now.with_people.streak
    if streak > was.with_people.streak and streak in _STREAKS and Badge.TERROR not in badges:
        yield News(Topic.STREAK, seat, streak)


async def _new_leader(tx: Transaction, seats: dict[int, int], standings: Standings) -> list[News]:
    week = tx.week
    points, player = max((standings.points.get((week, player), 0), player) for player in seats)
    if points < _LEAD_FROM or player == tx.notes.leader:
        return []
    best = await tx.rankings.week(week).stretch(0, 2)
    if [person.id for person, theirs in best if theirs >= points] != [player]:
        return []
    tx.notes.leader = player
    return [News(Topic.LEADER, seats[player], points)]
