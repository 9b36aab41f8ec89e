"""How often the computer wins, and how long it thinks: `python -m benchmarks.strength`."""

import argparse
import random
import statistics
import time
from collections.abc import Sequence

from benchmarks.opponents import OTHERS, TARGETS, Player
from core.cards import RANKS, AceWorth
from core.computer import choose
from core.game import Game

ACES: tuple[AceWorth, AceWorth] = (1, 14)


def play(players: Sequence[Player], ace: AceWorth, luck: random.Random) -> Game:
    first, *prizes = luck.sample(RANKS, len(RANKS))
    game = Game(len(players), ace, first)
    for next_prize in (*prizes, None):
        cards = tuple(
            player(game, seat, luck.getrandbits(64)) if seat in game.contenders else None
            for seat, player in enumerate(players)
        )
        game = game.reveal(cards, next_prize)
    return game


def pot_share(
    computer: Player, styles: Sequence[Player], players: int, games: int, seed: int = 0
) -> float:
    """The computer's share of the pots against rivals drawn from `styles`. Winners split a pot."""
    won = 0.0
    for number in range(games):
        luck = random.Random(f"{seed}|{players}|{number}")
        seat, table = luck.randrange(players), luck.choices(styles, k=players)
        table[seat] = computer
        winners = play(table, ACES[number % 2], luck).winners
        won += (seat in winners) / len(winners)
    return won / games


class Stopwatch:
    """The computer, keeping the CPU time of each decision."""

    def __init__(self) -> None:
        self.milliseconds: list[float] = []

    def __call__(self, game: Game, seat: int, seed: int) -> int:
        start = time.process_time()
        card = choose(game, seat, seed)
        self.milliseconds.append(1000 * (time.process_time() - start))
        return card

    def __str__(self) -> str:
        slow = statistics.quantiles(self.milliseconds, n=100, method="inclusive")[-1]
        return f"{statistics.fmean(self.milliseconds):.1f} | {slow:.1f}"


def print_duels(styles: dict[str, Player], games: int, seed: int) -> None:
    print(f"\n| Opponent, {games} games | Won | Mean, ms | p99, ms |\n|---|--:|--:|--:|")
    for name, style in styles.items():
        watch = Stopwatch()
        print(f"| {name} | {pot_share(watch, [style], 2, games, seed):.1%} | {watch} |", flush=True)


def print_crowds(games: int, seed: int) -> None:
    print(f"\n| Players, {games} games | Pots | Times a fair share | Mean, ms | p99, ms |")
    print("|---|--:|--:|--:|--:|")
    for players in range(3, 9):
        watch = Stopwatch()
        share = pot_share(watch, list(TARGETS.values()), players, games, seed)
        print(f"| {players} | {share:.1%} | {share * players:.2f} | {watch} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games",
        type=int,
        default=2000,
        help="games for each row of the first table; the other tables play a quarter as many",
    )
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.games < 4:
        parser.error("--games must be at least 4")
    print_duels(TARGETS, options.games, options.seed)
    print_crowds(options.games // 4, options.seed)
    print_duels(OTHERS, options.games // 4, options.seed)


if __name__ == "__main__":
    main()
