import ast
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.cards import RANKS, suit_of
from core.deal import Deal, checked_word, commitment
from core.errors import IllegalMove, WrongStage
from core.game import Game, Round
from core.pot import payouts
from core.refusals import BadWord
from core.replay import replay
from tests.support.worked import GAMES, STRATEGY_GAMES, game_of


@pytest.mark.parametrize("worked", GAMES, ids=[game["name"] for game in GAMES])
def test_a_worked_game_comes_out_as_written(worked):
    deal = Deal(worked["key"], tuple(worked["words"]))
    *_, game = replay(deal, worked["ace"])

    assert commitment(worked["key"]) == worked["commitment"]
    assert list(deal.prizes) == worked["prizes"]
    assert [list(deal.pile(seat)) for seat in range(game.players)] == worked["piles"]
    assert [None if r.taker is None else r.taker + 1 for r in game.rounds] == worked["takers"]
    assert list(game.scores) == worked["scores"]
    assert game.burned == worked["burned"]
    assert list(payouts(game, worked["stake"])) == worked["payouts"]


@pytest.mark.parametrize("worked", STRATEGY_GAMES, ids=lambda game: game["name"])
def test_a_worked_game_of_strategy_comes_out_as_written(worked):
    deal, hands = Deal(worked["key"], tuple(worked["words"])), list(map(iter, worked["picks"]))
    game = deal.start(worked["ace"], second_tie_burns=True)
    while not game.over:
        seats = range(game.players)
        laid = tuple(next(hands[seat]) if seat in game.contenders else None for seat in seats)
        game = deal.reveal(game, laid)

    assert list(deal.prizes) == worked["prizes"]
    assert [None if r.taker is None else r.taker + 1 for r in game.rounds] == worked["takers"]
    assert (list(game.scores), game.burned) == (worked["scores"], worked["burned"])
    assert list(payouts(game, worked["stake"])) == worked["payouts"]


@pytest.mark.parametrize(
    ("burns", "contenders", "at_stake"), [(True, (0, 1, 2), (4,)), (False, (0, 1), (9, 8, 4))]
)
def test_a_second_tie_lets_everyone_back_in_only_if_it_burns(burns, contenders, at_stake):
    tied = Game(3, 1, 9, second_tie_burns=burns).reveal((5, 5, 1), 8)
    assert (tied.contenders, tied.at_stake, tied.next_tie_burns) == ((0, 1), (9, 8), burns)
    again = tied.reveal((6, 6, None), 4)
    assert (again.contenders, again.at_stake, again.burned) == (contenders, at_stake, 17 * burns)
    assert not again.next_tie_burns


def test_a_draw_has_no_winner_and_gives_back_the_stakes():
    game = game_of(RANKS, RANKS, RANKS)
    assert game.drawn and game.winners == () and payouts(game, 7) == (7, 7)


@pytest.mark.parametrize("players", range(2, 9))
@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    key=st.binary(min_size=32, max_size=32).map(bytes.hex),
    ace=st.sampled_from([1, 14]),
    stake=st.integers(0, 10**9),
    picks=st.none() | st.randoms(use_true_random=False),
)
def test_no_point_chip_or_card_goes_missing(players, key, ace, stake, picks):
    deal = Deal(key, ("",) * players)
    game = deal.start(ace, second_tie_burns=bool(picks))
    while not game.over:
        assert len(game.contenders) >= 2
        assert all(game.hand(seat) for seat in game.contenders)
        laid = tuple(
            picks.choice(game.hand(seat)) if picks and seat in game.contenders else None
            for seat in range(players)
        )
        game = deal.reveal(game, laid)

    assert sorted(played.prize for played in game.rounds) == list(RANKS)
    assert sum(game.scores) + game.burned == {1: 91, 14: 104}[ace]
    paid = payouts(game, stake)
    assert sum(paid) == stake * players
    shares = [paid[seat] for seat in game.leaders]
    assert sum(shares) == sum(paid)
    assert shares == sorted(shares, reverse=True)
    assert shares[0] - shares[-1] <= 1


def test_a_game_is_decided_only_when_nobody_can_even_draw_level():
    def position(ace, *prizes):
        rounds = tuple(Round(prize, (2, 1)) for prize in prizes)
        return Game(2, ace, prize=2, rounds=rounds)

    assert not position(1, 13, 12, 11, 9).decided
    assert position(1, 13, 12, 11, 10).decided
    assert not position(14, 1, 13, 12, 10, 3).decided  # 52 of 104


def test_nobody_holds_diamonds():
    assert "".join(suit_of(seat).value for seat in range(8)) == "♠♣♥♠♣♥♠♣"


@pytest.mark.parametrize("word", ["кіт", "Їжак7", "м'ята", "м’ята", "мʼята", "я" * 20])
def test_a_word_is_letters_digits_and_apostrophes(word):
    assert checked_word(word) == word


def test_a_word_is_composed_before_it_is_mixed_in():
    assert checked_word("і\u0308жак") == "їжак"


@pytest.mark.parametrize("word", ["", "я" * 21, "два слова", "а,б", "а|б", "<b>", "🐈", "½"])
def test_anything_else_is_not_a_word(word):
    with pytest.raises(BadWord):
        checked_word(word)


def test_the_computer_gets_a_different_seed_for_each_seat_and_round():
    deal = Deal(GAMES[0]["key"], ("", ""))
    assert len({deal.seed(seat, number) for seat in range(8) for number in RANKS}) == 8 * 13


def test_the_core_imports_only_mathematics_and_no_clock():
    imported = set()
    for path in Path(core.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8").replace("from datetime import date\n", "")
        assert ".today()" not in source
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    assert imported - sys.stdlib_module_names <= {"core", "numpy", "openskill"}
    assert not imported & {"time", "datetime", "secrets", "os", "asyncio"}


@pytest.mark.parametrize("cards", [(13, 1), (1, None), (1, 2, 3), (1,), (0, 1), (14, 1)])
def test_cards_that_cannot_be_laid_are_an_illegal_move(cards):
    with pytest.raises(IllegalMove):
        Game(2, 1, prize=5).reveal((13, 2), 6).reveal(cards, 7)


def test_a_game_is_paid_only_at_its_end_and_then_takes_no_card():
    deal = Deal(GAMES[0]["key"], ("", ""))
    first, *_, last = replay(deal, 1)
    assert list(last.scores) == GAMES[0]["scores"]
    with pytest.raises(WrongStage):
        payouts(first, 10)
    with pytest.raises(IllegalMove):
        deal.reveal(last)
