"""A group's standings, as a sum over its finished games. Chips are no part of them."""

from dataclasses import dataclass, field, replace
from datetime import date
from itertools import permutations

from core.badges import earned
from core.career import Career, Record, Rivalry
from core.rating import rated, rated_before_format_3
from core.seats import Mode
from core.table import Table

GAMES_A_DAY = 10


def week_of(day: date) -> int:
    """The Monday of the day's week, as an ordinal."""
    return day.toordinal() - day.weekday()


@dataclass
class Standings:
    """All of the standings, or just the entries that some games will touch."""

    careers: dict[int, Career] = field(default_factory=dict)
    points: dict[tuple[int, int], int] = field(default_factory=dict)
    """Weekly points, keyed by week and player."""
    rivalries: dict[tuple[int, int], Rivalry] = field(default_factory=dict)
    """Keyed by player and rival."""
    record_pot: int = 0

    def copy(self) -> "Standings":
        return Standings(
            dict(self.careers), dict(self.points), dict(self.rivalries), self.record_pot
        )

    def count(self, table: Table, day: date) -> None:
        """Add a finished game. Count each game once, in the order in which they were played."""
        seats = {seat.player.id: index for index, seat in enumerate(table.seats) if seat.player}
        scores = {player: table.merits[seat] for player, seat in seats.items()}
        for player, seat in seats.items():
            self.careers[player] = _career_after(
                self.careers.get(player) or Career(), table, seat, day
            )
        if table.resigned or not table.honoured:
            return
        if len(seats) > 1:
            self._count_rivals(scores, week_of(day))
            if table.terms.mode is Mode.STRATEGY and not table.counts_as_a_draw:
                self._rate(table, scores, day)
        for player, seat in seats.items():
            career = self.careers[player]
            if badges := earned(table, seat, career):
                self.careers[player] = replace(career, badges=(*career.badges, *map(str, badges)))
        if table.is_final_game:
            self.record_pot = max(self.record_pot, table.pot)

    def _count_rivals(self, scores: dict[int, int], week: int) -> None:
        for player, rival in permutations(scores, 2):
            rivalry = self.rivalries.get((player, rival)) or Rivalry()
            self.rivalries[player, rival] = rivalry.after(scores[player], scores[rival])
            if self.careers[player].games_that_day <= GAMES_A_DAY:
                points = self.points.get((week, player), 0)
                self.points[week, player] = points + (scores[player] > scores[rival])

    def _rate(self, table: Table, scores: dict[int, int], day: date) -> None:
        rate = rated if table.ending else rated_before_format_3
        ratings = rate([self.careers[player].rating for player in scores], [*scores.values()])
        for player, rating in zip(scores, ratings, strict=True):
            self.careers[player] = replace(
                self.careers[player], rating=rating, rated_on=day.toordinal()
            )


def _career_after(career: Career, table: Table, seat: int, day: date) -> Career:
    drawn = table.counts_as_a_draw
    won = not table.resigned and table.merits[seat] == max(table.merits)

    def after(record: Record) -> Record:
        return record.after_a_draw() if drawn else record.after(won=won)

    today = day.toordinal()
    if table.terms.stake and table.is_final_game:
        gain = table.payouts[seat] - table.terms.stake
        career = replace(career, net=career.net + gain, best_gain=max(career.best_gain, gain))
    if not table.honoured:
        return career
    if len(table.people) == 1:
        if (opponent := table.opponent) and not drawn:
            career = replace(career, climb=career.climb.after(opponent, won=won, aided=table.aided))
        return replace(career, with_bots=after(career.with_bots))
    return replace(
        career,
        with_people=after(career.with_people),
        day=today,
        games_that_day=1 + (career.games_that_day if career.day == today else 0),
    )
