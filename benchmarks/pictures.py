"""What a picture costs: `python -m benchmarks.pictures`. Every game and every name is new."""

import random
import statistics
import sys
import time
from collections.abc import Callable
from datetime import date
from functools import partial

from core.deal import Deal
from core.game import Game
from core.replay import replay
from core.review import review
from gopnichky_bot.views.pictures import draw_balance, draw_chances, draw_result

BUDGET_MS = 1000 / 30  # so that one thread keeps up if every write that Telegram allows is one
PICTURES = 200
LETTERS = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюяabcdefghijklmnopqrstuvwxyz"

Job = Callable[[], bytes]


def new_name(rng: random.Random) -> str:
    words = ("".join(rng.choices(LETTERS, k=rng.randint(3, 11))).title() for _ in range(2))
    emoji = chr(rng.randrange(0x1F300, 0x1F600)) if rng.random() < 0.25 else ""
    return " ".join(words) + emoji


def _new_game(rng: random.Random, players: int) -> tuple[Game, list[str]]:
    deal = Deal(rng.randbytes(32).hex(), ("",) * players)
    *_, game = replay(deal, 14 if rng.random() < 0.5 else 1)
    return game, [new_name(rng) for _ in range(players)]


def result(rng: random.Random, players: int) -> Job:
    return partial(draw_result, *_new_game(rng, players), rng.randint(1, 9999))


def chances(rng: random.Random, players: int) -> Job:
    game, names = _new_game(rng, players)
    return partial(draw_chances, review(game, blind=True), names)


def balance(rng: random.Random, points: int) -> Job:
    balances = [1000]
    while len(balances) < points:
        balances.append(max(0, balances[-1] + rng.choice((-100, -50, -25, 25, 150))))
    return partial(draw_balance, balances, date(2026, 1, 5), date(2026, 3, 21))


def measure(label: str, jobs: list[Job]) -> float:
    """Prints a row and returns the mean. CPU time, so that a busy machine matters less."""
    times, sizes = [], []
    for job in jobs:
        started = time.process_time()
        sizes.append(len(job()))
        times.append((time.process_time() - started) * 1000)
    mean, p95 = statistics.mean(times), statistics.quantiles(times, n=20)[-1]
    print(f"{label:<20}{mean:>9.1f}{p95:>9.1f}{max(times):>9.1f}{max(sizes) / 1024:>9.0f}")
    return mean


def main() -> int:
    rng = random.Random(1)
    print(f"{'':<20}{'mean ms':>9}{'p95 ms':>9}{'max ms':>9}{'max KB':>9}")
    means = [
        measure(f"result, {players} players", [result(rng, players) for _ in range(PICTURES)])
        for players in range(2, 9)
    ] + [
        measure(f"balance, {points} points", [balance(rng, points) for _ in range(PICTURES)])
        for points in (20, 200)
    ]
    means += [
        measure(f"chances, {players} players", [chances(rng, players) for _ in range(PICTURES)])
        for players in (2, 8)
    ]
    print("Nothing is warmed up: the first picture of each kind also loads fonts and sprites.")
    return 0 if max(means) < BUDGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
