import os
import random
import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, reduce

import pytest

from core import puzzle_maker
from core.ending import Ending
from core.game import Game
from core.ladder import Rung
from core.position import Position
from core.progress import Progress
from core.puzzle import Puzzle, defend, meet, missed_ending
from core.run_of_days import Run
from core.seats import Mode, Player, Terms
from core.table import Table
from tests.support import brute_force, tables
from tests.support.puzzles import THROWN_AWAY

MONDAY = date(2026, 3, 2)
WEEK = [MONDAY + timedelta(days) for days in range(7)]
daily = cache(puzzle_maker.daily)


def right_cards(game):
    return brute_force.winning_cards(*Position.of(game, 0))


@pytest.mark.parametrize("day", WEEK[:6], ids=str)
def test_a_daily_puzzle_comes_of_legal_play_and_has_one_right_card(day):
    game = daily(day)
    replayed = Game(2, 1, game.rounds[0].prize, second_tie_burns=True)
    for played, following in zip(game.rounds, (*game.rounds[1:], game), strict=True):
        replayed = replayed.reveal(played.cards, following.prize)
    assert replayed == game and len(right_cards(game)) == 1
    assert len(game.hand(0)) == [4, 4, 5, 5, 5, 6][day.weekday()]


def test_a_harder_level_has_more_rounds_with_only_one_right_card():
    assert all(puzzle_maker.only_moves(puzzle_maker.make(str(n), 2)) >= 2 for n in range(5))
    assert any(puzzle_maker.only_moves(puzzle_maker.make(str(n), 1)) == 1 for n in range(5))


def test_simple_rules_seldom_solve_them_and_none_repeats():
    games = [puzzle_maker.make(f"sample {number}", 1) for number in range(40)]
    assert len({Position.of(game, 0) for game in games}) == len(games)
    for name, rule in puzzle_maker.SIMPLE_RULES.items():
        solved = sum(rule(Position.of(game, 0)) in right_cards(game) for game in games)
        assert solved <= 0.35 * len(games), name


def test_another_process_makes_the_same_puzzle():
    code = f"import datetime, core.puzzle_maker as maker; print(maker.daily({MONDAY!r}))"
    env = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.strip() == repr(daily(MONDAY))


@pytest.mark.parametrize("seed", range(6))
def test_every_right_card_goes_on_to_a_win_and_every_wrong_one_is_refuted(seed):
    rng, puzzle = random.Random(seed), Puzzle.of(puzzle_maker.make(f"play {seed}", 1 + seed % 3))
    while puzzle.in_play:
        game, right = puzzle.game, right_cards(puzzle.game)
        for card in set(game.hand(0)) - set(right):
            lost = puzzle.after(meet(game, card))
            assert lost.lost and not lost.solved and not right_cards(lost.game)
            assert lost.again().game == puzzle.start and lost.again().tries == 2
        puzzle = puzzle.after(meet(game, rng.choice(right)))
    assert puzzle.solved and puzzle.game.winners == (0,)


def test_the_defence_leaves_as_few_right_cards_as_it_can():
    for seed in range(4):
        game = puzzle_maker.make(f"defence {seed}", 1)
        [card] = right_cards(game)
        others = [game.reveal((card, x), y) for x in game.hand(1) for y in game.prizes_left]
        assert len(right_cards(defend(game, card))) == min(len(right_cards(x)) for x in others)


def test_a_missed_ending_is_seen_from_its_players_seat():
    ending = missed_ending(THROWN_AWAY, 1)
    before = THROWN_AWAY.positions[11]
    assert ending.round_number == 12 and Position.of(ending, 0) == Position.of(before, 1)


@pytest.mark.parametrize(
    ("days", "run"),
    [
        ([1, 2, 3], 3),
        ([1, 2, 4, 5], 4),
        ([1, 2, 5], 1),
        ([1, 3, 4, 5, 6, 7, 9], 1),
        ([1, 3, 4, 5, 6, 7, 8, 10], 8),
        ([1, 2, 2], 2),
    ],
)
def test_a_run_forgives_one_day_in_seven(days, run):
    assert reduce(Run.after, [MONDAY.toordinal() + day for day in days], Run()).days == run


@pytest.mark.parametrize(
    ("mistakes", "is_clear"),
    [((3, 2, 3, 0, 1, 0), True), ((9, 0, 1, 0, 3, 2, 3), True), ((3, 0, 2, 0, 3, 0), False)],
)
def test_a_change_in_mistakes_is_named_only_if_it_is_beyond_chance(mistakes, is_clear):
    trend = Progress(mistakes=mistakes).trend
    assert (trend.is_clear, trend.games, trend.lately) == (is_clear, 3, sum(mistakes[-3:]) / 3)
    assert Progress(mistakes=mistakes[:5]).trend is None


def test_a_game_with_a_hint_counts_in_the_score_but_its_picks_are_not_judged():
    lobby = Table(1, Terms(0, Mode.STRATEGY), "0" * 64).seat(Player(1, "Оля"))
    table = tables.played(
        lobby.seat(None, Rung.SPENDER).start(), lambda game, seat: game.hand(seat)[-seat]
    )
    alone, helped = (
        Progress().after(replace(table, ending=Ending.PLAYED, hinted=hinted), judged=True)
        for hinted in (False, True)
    )
    assert sum(alone.scores[Rung.SPENDER]) == 1 and helped.scores == alone.scores
    assert (len(alone.mistakes), helped.mistakes) == (1, ())
