import random
from itertools import pairwise, permutations, product

import numpy as np
import pytest

from benchmarks.chances import games_between
from benchmarks.opponents import at_random, matches, noisy, unreadable
from benchmarks.reviews import STYLES, table_of, untruths
from benchmarks.strength import play
from core.cards import RANKS
from core.chances import simulate
from core.computer.judge import judge
from core.errors import WrongStage
from core.game import Game, Round
from core.mistakes import Flaw, flaw_of
from core.review import review
from gopnichky_bot.views.game.review import findings, method
from tests.support.worked import game_of


def pot(game):
    return [(seat in game.leaders) / len(game.leaders) for seat in range(game.players)]


@pytest.mark.parametrize("blind", [True, False])
@pytest.mark.parametrize("players", [2, 3, 8])
def test_chances_run_from_even_to_the_result(players, blind):
    game = play([noisy] * players, 14, random.Random(1))
    seen = review(game, blind)
    assert seen == review(game, blind)
    assert seen.chances[0] == pytest.approx([1 / players] * players, abs=0.01)
    assert list(seen.chances[-1]) == pot(game)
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


@pytest.mark.parametrize(("burns", "seed"), [(False, 83), (True, 83)])
def test_a_blind_estimate_agrees_with_playing_out_every_deal(burns, seed):
    played = play([at_random] * 3, 1, random.Random(seed), second_tie_burns=burns)
    past, left = played.rounds[:11], [later.prize for later in played.rounds[11:]]
    start = Game(3, 1, left[0], past, burns)
    assert len(start.contenders) == 2, "one seat sits out, and a prize is carried"
    ends = []
    piles = [permutations(start.hand(seat)) for seat in range(3)]
    for (first, second), *hands in product(permutations(left), *piles):
        game, hands = Game(3, 1, first, past, burns), list(map(iter, hands))
        for prize in second, None:
            cards = tuple(next(hands[s]) if s in game.contenders else None for s in range(3))
            game = game.reveal(cards, prize)
        ends.append(pot(game))
    exact = np.mean(ends, axis=0)
    assert exact.max() < 0.9
    assert simulate(start, blind=True) == pytest.approx(exact, abs=0.03)


def test_a_pick_is_judged_alike_whatever_the_rival_turned_out_to_lay():
    picks = [judge(Game(2, 1, 2), Round(2, (13, card)))[0] for card in RANKS]
    ((merit, better, cost),) = {pick[:3] for pick in picks}
    assert cost > 0.1 and merit < -0.1 and better <= 6
    assert picks[0].regret != picks[11].regret


def test_the_costliest_pick_is_named_with_a_card_that_was_held():
    def wasteful(game, seat, seed):
        return 13 if game.prize == 1 else unreadable(game, seat, seed)

    game = Game(2, 1, 1, second_tie_burns=True)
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
    pick = judge(game, Round(8, (9, 8)))[0]
    assert pick.merit > 0.01 and pick.cost == pytest.approx(0, abs=1e-3)


THROWN_AWAY = (
    (5, 4, 3, 6, 2, 10, 11, 12, 8, 9, 13, 7, 1),
    (4, 8, 1, 12, 5, 13, 2, 7, 11, 3, 9, 10, 6),
    (7, 10, 3, 4, 12, 1, 13, 2, 5, 6, 9, 8, 11),
)


@pytest.mark.parametrize("burns", [True, False])
def test_a_certain_win_that_was_lost_is_named_first_with_its_card(burns):
    game = game_of(*THROWN_AWAY, second_tie_burns=burns)
    seen = review(game, blind=False)
    first, *rest = findings(table_of(game), seen)
    assert first == (
        "🎯 У раунді 12 <b>Іван</b> випускає гарантовану перемогу. Треба було класти В, а не 8: "
        "цю карту нічим побити, а після призу в 20 очок суперникові вже не відігратися."
    )
    assert seen.chances[11:13] == ((0, 1), (1, 0))
    assert "Іван" not in "".join(rest)
    assert seen.estimated == (not burns) == ("оцінка" in method(seen))


def test_a_certain_win_that_was_only_put_at_risk_is_not_called_lost():
    prizes, first, second = THROWN_AWAY
    game = game_of(prizes, (*first[:11], 6, 10), second)
    lines = findings(table_of(game), review(game, blind=False))
    assert lines[0].startswith("Перелом") and "12 <b>Іван</b> ризикує" in lines[-1]


def test_no_sentence_disagrees_with_its_chart():
    said = ""
    for game in games_between(STYLES[:-2], [2, 2, 2, 3], 30):
        seen = review(game, blind=False)
        assert list(untruths(game, seen)) == []
        said += "".join(findings(table_of(game), seen))
    assert all(words in said for words in ("випускає", "помиляється", "Перелом"))


@pytest.mark.parametrize(
    ("card", "better", "reply", "flaw"),
    [
        (13, 7, 5, Flaw.OVERPAID),
        (13, 5, 5, Flaw.NOT_WORTH_IT),
        (5, 2, 5, Flaw.NOT_WORTH_IT),
        (9, 2, 10, Flaw.WASTED),
        (5, 6, 5, Flaw.UNDERBID),
        (4, 5, 5, Flaw.COULD_TIE),
        (3, 4, 5, None),
        (6, 7, 5, None),
    ],
)
def test_a_mistakes_reason_is_what_the_cards_show(card, better, reply, flaw):
    assert flaw_of(card, better, reply) is flaw


def test_whoever_wins_in_the_end_was_never_shown_with_no_chance():
    for game in games_between([at_random], [8], 12, blind=True):
        seen = review(game, blind=True)
        assert all(row[seat] > 0 for row in seen.chances for seat in game.winners)
