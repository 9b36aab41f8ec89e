from dataclasses import replace

import pytest

from core.deal import commitment
from core.errors import IllegalMove
from core.replay import follows_on
from core.seats import Player, Terms
from core.series import Series
from core.table import Table
from tests.support.worked import GAMES

KEYS = [game["key"] for game in GAMES[:3]]


@pytest.mark.parametrize(
    ("games", "points", "places"),
    [
        (((50, 30, 11), (10, 40, 41), (30, 30, 31)), (2, 2, 4), (3, 2, 1)),
        (((46, 45), (46, 45), (0, 91)), (2, 1), (1, 2)),
        (((50, 40, 1), (40, 50, 1), (30, 30, 30)), (3, 3, 0), (1, 1, 3)),
    ],
    ids=["sums part equals", "points before sums", "a shared first place"],
)
def test_a_point_for_each_rival_outscored(games, points, places):
    assert (Series(games).points, Series(games).places) == (points, places)


def first_game():
    table = Table(7, Terms(25, games=3), KEYS[0], later=tuple(map(commitment, KEYS[1:])))
    return table.seat(Player(1, "Оля")).seat(Player(2, "Іван")).start().play_out()


def test_the_pot_waits_for_the_last_game_and_each_key_is_the_promised_one():
    first = first_game()
    second = first.next_game(KEYS[1]).play_out()
    third = second.next_game(KEYS[2]).play_out()
    assert [table.payouts for table in (first, second, third)] == [(0, 0), (0, 0), (50, 0)]
    assert third.series.games == tuple(tuple(game["scores"]) for game in GAMES[:3])
    assert (third.number, third.pot_number) == (9, 7)
    with pytest.raises(IllegalMove):
        first.next_game(KEYS[2])
    assert follows_on(first, second) and not follows_on(first, third)
    assert not follows_on(first, replace(second, earlier=((33, 58),)))


def test_a_tournament_that_ends_level_is_split_like_any_pot():
    table = Table(3, Terms(7, games=3), KEYS[0])
    for number in range(3):
        table = table.seat(Player(number, ""))
    table = table.start().play_out()
    mirrored = tuple(91 - score for score in table.game.scores)
    level = replace(table, earlier=((*mirrored[:2], 0), (5, 5, 0)))
    assert level.series.totals[:2] == (96, 96) and level.payouts == (11, 10, 0)
