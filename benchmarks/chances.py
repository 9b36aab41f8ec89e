"""Whether stated chances come true, and what a review costs: `python -m benchmarks.chances`."""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.budgets import finish, require
from benchmarks.opponents import TARGETS, Player, at_random, unreadable
from benchmarks.strength import ACES, Stopwatch, play
from core.computer import balanced, values
from core.computer.matrix import solve
from core.computer.values import Array, Positions
from core.game import ROUNDS, Game
from core.review import Review, review

_MIXED = "Mixed styles, 3 to 8"
_WIDEST_GAP = 0.05


def games_between(
    styles: Sequence[Player],
    sizes: Sequence[int],
    games: int,
    seed: int = 0,
    *,
    blind: bool = False,
) -> Iterator[Game]:
    for number in range(games):
        luck = random.Random(f"{seed}|{number}")
        players = luck.choices(styles, k=luck.choice(sizes))
        yield play(players, ACES[number % 2], luck, second_tie_burns=not blind)


def four_card_misses(games: Sequence[Game]) -> Array:
    """How far the fitted chance is from the exact one, in the games that are still open by then."""
    misses = []
    for game in games:
        past, rest = game.rounds[: ROUNDS - 4], game.rounds[ROUNDS - 4 :]
        turned = [replace(game, prize=later.prize, rounds=past) for later in rest]
        if (then := turned[0]).decided:
            continue
        exact = np.mean([solve(balanced.payoffs(each, 0).tolist())[0] for each in turned])
        prizes = sorted(game.points((later.prize,)) for later in rest)
        carried, lead = game.points(then.carried), then.scores[0] - then.scores[1]
        position = Positions(*map(np.array, (then.hand(0), then.hand(1), prizes, carried, lead)))
        misses.append(abs(position.values(values.shipped()) - exact) / 2)
    return np.array(misses)


def _gaps(reviews: Sequence[Review]) -> list[float]:
    """For each tenth, what came true less what was stated, over every seat after rounds 1 to 12."""
    stated = np.concatenate([np.ravel(each.chances[1:-1]) for each in reviews])
    true = np.concatenate([np.tile(each.chances[-1], ROUNDS - 1) for each in reviews])
    tenths = np.minimum(10 * stated, 9).astype(int)
    return [(true - stated)[tenths == tenth].mean() for tenth in range(10)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    def games(styles: Sequence[Player], sizes: Sequence[int], blind: bool = False) -> list[Game]:
        return list(games_between(styles, sizes, options.games, options.seed, blind=blind))

    duels = games([unreadable], [2])
    misses = four_card_misses(duels)
    print(f"Four cards, {len(misses)} positions: {misses.mean():.3f} from exact on average,")
    print(f"{np.quantile(misses, 0.99):.3f} at the 99th percentile\n")

    tenths = " | ".join(f"{low}–{low + 10}" for low in range(0, 100, 10))
    print(f"| {options.games} games | {tenths} | Mean, ms | p99, ms |\n|---|{'--:|' * 12}")
    for name, played, blind in (
        ("Blind, 2 to 8", games([at_random], range(2, 9), blind=True), True),
        ("Two balanced players", duels, False),
        (_MIXED, games(list(TARGETS.values()), range(3, 9)), False),
    ):
        watch = Stopwatch(review)
        gaps = _gaps([watch(game, blind) for game in played])
        print(
            f"| {name} | {' | '.join(f'{100 * gap:+.1f}' for gap in gaps)} | {watch} |", flush=True
        )
        if name != _MIXED:  # there the review says that its chances are only an estimate
            require(max(map(abs, gaps)) <= _WIDEST_GAP, f"{name}: stated chances do not come true")
    finish()


if __name__ == "__main__":
    main()
