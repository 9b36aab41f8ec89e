from functools import partial
from zipfile import ZipFile

import numpy as np
import pytest
from hatchling.builders.wheel import WheelBuilder

from benchmarks import fit_values
from benchmarks.chances import four_card_misses, games_between
from benchmarks.opponents import exploiter, noisy
from benchmarks.strength import pot_share
from core.computer import balanced, choose, endgame, values
from core.computer.matrix import solve
from core.computer.values import FITTED, Positions
from core.game import Game
from core.position import Position
from tests.support.process import ROOT


def test_with_four_cards_left_the_values_are_near_the_exact_ones():
    misses = four_card_misses(list(games_between([noisy], [2], 40)))
    assert len(misses) > 20 and misses.mean() < 0.04


@pytest.mark.parametrize("cards", FITTED)
def test_changing_sides_changes_only_the_sign_and_a_lead_helps(cards):
    ours, nets = fit_values.sample(cards, 200, np.random.default_rng(0)), values.shipped()
    theirs = Positions(ours.theirs, ours.mine, ours.prizes, ours.carried, -ours.lead)
    ahead = Positions(*ours[:-1], ours.lead + 8)
    assert theirs.values(nets) == pytest.approx(-ours.values(nets), abs=1e-4)
    assert (ahead.values(nets) - ours.values(nets)).mean() > 0.05


@pytest.mark.parametrize(("carried", "tie"), [(0, 1), (4, -1)])
def test_a_round_leads_where_the_rules_say(carried, tie):
    position = Position((3, 9), (3, 7), carried, 10 - carried, (2,), -9)
    ends = values.after(*map(np.array, ((3, 9), (3, 7), 10, position.kept_by_a_tie, (2,), -9)))
    assert ends.values({}).tolist() == endgame.payoffs(position) == [[tie, -1], [-1, 1]]


def test_a_king_is_wasted_on_an_ace_worth_1_but_not_on_one_worth_14():
    cheap, dear = (balanced.payoffs(Game(2, ace, 1), 0)[12, 11] for ace in (1, 14))
    assert cheap < -0.1 and dear > 0.3


def test_a_rival_that_knows_its_odds_does_not_run_away_with_the_games():
    assert pot_share(choose, [partial(exploiter, values.shipped())], players=2, games=30) > 0.25


def test_games_solved_in_step_have_the_values_of_those_solved_alone():
    tables = np.random.default_rng(0).integers(-1, 2, (50, 6, 6))
    alone = [solve(table.tolist())[0] for table in tables]
    assert fit_values.solve_all(tables) == pytest.approx(alone, abs=1e-4)


def test_the_seed_alone_decides_a_fit_and_the_fit_learns():
    first, again, other = (fit_values.fit(seed, 3000, range(2, 3)) for seed in (0, 0, 1))
    assert all(map(np.array_equal, first[2], again[2]))
    assert not np.array_equal(first[2].last, other[2].last)
    fresh = fit_values.sample(2, 500, np.random.default_rng(2))
    assert abs(fresh.values(first) - fresh.values(values.shipped())).mean() < 0.12


def test_the_wheel_carries_the_weights(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive, archive.open("core/computer/values.npz") as file:
        assert list(values.load(file)) == list(FITTED)
