"""How often the computer wins, and how long it thinks: `python -m benchmarks.strength`."""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from itertools import combinations_with_replacement, pairwise
from pathlib import Path
from typing import Generic, ParamSpec, TypeVar

import numpy as np

from benchmarks.budgets import finish, require
from benchmarks.fit_values import fit
from benchmarks.opponents import (
    NOISY,
    OTHERS,
    TARGETS,
    Player,
    exploiter,
    for_points,
    matches,
    noisy,
)
from core.cards import RANKS, AceWorth
from core.computer import choose, choose_at, values
from core.game import Game
from core.ladder import Rung

_BEST_REPLY = "Knows its odds and makes the best reply"
_LEAST_WON = {"Random": 0.8, _BEST_REPLY: 0.4}
_MOST_SCORELESS = 0.01
_RUNGS: dict[str, Player] = {rung.name: partial(choose_at, rung) for rung in Rung}
ACES: tuple[AceWorth, AceWorth] = (1, 14)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def play(
    players: Sequence[Player], ace: AceWorth, luck: random.Random, *, second_tie_burns: bool = True
) -> Game:
    first, *prizes = luck.sample(RANKS, len(RANKS))
    game = Game(len(players), ace, first, second_tie_burns=second_tie_burns)
    for next_prize in (*prizes, None):
        cards = tuple(
            player(game, seat, luck.getrandbits(64)) if seat in game.contenders else None
            for seat, player in enumerate(players)
        )
        game = game.reveal(cards, next_prize)
    return game


def shares(
    computer: Player, styles: Sequence[Player], players: int, games: int, seed: int = 0
) -> list[float]:
    """The computer's share of each pot against rivals drawn from `styles`. Winners split a pot."""
    won = []
    for number in range(games):
        luck = random.Random(f"{seed}|{players}|{number}")
        seat, table = luck.randrange(players), luck.choices(styles, k=players)
        table[seat] = computer
        leaders = play(table, ACES[number % 2], luck).leaders
        won.append((seat in leaders) / len(leaders))
    return won


def pot_share(
    computer: Player, styles: Sequence[Player], players: int, games: int, seed: int = 0
) -> float:
    return statistics.fmean(shares(computer, styles, players, games, seed))


class Stopwatch(Generic[_Arguments, _Result]):
    """A function, keeping the CPU time of each call."""

    def __init__(self, function: Callable[_Arguments, _Result]) -> None:
        self._function = function
        self._milliseconds: list[float] = []

    def __call__(self, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        start = time.process_time()
        result = self._function(*arguments, **named)
        self._milliseconds.append(1000 * (time.process_time() - start))
        return result

    def __str__(self) -> str:
        slow = statistics.quantiles(self._milliseconds, n=100, method="inclusive")[-1]
        return f"{statistics.fmean(self._milliseconds):.1f} | {slow:.1f}"


def print_duels(styles: dict[str, Player], games: int, seed: int) -> None:
    print(f"\n| Opponent, {games} games | Won | Mean, ms | p99, ms |\n|---|--:|--:|--:|")
    for name, style in styles.items():
        watch = Stopwatch(choose)
        won = pot_share(watch, [style], 2, games, seed)
        print(f"| {name} | {won:.1%} | {watch} |", flush=True)
        require(won >= _LEAST_WON.get(name, 0), f"the top rung wins too seldom against: {name}")


def print_exploiter(file: Path | None, games: int, seed: int) -> None:
    nets = values.load(BytesIO(file.read_bytes())) if file else fit(seed=1)
    print_duels({_BEST_REPLY: partial(exploiter, nets)}, games, seed)


def print_ladder(games: int, seed: int) -> None:
    print(f"\n| Rung, {games} games | Noisy | Matches the prize | The rung below |")
    print("|---|--:|--:|--:|")
    against_noisy = []
    for below, name in pairwise(("", *_RUNGS)):
        styles: list[Player] = [noisy, matches, *([_RUNGS[below]] if below else [])]
        won = [pot_share(_RUNGS[name], [style], 2, games, seed) for style in styles]
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in won)} |", flush=True)
        require(not below or won[-1] > 0.5, f"{name} does not beat the rung below")
        against_noisy.append(won[0])
    require(against_noisy == sorted(against_noisy), "the rungs are out of order")


def print_scoreless(games: int, seed: int) -> None:
    """How many games end 0:0, and how many in any draw, for each pair of rungs and noisy styles."""
    print(f"\n| Pair, {games} games | 0:0 | Any draw |\n|---|--:|--:|")
    styles = _RUNGS | NOISY
    for names in combinations_with_replacement(styles, 2):
        players = [styles[name] for name in names]
        played = [play(players, ACES[n % 2], random.Random(f"{seed}|{n}")) for n in range(games)]
        scoreless = statistics.fmean(not any(game.scores) for game in played)
        drawn = statistics.fmean(game.drawn for game in played)
        print(f"| {' and '.join(names)} | {scoreless:.1%} | {drawn:.1%} |", flush=True)
        require(scoreless < _MOST_SCORELESS, f"too many games end 0:0: {' and '.join(names)}")


def print_crowds(games: int, seed: int) -> None:
    print(f"\n| Players, {games} games | Pots | Playing for points | Gain | Mean, ms | p99, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    for players in range(3, 9):
        watch = Stopwatch(choose)
        won, plain = (
            np.array(shares(player, list(TARGETS.values()), players, games, seed))
            for player in (watch, for_points)
        )
        gains = 100 * (won - plain)
        gain = f"{gains.mean():+.1f} ± {gains.std() / games**0.5:.1f}"
        print(
            f"| {players} | {won.mean():.1%} | {plain.mean():.1%} | {gain} | {watch} |", flush=True
        )


def main() -> None:
    parts: dict[str, Callable[[int, int], None]] = {
        "styles": partial(print_duels, TARGETS),
        "exploiter": lambda games, seed: print_exploiter(options.rival_values, games, seed),
        "ladder": print_ladder,
        "scoreless": lambda games, seed: print_scoreless(games // 4, seed),
        "crowds": lambda games, seed: print_crowds(games // 4, seed),
        "others": lambda games, seed: print_duels(OTHERS, games // 4, seed),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument(
        "--games",
        type=int,
        default=2000,
        help="for each figure; `scoreless`, `crowds` and `others` play a quarter as many",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--rival-values", type=Path, help="from `fit_values --seed 1`; fitted anew if not given"
    )
    options = parser.parse_args()
    if options.games < 4:
        parser.error("--games must be at least 4")
    for name in [options.only] if options.only else parts:
        parts[name](options.games, options.seed)
    finish()


if __name__ == "__main__":
    main()
