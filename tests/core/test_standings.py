import random
from dataclasses import replace
from datetime import date

import pytest

from benchmarks import opponents
from core.career import Record, Rivalry
from core.ending import Ending
from core.rating import Rating, rated
from core.seats import Mode, Terms
from core.standings import Standings, week_of
from tests.support.tables import PEOPLE, dealt, finishing, key_of, played

OLYA, IVAN, TARAS = PEOPLE[:3]
MONDAY, TUESDAY, SUNDAY, NEXT_MONDAY = (date(2026, 3, day) for day in (2, 3, 8, 9))
STYLES = (opponents.one_above, opponents.noisy, opponents.at_random, opponents.upside_down)
"""The strongest first."""


def points(standings, day=MONDAY):
    return [standings.points.get((week_of(day), person.id)) for person in (OLYA, IVAN, TARAS)]


@pytest.mark.parametrize("seed", range(3))
def test_300_games_put_styles_of_known_strength_in_order(seed):
    rng, standings = random.Random(seed), Standings()

    def pick(game, seat):
        return STYLES[PEOPLE.index(seated[seat])](game, seat, rng.getrandbits(32))

    for _ in range(300):
        seated = rng.sample(PEOPLE[:4], rng.choice([2, 2, 3, 4]))
        table = dealt(seated, rng.randbytes(32).hex(), Terms(0, Mode.STRATEGY))
        standings.count(played(table, pick), MONDAY)
    shown = [standings.careers[person.id].rating.shown for person in PEOPLE[:4]]
    assert shown == sorted(set(shown), reverse=True)


def test_a_win_never_lowers_a_rating_nor_a_last_place_raises_it_and_no_step_is_wild():
    rng, ratings = random.Random(1), [Rating()] * 8
    for _ in range(300):
        rng.shuffle(ratings)
        before = ratings[: rng.randint(2, 8)]
        ratings[: len(before)] = after = rated(before, range(len(before), 0, -1))
        steps = [new.shown - old.shown for old, new in zip(before, after, strict=True)]
        assert steps[0] >= 0 >= steps[-1] and max(map(abs, steps)) <= 40


def test_only_strategy_between_people_is_rated_and_five_games_settle_it():
    standings = Standings()
    standings.count(finishing(OLYA, IVAN), MONDAY)
    standings.count(finishing(OLYA, None, mode=Mode.STRATEGY), MONDAY)
    assert standings.careers[OLYA.id].rating == Rating() and Rating().shown == 1000
    for games in range(1, 6):
        standings.count(finishing(None, OLYA, IVAN, mode=Mode.STRATEGY), MONDAY)
        assert standings.careers[OLYA.id].rating.provisional == (games < 5)
    assert standings.careers[OLYA.id].rating.shown > 1000 > standings.careers[IVAN.id].rating.shown


def test_a_week_gives_a_point_for_each_person_outscored_and_none_for_a_bot_or_a_draw():
    standings = Standings()
    standings.count(finishing(OLYA, IVAN, None, TARAS), MONDAY)
    standings.count(finishing(TARAS, None), TUESDAY)
    standings.count(dealt((OLYA, IVAN), key_of(588), Terms(0)).play_out(), TUESDAY)  # 44:44
    assert points(standings) == [2, 1, 0]
    standings.count(finishing(IVAN, OLYA), SUNDAY)
    standings.count(finishing(TARAS, OLYA), NEXT_MONDAY)
    assert (points(standings), points(standings, NEXT_MONDAY)) == ([2, 2, 0], [0, None, 1])
    assert standings.rivalries[OLYA.id, IVAN.id] == Rivalry(games=3, ahead=1, behind=1)
    assert standings.careers[TARAS.id].with_bots == Record(1, 1, 1, 1)


def test_only_a_players_own_first_ten_games_of_a_day_score():
    standings = Standings()
    for table in [finishing(OLYA, None)] * 3 + [finishing(OLYA, IVAN)] * 11:
        standings.count(table, MONDAY)
    standings.count(finishing(TARAS, IVAN, OLYA), MONDAY)
    assert points(standings) == [10, 0, 2]
    standings.count(finishing(OLYA, IVAN), TUESDAY)
    assert points(standings) == [11, 0, 2]
    assert standings.rivalries[OLYA.id, IVAN.id] == Rivalry(13, 12, 1)


def test_among_equals_a_better_place_gains_more_and_a_shared_win_never_loses():
    assert [it.shown for it in rated([Rating()] * 4, [30, 30, 20, 10])] == [1013, 1013, 998, 975]
    rng = random.Random(1)
    for _ in range(200):
        scores = [rng.randrange(3) for _ in range(rng.randint(2, 8))]
        equals = [it.mu for it in rated([Rating()] * len(scores), scores)]
        assert [mu for _, mu in sorted(zip(scores, equals, strict=True))] == sorted(equals)
        before = [Rating(rng.uniform(5, 45), rng.uniform(3, 8)) for _ in scores]
        for old, new, score in zip(before, rated(before, scores), scores, strict=True):
            assert new.mu >= old.mu or score < max(scores)


def test_a_tie_from_before_format_3_is_recounted_as_its_release_counted_it():
    def ratings(table):
        (standings := Standings()).count(table, MONDAY)
        return [standings.careers[person.id].rating.shown for person in PEOPLE[:4]]

    old = dealt(PEOPLE[:4], key_of(46), Terms(0, Mode.STRATEGY)).play_out()
    assert old.game.scores == (28, 20, 28, 15) and ratings(old) == [1006, 1006, 1006, 983]
    assert sorted(ratings(replace(old, ending=Ending.PLAYED, laid_for=()))) == [
        975,
        998,
        1013,
        1013,
    ]
