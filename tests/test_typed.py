from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusals import Refusal
from core.seats import Mode
from gopnichky_bot.handlers.typed import game_number, read
from gopnichky_bot.services import refusals
from gopnichky_bot.services.play.requested_terms import RequestedTerms


def requested(text):
    terms, unread = read(text, "gra")
    if unread:
        raise refusals.NotUnderstood("gra", unread)
    return terms


@pytest.mark.parametrize(
    ("typed", "stake"),
    [
        *[(f"1{space}000", 1000) for space in ("", " ", "\u00a0", "\u202f", "\u2009", "  ")],
        *[(typed, 1000) for typed in ("1к", "1k", "1K", "1 К", "1 тис.", "+1000")],
        *[(typed, 1500) for typed in ("1,5к", "1.5k", "1,50к фішок")],
        *[(typed, "all") for typed in ("все", "УСЕ", "ва-банк", "вабанк", "ва банк")],
        *[(f"{dash}70", 70) for dash in ("— ", "– ", "- ", "—")],
        *[(f"10 {words}", Fraction(1, 10)) for words in ("%", "відсотків", "процентів")],
        ("100 фішок", 100),
        ("21 фішку", 21),
        ("0", 0),
        ("", None),
        ("1 000 000 000", 10**9),
    ],
)
def test_an_amount_means_what_a_person_means(typed, stake):
    assert requested(f"/gra@gopnichky_bot {typed}") == RequestedTerms(stake)


@pytest.mark.parametrize(
    "typed", ["100 стратегія туз14", "Туз 14 100 СТРАТЕГІЯ", "стратегія, 100,\nтуз-14"]
)
def test_arguments_come_in_any_order_and_case(typed):
    assert requested(f"/гра {typed}") == RequestedTerms(100, Mode.STRATEGY, 14)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        *[(typed, refusals.NegativeAmount) for typed in ("-5", "−5", "− 5", "–5", "-1к")],
        *[(typed, refusals.FractionalAmount) for typed in ("2.5", "1,000", "1.000", "1,0001к")],
        *[(typed, refusals.NotUnderstood) for typed in ("1e9", "abc", "туз 7", "²", "туз 1 000")],
        *[(typed, refusals.Contradictory) for typed in ("5 7", "все 5", "наосліп стратегія")],
        ("1000000001", refusals.HugeAmount),
        ("9" * 200, refusals.HugeAmount),
        ("9" * 201, refusals.TooLong),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_mistake_is_refused_by_its_cause(typed, refusal):
    with pytest.raises(refusal):
        requested(f"/gra {typed}")


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("0159 ,.-кkтуз\u00a0e"))
def test_anything_typed_is_a_fair_stake_or_a_refusal(typed):
    try:
        stake = requested(f"/gra {typed}").stake
    except Refusal:
        return
    assert stake is None or 0 <= stake <= 10**9


@pytest.mark.parametrize("typed", ["12", "#12", "№ 12", "партія 12"])
def test_a_game_number_may_carry_its_sign(typed):
    assert game_number(f"/perevirka {typed}") == 12
