"""Styles of play to measure the computer against. Each has the signature of `choose`."""

import math
import random
from collections.abc import Callable

import numpy as np

from core.cards import KING
from core.computer import balanced, choose, crowd, duel
from core.computer.matrix import solve
from core.computer.plan import points_after, shares
from core.computer.reading import read
from core.computer.values import Nets
from core.game import Game

Player = Callable[[Game, int, int], int]


def _prize(game: Game) -> int:
    return game.at_stake[-1]


def _nearest(game: Game, seat: int, aim: float) -> int:
    return min(game.hand(seat), key=lambda card: abs(card - aim))


def _at_least(game: Game, seat: int, aim: int) -> int:
    hand = game.hand(seat)
    return next((card for card in hand if card >= aim), hand[0])


def _last_rival_card(game: Game, seat: int) -> int:
    return max(card or 0 for other, card in enumerate(game.rounds[-1].cards) if other != seat)


def at_random(game: Game, seat: int, seed: int) -> int:
    return random.Random(seed).choice(game.hand(seat))


def matches(game: Game, seat: int, seed: int) -> int:
    return _nearest(game, seat, _prize(game))


def one_above(game: Game, seat: int, seed: int) -> int:
    return _at_least(game, seat, _prize(game) + 1)


def noisy(game: Game, seat: int, seed: int) -> int:
    luck = random.Random(seed)
    if luck.random() < 0.15:
        return game.hand(seat)[0]
    return _nearest(game, seat, game.points(game.at_stake) + luck.gauss(0.5, 1.5))


def counter(game: Game, seat: int, seed: int) -> int:
    offset = _last_rival_card(game, seat) - game.rounds[-1].prize if game.rounds else 0
    return _at_least(game, seat, _prize(game) + offset + 1)


def matches_stake(game: Game, seat: int, seed: int) -> int:
    return _at_least(game, seat, min(game.points(game.at_stake), KING))


def one_above_stake(game: Game, seat: int, seed: int) -> int:
    return _nearest(game, seat, game.points(game.at_stake) + 1.1)


def noisy_above(game: Game, seat: int, seed: int) -> int:
    luck = random.Random(seed)
    if _prize(game) <= 6 and luck.random() < 0.4:
        return game.hand(seat)[0]
    return _nearest(game, seat, _prize(game) + luck.randint(-1, 3))


def all_in_after_a_tie(game: Game, seat: int, seed: int) -> int:
    """Noisy, but goes for a carried stake with its top card, as people do."""
    return game.hand(seat)[-1] if game.carried else noisy(game, seat, seed)


def noisy_counter(game: Game, seat: int, seed: int) -> int:
    offset = _last_rival_card(game, seat) - game.points(game.hauls[-1]) if game.rounds else 0
    step = random.Random(seed).randint(1, 2)
    return _nearest(game, seat, game.points(game.at_stake) + offset + step)


def highest_first(game: Game, seat: int, seed: int) -> int:
    return game.hand(seat)[-1]


def lowest_first(game: Game, seat: int, seed: int) -> int:
    return game.hand(seat)[0]


def two_above(game: Game, seat: int, seed: int) -> int:
    return _at_least(game, seat, _prize(game) + 2)


def saves_high(game: Game, seat: int, seed: int) -> int:
    hand = game.hand(seat)
    return hand[-1] if game.points(game.at_stake) >= 9 else hand[0]


def mirror(game: Game, seat: int, seed: int) -> int:
    return _nearest(game, seat, _last_rival_card(game, seat) if game.rounds else 7)


def upside_down(game: Game, seat: int, seed: int) -> int:
    return _nearest(game, seat, KING + 1 - _prize(game))


def level_two(game: Game, seat: int, seed: int) -> int:
    """Expects its own last offset to be beaten by one, and goes one higher still."""
    if not game.rounds:
        return one_above(game, seat, seed)
    last = game.rounds[-1]
    return _at_least(game, seat, _prize(game) + (last.cards[seat] or 0) - last.prize + 2)


def baits(game: Game, seat: int, seed: int) -> int:
    """Matches four prizes to be read as a matcher, then overtakes the reply to that."""
    return (matches if game.round_number <= 4 else two_above)(game, seat, seed)


def fickle(game: Game, seat: int, seed: int) -> int:
    return random.Random(seed).choice(list(TARGETS.values()))(game, seat, seed + 1)


def shadow(game: Game, seat: int, seed: int) -> int:
    """Asks `choose` for the other seat's card, with another seed, and tops it if that is cheap."""
    expected = choose(game, 1 - seat, seed)
    card = _at_least(game, seat, expected + 1)
    return card if card <= 2 * game.points(game.at_stake) + 1 else game.hand(seat)[0]


def unreadable(game: Game, seat: int, seed: int) -> int:
    """Balanced play between two: the round's equilibrium by the fitted values."""
    hand = game.hand(seat)
    if not game.prizes_left:
        return hand[0]
    return random.Random(seed).choices(hand, solve(balanced.payoffs(game, seat).tolist())[1])[0]


def exploiter(nets: Nets, game: Game, seat: int, seed: int) -> int:
    """Knows the computer's very odds, as endless sampling would, and makes the best reply."""
    hand = game.hand(seat)
    if not game.prizes_left:
        return hand[0]
    return hand[np.argmax(balanced.payoffs(game, seat, nets) @ duel.odds(game, 1 - seat))]


def for_points(game: Game, seat: int, seed: int) -> int:
    """The first release's computer at three or more: the most points against its forecasts."""
    hand, stake = game.hand(seat), game.points(game.at_stake)
    if not game.prizes_left:
        return hand[-1]
    rivals = {other: read(game, other) for other in range(game.players) if other != seat}
    now = shares(hand, [(r.hand, r.now) for other, r in rivals.items() if other in game.contenders])
    later = points_after(game, hand, list(rivals.values()))
    points = [stake * share + rest for share, rest in zip(now, later, strict=True)]
    odds = [math.exp((expected - max(points)) / crowd.WHIM) for expected in points]
    return random.Random(seed).choices(hand, odds)[0]


TARGETS: dict[str, Player] = {
    "Random": at_random,
    "Matches the prize": matches,
    "One above the prize": one_above,
    "Near the stake with noise, sometimes dumps": noisy,
    "Beats the previous offset": counter,
}
NOISY: dict[str, Player] = {
    style.__name__: style for style in (noisy, noisy_above, noisy_counter, all_in_after_a_tie)
}
OTHERS: dict[str, Player] = {
    "Matches the whole stake": matches_stake,
    "One above the whole stake": one_above_stake,
    "Around one above, dumps on cheap prizes": noisy_above,
    "Beats the previous offset from the stake by 1 or 2": noisy_counter,
    "Highest first": highest_first,
    "Lowest first": lowest_first,
    "Two above the prize": two_above,
    "Saves high cards for 9 points or more": saves_high,
    "Repeats the computer's last card": mirror,
    "High cards on low prizes": upside_down,
    "Level-2 counter": level_two,
    "Matches four prizes, then two above": baits,
    "A different one of the first five each round": fickle,
    "Runs the computer's code and tops its card": shadow,
    "Itself": choose,
}
