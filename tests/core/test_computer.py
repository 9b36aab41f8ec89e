import itertools
import random
from dataclasses import replace
from operator import mul

import pytest

from benchmarks import opponents
from benchmarks.strength import play, pot_share
from core.cards import RANKS
from core.certain_win import winning_cards
from core.computer import choose, choose_at, endgame
from core.computer.advice import Reason, advise
from core.computer.matrix import solve
from core.computer.plan import best_without
from core.computer.reading import read
from core.game import Game, Round
from core.ladder import Rung
from core.position import Position, sign


def position(prize, *rounds, ace=1):
    """The game after rounds given as (prize, first seat's card, second seat's card, ...)."""
    played = tuple(Round(turned, tuple(cards)) for turned, *cards in rounds)
    return Game(len(rounds[0]) - 1, ace, prize, played, second_tie_burns=True)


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
    game = replace(game, second_tie_burns=False)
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
    played = play([opponents.noisy] * 3, 1, random.Random(699), second_tie_burns=False)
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
    assert endgame.payoffs(Position((5, 9), (5, 7), 0, 10, (2,), -9)) == [[1, -1], [-1, 1]]
    assert endgame.payoffs(Position((5, 9), (5, 9), 0, 10, (2,), -1)) == [[-1, -1], [1, -1]]


@pytest.mark.parametrize("burns", [True, False])
def test_the_endgame_agrees_with_a_plain_search(burns):
    def table(mine, theirs, carried, prize, prizes, lead):
        def result(card, other):
            ahead = lead + (carried + prize) * sign(card - other)
            if not prizes:
                return sign(ahead)
            hands = sorted(set(mine) - {card}), sorted(set(theirs) - {other})
            kept = carried + prize if card == other and not (burns and carried) else 0
            tables = [table(*hands, kept, p, prizes - {p}, ahead) for p in prizes]
            return sum(solve(payoffs)[0] for payoffs in tables) / len(prizes)

        return [[result(card, other) for other in theirs] for card in mine]

    luck = random.Random(0)
    for carried in 0, 0, 0, 5:
        hands = [tuple(sorted(luck.sample(range(1, 7), 4))) for _ in range(2)]
        prize, *prizes = luck.sample(RANKS, 4)
        lead = luck.randint(-8, 8)
        rows = endgame.payoffs(Position(*hands, carried, prize, tuple(prizes), lead, burns))
        assert rows == list(map(pytest.approx, table(*hands, carried, prize, set(prizes), lead)))


def test_the_top_rung_and_the_hint_never_risk_a_certain_win():
    seen = 0
    for seed in range(25):
        game = play([opponents.noisy, opponents.matches], 1, random.Random(seed))
        for before in game.positions[7:12]:
            winning = winning_cards(Position.of(before, 0))
            if winning and winning != before.hand(0):
                seen += 1
                assert {choose(before, 0, again) for again in range(4)} <= set(winning)
                assert advise(before, 0, seed).reason is Reason.CERTAIN_WIN
    assert seen > 3


@pytest.mark.parametrize("rung", [Rung.COUNTER, Rung.READER])
def test_at_a_table_of_three_a_rung_that_thinks_knows_that_a_tie_would_burn(rung):
    game = position(9, (8, 7, 7, 2))
    old = replace(game, second_tie_burns=False)
    new_cards, old_cards = ([choose_at(rung, it, 0, n) for n in range(60)] for it in (game, old))
    assert sum(new_cards) != sum(old_cards)
