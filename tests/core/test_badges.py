"""Each badge's worked game and its near miss, for the first seat. A game is named by its key."""

from datetime import date

import pytest

from core.badges import Badge, within_reach
from core.career import Career, Record
from core.deal import commitment
from core.seats import Terms
from core.standings import Standings
from tests.support.tables import PEOPLE, dealt, key_of, played

OLYA, IVAN = PEOPLE[:2]


def game(key, players=(OLYA, IVAN), **terms):
    return played(dealt(players, key_of(key), Terms(0, **terms)))


def tournament(*keys, players=(OLYA, IVAN)):
    first, *later = map(key_of, keys)
    promised = tuple(map(commitment, later))
    games = [played(dealt(players, first, Terms(0, games=len(keys)), later=promised))]
    for key in later:
        games.append(played(games[-1].next_game(key)))
    return games


def badges(*games):
    standings = Standings()
    for table in games:
        standings.count(table, date(2026, 3, 2))
    return standings.careers[OLYA.id].badges


WIN, LOSS, OVER_A_BOT = game(4), game(0), game(4, (OLYA, None))  # 49:33, 41:50, 49:33
WORKED = {
    Badge.FIRST_WIN: ([WIN], [LOSS]),
    Badge.HAT_TRICK: ([WIN] * 3, [WIN, WIN, LOSS, WIN, WIN, OVER_A_BOT]),
    Badge.DUELLIST: (
        [game(4, places=2)],
        [WIN, game(0, places=2), game(4, (OLYA, None), places=2)],
    ),
    Badge.LAST_WORD: ([game(25)], [game(76)]),  # one behind before the last round, and level
    Badge.BARGAIN: ([game(38)], [game(13)]),  # the king goes to a 5, and to a 6
    Badge.COURT: ([game(25)], [game(4), game(5), game(16), game(23)]),  # each lacks one of the four
    Badge.STEAMROLLER: ([game(365)], [game(10)]),  # six rounds in a row, and five
    Badge.REGULAR: ([LOSS] * 25, [LOSS] * 24 + [OVER_A_BOT]),
    Badge.COMEBACK: ([game(25)], [game(27)]),  # won from 25 behind, and from 24
    Badge.ROUT: ([game(98)], [game(598)]),  # 70 points, and 69
    Badge.WHISKER: ([game(22)], [game(638), game(588)]),  # 46:45, then 40:38 and 44:44
    Badge.LONG_TIE: ([game(11)], [game(2)]),  # two ties in a row, and one
    Badge.CUP: (tournament(0, 4, 5), tournament(4, 0, 11)),
    Badge.CROWD: ([game(3, PEOPLE[:6])], [game(3, [*PEOPLE[:5], None])]),
    Badge.TERROR: ([WIN] * 7, [WIN] * 6 + [LOSS, WIN]),
    Badge.LEGEND: ([WIN] * 100, [WIN] * 99 + [LOSS, OVER_A_BOT]),
}


@pytest.mark.parametrize("badge", Badge)
def test_a_badge_is_earned_once_and_not_by_a_near_miss(badge):
    earning, missing = WORKED[badge]
    assert badges(*earning, *earning).count(badge) == badges(*earning).count(badge) == 1
    assert badge not in badges(*missing)


def test_autoplay_earns_what_a_win_does_but_no_feat():
    absent = dealt((OLYA, IVAN), key_of(25), Terms(0, places=2)).play_out()
    assert absent.game == game(25).game
    assert badges(absent) == (Badge.FIRST_WIN, Badge.DUELLIST)


def test_the_next_badge_is_a_milestone_half_done_or_else_the_easiest_that_can_be_had():
    def after(games, *, company=True):
        career = Career(Record(games, wins=1), badges=(Badge.FIRST_WIN,))
        return within_reach(career, company=company)

    assert (after(12), after(13)) == (Badge.HAT_TRICK, Badge.REGULAR)
    assert after(0, company=False) is Badge.LAST_WORD
    assert within_reach(Career(), company=False) is Badge.FIRST_WIN
    assert within_reach(Career(badges=tuple(Badge)), company=True) is None
