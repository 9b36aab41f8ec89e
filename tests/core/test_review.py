import random
from itertools import pairwise, permutations, product

import numpy as np
import pytest

from benchmarks.chances import games_between
from benchmarks.opponents import at_random, counter, matches, noisy, unreadable
from benchmarks.strength import play
from core.cards import RANKS
from core.chances import simulate
from core.computer.judge import judge
from core.errors import WrongStage
from core.game import Game, Round
from core.review import review
from core.seats import Mode, Player, Seat, Terms
from core.table import Table
from gopnichky_bot.views.game.review import findings


def pot(game):
    return [(seat in game.winners) / len(game.winners) for seat in range(game.players)]


@pytest.mark.parametrize("blind", [True, False])
@pytest.mark.parametrize("players", [2, 3, 8])
def test_chances_run_from_even_to_the_result(players, blind):
    game = play([noisy] * players, 14, random.Random(1))
    seen = review(game, blind)
    assert seen == review(game, blind)
    assert seen.chances[0] == (1 / players,) * players and list(seen.chances[-1]) == pot(game)
    assert list(map(sum, seen.chances)) == pytest.approx([1] * 14)
    assert seen.estimated == (blind or players > 2) == (not seen.verdicts)

    turn = seen.turning_point
    rises = [after[turn.seat] - before[turn.seat] for before, after in pairwise(seen.chances)]
    contended = [x for x, played in zip(rises, game.rounds, strict=True) if played.cards[turn.seat]]
    assert turn.seat in game.winners and game.rounds[turn.round_number - 1].cards[turn.seat]
    assert turn.after - turn.before == rises[turn.round_number - 1] == max(contended)


def test_a_live_game_is_not_reviewed():
    with pytest.raises(WrongStage):
        review(Game(2, 1, 7), blind=True)


def test_someone_who_resigns_while_ahead_has_the_turning_point():
    game = Game(2, 1, 7, (Round(13, (2, 1)),))
    turn = review(game, blind=False, resigned=True).turning_point
    assert (turn.seat, turn.round_number) == (0, 1) and turn.after > 0.7


def test_a_game_of_ties_has_no_turning_point():
    game = play([matches, matches], 1, random.Random(0))
    assert review(game, blind=False).turning_point is None


@pytest.mark.parametrize("blind", [True, False])
def test_an_estimate_does_not_know_the_next_prize(blind):
    past = (Round(6, (9, 9, 2)),)
    assert simulate(Game(3, 1, 1, past), blind) == simulate(Game(3, 1, 13, past), blind)


def test_a_blind_estimate_agrees_with_playing_out_every_deal():
    played = play([at_random] * 3, 1, random.Random(83))
    past, left = played.rounds[:11], [later.prize for later in played.rounds[11:]]
    start = Game(3, 1, left[0], past)
    assert len(start.contenders) == 2, "one seat sits out, and a prize is carried"
    ends = []
    piles = [permutations(start.hand(seat)) for seat in range(3)]
    for (first, second), *hands in product(permutations(left), *piles):
        game, hands = Game(3, 1, first, past), list(map(iter, hands))
        for prize in second, None:
            cards = tuple(next(hands[s]) if s in game.contenders else None for s in range(3))
            game = game.reveal(cards, prize)
        ends.append(pot(game))
    exact = np.mean(ends, axis=0)
    assert exact.max() < 0.9
    assert simulate(start, blind=True) == pytest.approx(exact, abs=0.03)


def test_a_pick_is_judged_alike_whatever_the_rival_turned_out_to_lay():
    judged = [judge(Game(2, 1, 2), Round(2, (13, card))) for card in RANKS]
    (pick,) = {picks[0] for _, picks in judged}
    assert pick.cost > 0.1 and pick.merit < -0.1 and pick.better < 6
    assert judged[0][0] < judged[11][0]


def test_the_costliest_pick_is_named_with_a_card_that_was_held():
    def wasteful(game, seat, seed):
        return 13 if game.prize == 1 else unreadable(game, seat, seed)

    game = Game(2, 1, 1)
    for prize in (*RANKS[1:], None):
        game = game.reveal((unreadable(game, 0, prize), wasteful(game, 1, prize or 0)), prize)
    sound, careless = review(game, blind=False).verdicts
    assert sound.costliest is None
    assert (careless.costliest.round_number, careless.costliest.card) == (1, 13)
    assert careless.costliest.better < 5 and careless.skill == -sound.skill < -0.1


def test_between_balanced_players_it_is_all_luck():
    for game in games_between([unreadable], [2], 5):
        for verdict, share in zip(review(game, blind=False).verdicts, pot(game), strict=True):
            assert abs(verdict.skill) < 0.1
            assert verdict.skill + verdict.luck == pytest.approx(share - 0.5)


def test_topping_a_plain_habit_is_skill():
    rounds = (3, 4, 3), (11, 12, 11), (6, 7, 6), (13, 1, 13), (2, 3, 2), (9, 2, 9), (7, 5, 7)
    game = Game(2, 1, 8, tuple(Round(prize, tuple(cards)) for prize, *cards in rounds))
    pick = judge(game, Round(8, (9, 8)))[1][0]
    assert pick.merit > 0.01 and pick.cost == pytest.approx(0, abs=1e-3)


def test_a_poor_figure_for_skill_never_stands_beside_no_mistakes():
    seats, said = (Seat(Player(1, "Оля"), 1), Seat(None, 2)), set()
    for seed in range(25):
        game = play([matches, counter], 1, random.Random(seed))
        table = Table(1, Terms(0, Mode.STRATEGY), "0" * 64, seats, game=game)
        seen = review(game, blind=False)
        words = findings(table, seen)[-1]
        assert seen.verdicts[0].skill > -0.05 or "помилок немає" not in words
        said.add(words[:30])
    assert "Шанси забрала не одна помилка," in said
