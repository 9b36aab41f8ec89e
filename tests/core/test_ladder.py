import random
from functools import partial

import pytest

from benchmarks.opponents import at_random, matches, noisy
from benchmarks.strength import play, pot_share
from core.certain_win import winning_cards
from core.computer import choose, choose_at
from core.computer.advice import Advice, Reason, advise
from core.deal import Deal
from core.errors import IllegalMove
from core.game import Game, Round
from core.ladder import Rung
from core.position import Position


def position(prize, *rounds):
    """The game after rounds given as (prize, first seat's card, second seat's card, ...)."""
    played = tuple(Round(turned, tuple(cards)) for turned, *cards in rounds)
    return Game(len(rounds[0]) - 1, 1, prize, played)


def usual_card(rung, game):
    return sorted(choose_at(rung, game, 0, seed) for seed in range(31))[15]


@pytest.mark.parametrize("rung", Rung)
@pytest.mark.parametrize("players", [2, 3, 8])
def test_every_rung_plays_a_whole_game_by_its_seed(rung, players):
    table = [partial(choose_at, rung), at_random, *[matches] * (players - 2)]
    assert play(table, 14, random.Random(0)) == play(table, 14, random.Random(0))


def test_the_top_rung_is_choose():
    top = partial(choose_at, max(Rung))
    assert play([top, noisy], 1, random.Random(0)) == play([choose, noisy], 1, random.Random(0))


def test_each_rung_wins_more_than_the_one_below():
    won = [pot_share(partial(choose_at, rung), [noisy], 2, games=50) for rung in Rung]
    assert won == sorted(won) and won[0] < 0.35 and won[-1] > 0.65


def test_the_spender_overpays_early_and_loses_to_matching_the_prize():
    assert usual_card(Rung.SPENDER, Game(2, 1, 4)) >= 8
    assert pot_share(partial(choose_at, Rung.SPENDER), [matches], 2, games=300) < 0.5


def test_the_pricer_forgets_what_a_tie_left_and_the_counter_does_not():
    game = position(3, (12, 8, 8))
    assert usual_card(Rung.PRICER, game) <= 4 and usual_card(Rung.COUNTER, game) >= 8


def test_the_counter_learns_nothing_from_how_the_rival_has_played():
    steady = position(8, (3, 1, 3), (10, 12, 10), (5, 2, 5))
    erratic = position(8, (3, 1, 10), (10, 12, 5), (5, 2, 3))
    for seed in range(10):
        assert choose_at(Rung.COUNTER, steady, 0, seed) == choose_at(Rung.COUNTER, erratic, 0, seed)


def test_a_hint_tops_a_habit_and_says_so():
    game = position(8, (3, 4, 3), (11, 12, 11), (6, 7, 6), (13, 1, 13), (2, 3, 2))
    hints = [advise(game, 0, seed) for seed in range(20)]
    assert {hint for hint in hints if hint.reason is Reason.BEATS_HABIT} == {
        Advice(9, Reason.BEATS_HABIT)
    }


@pytest.mark.parametrize("players", [2, 4])
def test_a_hint_is_the_top_rungs_card_with_a_reason_that_is_true(players):
    given = set()

    def hinted(game, seat, seed):
        hint, hand = advise(game, seat, seed), game.hand(seat)
        rivals = [game.hand(other)[-1] for other in game.contenders if other != seat]
        dearer = [prize > game.points(game.at_stake) for prize in game.prizes_left]
        assert hint.card == choose(game, seat, seed)
        assert (hint.reason is Reason.LAST_PRIZE) == (not dearer)
        if hint.reason is Reason.CERTAIN_WIN:
            assert hint.card in winning_cards(Position.of(game, seat))
        else:
            assert (hint.reason is Reason.SURE) == (bool(dearer) and hint.card > max(rivals))
        assert {
            Reason.SMALL_PRIZE: any(dearer) and hint.card <= hand[len(hand) // 3],
            Reason.SAVE_HIGH: any(dearer) and hint.card < hand[-1],
            Reason.WORTH_A_TRY: not any(dearer),
            Reason.BEST_SHOT: hint.card == hand[-1],
        }.get(hint.reason, True)
        given.add(hint.reason)
        return hint.card

    for seed in range(5):
        play([hinted, *[noisy] * (players - 1)], 1, random.Random(seed))
    assert len(given) >= 6


def test_a_seat_that_sits_out_gets_no_hint():
    with pytest.raises(IllegalMove):
        advise(position(5, (9, 1, 7, 7)), 0, 0)


def test_spenders_at_one_table_do_not_keep_tying():
    ties = 0
    for number in range(10):
        deal = Deal(f"{number:064x}", ("",) * 4)
        game = deal.start(1)
        while not game.over:
            picks = {
                s: choose_at(Rung.SPENDER, game, s, deal.seed(s, game.round_number))
                for s in game.contenders
            }
            game = deal.reveal(game, tuple(map(picks.get, range(4))))
        ties += sum(played.taker is None for played in game.rounds)
    assert ties < 130 / 3


def test_two_spenders_do_not_burn_every_prize():
    spenders = [partial(choose_at, Rung.SPENDER)] * 2
    assert all(any(play(spenders, 1, random.Random(seed)).scores) for seed in range(60))
