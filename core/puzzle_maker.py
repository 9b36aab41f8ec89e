"""Making a puzzle from a seed: computers play until they reach one that is hard enough."""

import random
from collections.abc import Callable
from datetime import date
from itertools import count, islice
from typing import NamedTuple

from core.cards import RANKS
from core.certain_win import certain_win_test, winning_cards
from core.computer import choose_at
from core.game import ROUNDS, Game
from core.ladder import Rung
from core.position import Position
from core.puzzle import SOLVER, defend


class Level(NamedTuple):
    cards: int
    only_moves: int
    """In at least this many rounds, against the best defence, just one card wins."""


LEVELS = dict(enumerate(map(Level, (4, 4, 5, 5, 5, 6, 6), (1, 2, 1, 2, 3, 1, 2)), 1))
SIMPLE_RULES: dict[str, Callable[[Position], int]] = {
    "the highest card": lambda at: at.mine[-1],
    "the lowest card": lambda at: at.mine[0],
    "the nearest to the prize": lambda at: min(at.mine, key=lambda card: abs(card - at.stake)),
    "one above the rival's best": lambda at: min(
        (card for card in at.mine if card > at.theirs[-1]), default=at.mine[0]
    ),
}
# Most endings yield to a simple rule. A few are kept, or ruling those cards out would be a rule.
_SIMPLE_SHARE = 0.3
_MOST_GAMES = 1500  # after which any puzzle will do, so that nobody waits long for one


def level_of(day: date) -> int:
    return day.isoweekday()


def daily(day: date) -> Game:
    return make(day.isoformat(), level_of(day))


def make(seed: str, level: int) -> Game:
    """The same arguments always give the same puzzle. This is slow."""
    rng, wanted = random.Random(f"{seed}:{level}"), LEVELS[level]
    may_be_simple = rng.random() < _SIMPLE_SHARE
    for _ in range(_MOST_GAMES):
        game = _played_until(wanted.cards, rng)
        if (
            _is_a_puzzle(game, may_be_simple=may_be_simple)
            and only_moves(game) >= wanted.only_moves
        ):
            return game
    games = (_played_until(wanted.cards, rng) for _ in count())
    return next(game for game in games if _is_a_puzzle(game, may_be_simple=True))


def _is_a_puzzle(game: Game, *, may_be_simple: bool) -> bool:
    position = Position.of(game, SOLVER)
    wins = certain_win_test(position)
    if not may_be_simple and any(wins(rule(position)) for rule in SIMPLE_RULES.values()):
        return False
    return len(list(islice(filter(wins, reversed(position.mine)), 2))) == 1


def only_moves(game: Game) -> int:
    """How often the solver has just one right card, if they always lay the lowest right one."""
    found = 0
    while game.round_number < ROUNDS and not game.decided:
        winning = winning_cards(Position.of(game, SOLVER))
        found += len(winning) == 1
        game = defend(game, winning[0])
    return found


def _played_until(cards: int, rng: random.Random) -> Game:
    first, *prizes = rng.sample(RANKS, len(RANKS))
    game = Game(2, 1, first, second_tie_burns=True)
    for prize in prizes[: ROUNDS - cards]:
        picks = (choose_at(Rung.PRICER, game, seat, rng.getrandbits(32)) for seat in range(2))
        game = game.reveal(tuple(picks), prize)
    return game
