"""Badges: feats of one game, and milestones of a career. They pay nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby

from core.cards import ACE, KING
from core.career import Career
from core.table import Table


class Badge(StrEnum):
    """Listed roughly from the easiest to the hardest. The values are stored."""

    FIRST_WIN = "first win"
    HAT_TRICK = "hat trick"
    DUELLIST = "duellist"
    LAST_WORD = "last word"
    BARGAIN = "bargain"
    COURT = "court"
    STEAMROLLER = "steamroller"
    REGULAR = "regular"
    COMEBACK = "comeback"
    ROUT = "rout"
    WHISKER = "whisker"
    LONG_TIE = "long tie"
    CUP = "cup"
    CROWD = "crowd"
    TERROR = "terror"
    LEGEND = "legend"


@dataclass(frozen=True)
class _Play:
    """A finished game as one seat played it."""

    table: Table
    seat: int

    @cached_property
    def takes(self) -> list[tuple[int, tuple[int, ...]]]:
        """The card laid and the prizes taken, for each round that this seat took."""
        rounds = zip(self.table.dealt.rounds, self.table.dealt.hauls, strict=True)
        return [
            (played.cards[self.seat] or 0, haul)
            for played, haul in rounds
            if played.taker == self.seat
        ]

    @cached_property
    def won(self) -> bool:
        merits = self.table.merits
        return merits.count(max(merits)) == 1 and merits[self.seat] == max(merits)

    @property
    def won_on_points(self) -> bool:
        """Whether the cards gave the win, and not a rival who resigned or ran out of time."""
        return self.won and (self.table.over or self.table.dealt.decided)

    @cached_property
    def leads(self) -> list[int]:
        return self.table.dealt.leads(self.seat)

    @property
    def longest_run(self) -> int:
        runs = groupby(played.taker for played in self.table.dealt.rounds)
        return max((len(list(run)) for taker, run in runs if taker == self.seat), default=0)

    @property
    def took_after_two_ties(self) -> bool:
        takers = [played.taker for played in self.table.dealt.rounds]
        return (None, None, self.seat) in zip(takers, takers[1:], takers[2:], strict=False)

    @property
    def won_the_cup(self) -> bool:
        table = self.table
        if not (table.terms.tournament and table.is_final_game):
            return False
        return self.seat in (table.series.leaders if table.draw_was_a_win else table.winners)


_FEATS: dict[Badge, Callable[[_Play], bool]] = {
    Badge.DUELLIST: lambda play: play.won and play.table.terms.duel,
    Badge.LAST_WORD: lambda play: play.won_on_points and play.leads[-2] < 0,
    Badge.BARGAIN: lambda play: any(card <= 5 and KING in haul for card, haul in play.takes),
    Badge.COURT: lambda play: {ACE, 11, 12, KING} <= {p for _, haul in play.takes for p in haul},
    Badge.STEAMROLLER: lambda play: play.longest_run >= 6,
    Badge.COMEBACK: lambda play: play.won_on_points and min(play.leads) <= -25,
    Badge.ROUT: lambda play: play.table.dealt.scores[play.seat] >= 70,
    Badge.WHISKER: lambda play: play.won_on_points and play.leads[-1] == 1,
    Badge.LONG_TIE: lambda play: play.took_after_two_ties,
    Badge.CUP: lambda play: play.won_the_cup,
    Badge.CROWD: lambda play: play.won and len(play.table.people) >= 6,
}
_MILESTONES: dict[Badge, tuple[Callable[[Career], int], int]] = {
    Badge.FIRST_WIN: (lambda career: career.with_people.wins + career.with_bots.wins, 1),
    Badge.HAT_TRICK: (lambda career: career.with_people.streak, 3),
    Badge.TERROR: (lambda career: career.with_people.streak, 7),
    Badge.REGULAR: (lambda career: career.with_people.games, 25),
    Badge.LEGEND: (lambda career: career.with_people.wins, 100),
}
_TITLES = {Badge.DUELLIST, Badge.CUP, Badge.CROWD}
"""These badges ask only for a win, so a win on autoplay earns them too."""
_NEED_PEOPLE = {*_TITLES, *_MILESTONES} - {Badge.FIRST_WIN}


def earned(table: Table, seat: int, career: Career) -> list[Badge]:
    """The badges that this game newly earns the seat. `career` must already count the game.

    A seat that was mostly on autoplay earns no feat, apart from `_TITLES`. A draw earns nothing,
    though the tournament that it ends may still be won.
    """
    play = _Play(table, seat)
    by_hand = table.played_by_hand(seat)

    def deserves(badge: Badge) -> bool:
        if table.counts_as_a_draw and badge is not Badge.CUP:
            return False
        if milestone := progress(badge, career):
            done, goal = milestone
            return done >= goal
        return (by_hand or badge in _TITLES) and _FEATS[badge](play)

    return list(filter(deserves, _lacking(career, company=len(table.people) > 1)))


def progress(badge: Badge, career: Career) -> tuple[int, int] | None:
    """A milestone's count so far and its goal, or None for a badge that is a feat."""
    if badge not in _MILESTONES:
        return None
    measure, goal = _MILESTONES[badge]
    return measure(career), goal


def within_reach(career: Career, *, company: bool) -> Badge | None:
    """The unearned milestone nearest its goal, if half done, or else the easiest unearned badge."""

    def nearness(badge: Badge) -> float:
        done, goal = progress(badge, career) or (0, 1)
        return done / goal if 2 * done >= goal else 0

    return max(_lacking(career, company=company), key=nearness, default=None)


def _lacking(career: Career, *, company: bool) -> list[Badge]:
    return [
        badge
        for badge in Badge
        if badge not in career.badges and (company or badge not in _NEED_PEOPLE)
    ]
