import itertools
import random
from operator import mul

import pytest

from benchmarks import opponents
from benchmarks.strength import play, pot_share
from core.cards import RANKS
from core.computer import choose, endgame
from core.computer.matrix import solve
from core.computer.plan import best_without
from core.computer.reading import read
from core.game import Game, Round


def position(prize, *rounds, ace=1):
    """The game after rounds given as (prize, first seat's card, second seat's card, ...)."""
    played = tuple(Round(turned, tuple(cards)) for turned, *cards in rounds)
    return Game(len(rounds[0]) - 1, ace, prize, played)


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("ace", [1, 14])
def test_it_lays_a_card_that_it_holds_at_every_table(players, ace):
    def checked(game, seat, seed):
        card = choose(game, seat, seed)
        assert card in game.hand(seat)
        return card

    # Matchers tie with each other, which narrows the field and leaves hands of different sizes.
    table = [checked, opponents.at_random, *[opponents.matches] * (players - 2)]
    game = play(table, ace, random.Random(players))
    assert players < 5 or len({len(game.hand(seat)) for seat in range(players)}) > 1


def test_after_sitting_out_it_spends_its_best_card_on_the_last_prize():
    ties = [(rank, None, rank, rank) for rank in range(3, 12)]
    game = position(13, (2, 1, 2, 2), *ties, (12, None, 12, 1), (1, 2, 1, 12))
    assert game.hand(0) == tuple(range(3, 14))
    assert choose(game, 0, 0) == 13


@pytest.mark.parametrize("players", [2, 4])
def test_the_seed_alone_varies_the_card(players):
    game = Game(players, 1, 7)
    cards = [choose(game, 0, seed) for seed in range(20)]
    random.seed(1)
    assert [choose(game, 0, seed) for seed in reversed(range(20))] == cards[::-1]
    assert len(set(cards)) > 1


def test_it_mostly_tops_a_matcher_cheaply():
    game = position(8, (3, 4, 3), (11, 12, 11), (6, 7, 6), (13, 1, 13), (2, 3, 2))
    assert sum(choose(game, 0, seed) in (9, 10) for seed in range(40)) > 30


def test_a_habit_is_trusted_only_once_it_has_been_seen():
    game = position(8, (3, 1, 5), (10, 12, 12), (1, 7, 3), (7, 2, 9))
    reading = read(game, 1)
    assert reading.trust > 0.95 > read(Game(2, 1, 8), 1).trust
    assert reading.now[reading.hand.index(10)] > 0.6
    assert [sum(odds) for odds in (reading.now, *reading.later)] == pytest.approx([1] * 9)


@pytest.mark.parametrize(
    "style", [opponents.matches, opponents.one_above, opponents.counter, opponents.highest_first]
)
def test_it_beats_a_predictable_rival(style):
    assert pot_share(choose, [style], players=2, games=10) >= 0.9


def test_it_takes_more_than_a_fair_share_at_a_table_of_four():
    assert pot_share(choose, list(opponents.TARGETS.values()), players=4, games=12) >= 0.5


def test_at_a_table_of_three_it_lays_the_only_card_that_can_still_win():
    played = play([opponents.noisy] * 3, 1, random.Random(699))
    game = Game(3, 1, played.rounds[11].prize, played.rounds[:11])
    assert (game.scores, game.points(game.at_stake), game.hand(0)) == ((11, 27, 26), 20, (6, 7))
    laid, for_points = (
        [player(game, 0, seed) for seed in range(40)].count(7)
        for player in (choose, opponents.for_points)
    )
    assert laid > for_points + 10


def test_the_odds_of_a_matrix_game_guarantee_its_value():
    luck = random.Random(0)
    for _ in range(200):
        height, width = luck.randint(1, 13), luck.randint(1, 13)
        payoffs = [[luck.randint(-1, 1) for _ in range(width)] for _ in range(height)]
        columns = list(zip(*payoffs, strict=True))
        value, odds = solve(payoffs)
        rival_value, _ = solve([[-payoff for payoff in column] for column in columns])
        assert sum(odds) == pytest.approx(1)
        assert min(sum(map(mul, odds, column)) for column in columns) == pytest.approx(value)
        assert rival_value == pytest.approx(-value)


def test_the_plan_agrees_with_trying_every_assignment():
    luck = random.Random(0)
    for _ in range(100):
        prizes = luck.randint(1, 4)
        cards = range(prizes + luck.randint(1, 2))
        gains = [[luck.randint(0, 9) for _ in cards] for _ in range(prizes)]
        expected = [
            max(
                sum(row[card] for row, card in zip(gains, order, strict=True))
                for order in itertools.permutations(set(cards) - {spent}, prizes)
            )
            for spent in cards
        ]
        assert best_without(gains) == pytest.approx(expected)


def test_the_endgame_carries_a_tie_and_burns_a_last_one():
    # A tie now puts all 12 points on the last cards; a tie on those leaves the lead as it is.
    assert endgame.payoffs((5, 9), (5, 7), 10, (2,), lead=-9) == [[1, -1], [-1, 1]]
    assert endgame.payoffs((5, 9), (5, 9), 10, (2,), lead=-1) == [[-1, -1], [1, -1]]


def test_the_endgame_agrees_with_a_plain_search():
    def table(mine, theirs, stake, prizes, lead):
        def result(card, other):
            ahead = lead + stake * endgame.sign(card - other)
            if not prizes:
                return endgame.sign(ahead)
            hands = sorted(set(mine) - {card}), sorted(set(theirs) - {other})
            carried = stake if card == other else 0
            tables = [table(*hands, carried + p, prizes - {p}, ahead) for p in prizes]
            return sum(solve(payoffs)[0] for payoffs in tables) / len(prizes)

        return [[result(card, other) for other in theirs] for card in mine]

    luck = random.Random(0)
    for _ in range(4):
        mine, theirs = (tuple(sorted(luck.sample(range(1, 7), 4))) for _ in range(2))
        stake, *prizes = luck.sample(RANKS, 4)
        lead = luck.randint(-8, 8)
        rows = endgame.payoffs(mine, theirs, stake, tuple(prizes), lead)
        assert rows == [pytest.approx(row) for row in table(mine, theirs, stake, set(prizes), lead)]
