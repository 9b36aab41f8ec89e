"""A year of daily puzzles, checked by brute force: `python -m benchmarks.puzzles`."""
# mypy: allow-untyped-calls

import time
from collections import Counter, defaultdict
from datetime import date, timedelta
from statistics import fmean

from benchmarks.budgets import finish, require
from core import puzzle_maker
from core.position import Position
from core.puzzle import SOLVER
from tests.support import brute_force

FIRST_DAY, DAYS = date(2027, 1, 1), 365
_MOST_BY_A_RULE = 0.35


def check_a_year() -> None:
    positions: set[Position] = set()
    solved_by: Counter[str] = Counter()
    by_level: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for day in (FIRST_DAY + timedelta(days) for days in range(DAYS)):
        began = time.process_time()
        game = puzzle_maker.daily(day)
        took = time.process_time() - began
        by_level[puzzle_maker.level_of(day)].append((took, puzzle_maker.only_moves(game)))
        positions.add(position := Position.of(game, SOLVER))
        right = brute_force.winning_cards(*position)
        require(len(right) == 1, f"{day} has {len(right)} winning cards")
        solved_by.update(
            n for n, rule in puzzle_maker.SIMPLE_RULES.items() if rule(position) in right
        )
    print(f"{DAYS} days, {len(positions)} different puzzles")
    require(len(positions) == DAYS, "a puzzle repeats")
    for name in puzzle_maker.SIMPLE_RULES:
        print(f"{name} solves {solved_by[name] / DAYS:.0%}")
        require(solved_by[name] <= _MOST_BY_A_RULE * DAYS, f"{name} solves too many")
    print("| Level | Cards | Rounds with one right card | Making: mean, s | Longest, s |")
    for level, made in sorted(by_level.items()):
        times, only_moves = zip(*made, strict=True)
        cells = level, puzzle_maker.LEVELS[level].cards, f"{fmean(only_moves):.1f}"
        print("|", *(f"{cell} |" for cell in (*cells, f"{fmean(times):.2f}", f"{max(times):.1f}")))


if __name__ == "__main__":
    check_a_year()
    finish()
