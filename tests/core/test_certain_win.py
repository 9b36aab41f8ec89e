import random

import pytest

from core.cards import RANKS
from core.certain_win import winning_cards
from core.position import Position
from tests.support import brute_force


@pytest.mark.parametrize(
    ("position", "card"),
    [
        (Position((3, 6, 8, 9), (2, 4, 7, 8), 0, 11, (3, 7, 8), 33 - 29), 8),
        (Position((2, 4, 6, 8), (1, 2, 5, 6), 0, 1, (3, 7, 11), 31 - 38), 4),
        (Position((3, 4, 5, 6, 8), (2, 3, 5, 6, 8), 0, 10, (4, 5, 8, 13), 31 - 20), 6),
        (Position((2, 3, 6, 7, 8), (3, 4, 5, 6, 10), 12, 13, (2, 4, 9, 11), 20 - 4), 6),
    ],
)
def test_a_worked_puzzle_has_its_one_card(position, card):
    assert winning_cards(position) == (card,)


@pytest.mark.parametrize("burns", [True, False])
@pytest.mark.parametrize(
    ("cards", "count"), [(1, 50), (2, 200), (3, 200), (4, 150), (5, 30), (6, 4)]
)
def test_the_solver_agrees_with_brute_force(cards, count, burns):
    luck, found = random.Random(cards), set()
    for _ in range(count):
        mine, theirs = (tuple(sorted(luck.sample(range(1, cards + 4), cards))) for _ in range(2))
        carried, prize, *later = luck.sample(RANKS, cards + 1)
        carried *= luck.random() < 0.4
        lead = luck.randint(-5, 6 * cards)
        position = Position(mine, theirs, carried, prize, tuple(sorted(later)), lead, burns)
        assert winning_cards(position) == brute_force.winning_cards(*position), position
        found.add(len(winning_cards(position)))
    assert len(found) > 1


def test_a_draw_is_no_win():
    assert winning_cards(Position((9,), (3,), 0, 5, (), -5)) == ()
    assert winning_cards(Position((9,), (3,), 0, 5, (), -4)) == (9,)
