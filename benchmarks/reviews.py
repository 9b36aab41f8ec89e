"""Whether a review's words agree with its chart, and its cost: `python -m benchmarks.reviews`."""

import argparse
import asyncio
import re
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.budgets import finish, require
from benchmarks.chances import games_between
from benchmarks.opponents import NOISY, Player, at_random
from core.computer import choose_at
from core.game import Game
from core.ladder import Rung
from core.review import Review, review
from core.seats import Mode, Seat, Terms
from core.seats import Player as Person
from core.table import Table
from gopnichky_bot.views.game.review import findings
from gopnichky_bot.views.text.words import RANK_NAMES, plain

NAMES = ("Оля", "Іван", "Тарас", "Соломія")
STYLES: list[Player] = [*NOISY.values(), at_random, *(partial(choose_at, rung) for rung in Rung)]
_LONGEST_REVIEW = 0.5
_LONGEST_STALL = 0.1
_TICK = 0.002


def table_of(game: Game) -> Table:
    seats = tuple(Seat(Person(n, name), n) for n, name in enumerate(NAMES[: game.players], 1))
    return Table(1, Terms(0, Mode.STRATEGY), "0" * 64, seats, game=game)


def untruths(game: Game, found: Review) -> Iterator[str]:
    """Whatever in the review's words, read as a player reads them, its chart or cards deny."""
    chart = [[round(100 * chance) for chance in row] for row in found.chances]
    if any(sum(row) != 100 or min(row) < 0 for row in chart):
        yield f"the chart does not add up: {chart}"
    for line in map(plain, findings(table_of(game), found)):
        if not (number := re.search("раунді ([0-9]+)", line)):
            continue
        played = int(number[1])
        seat = min((line.index(name), seat) for seat, name in enumerate(NAMES) if name in line)[1]
        before, after = chart[played - 1][seat], chart[played][seat]
        figures = list(map(int, re.findall("([0-9]+)%", line)))
        laid = RANK_NAMES[game.rounds[played - 1].cards[seat] or 0]
        if "гарантован" in line:
            true = before == 100 and (after < 100) == ("випускає" in line) and f"не {laid}:" in line
        elif "помиляється" in line:
            true = figures == [before, after] and after < before and f"карта {laid} " in line
        else:
            true = figures == [before, after] and after > before
        if not true:
            yield f"{line} (the chart has {before}% and {after}%)"


async def _timed(game: Game) -> tuple[Review, float, float]:
    """Review in a worker thread, as the bot does: also its seconds, and the loop's worst stall."""
    start, stall = time.perf_counter(), 0.0
    reviewing = asyncio.ensure_future(asyncio.to_thread(review, game, False))
    while not reviewing.done():
        asleep = time.perf_counter()
        await asyncio.sleep(_TICK)
        stall = max(stall, time.perf_counter() - asleep - _TICK)
    return reviewing.result(), time.perf_counter() - start, stall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--read", type=int, default=0, help="print this many reviews")
    options = parser.parse_args()
    seconds, stalls, missed, untrue = [], [], 0, 0
    for number, game in enumerate(games_between(STYLES, [2] * 8 + [3, 4], options.games)):
        found, took, stall = asyncio.run(_timed(game))
        seconds.append(took)
        stalls.append(stall)
        missed += any(verdict.missed_win for verdict in found.verdicts)
        for untruth in untruths(game, found):
            untrue += 1
            print(f"Game {number}: {untruth}")
        if number < options.read:
            rounds = ", ".join(f"{played.prize}♦ {played.cards}" for played in game.rounds)
            lines = map(plain, findings(table_of(game), found))
            print(f"\n{game.scores} {rounds}", *lines, sep="\n")
    print(f"\n{options.games} reviews: {untrue} untruths, and {missed} name a certain win.")
    print(f"Mean {sum(seconds) / len(seconds):.2f} s, longest {max(seconds):.2f} s.")
    print(f"The event loop was held up for {1000 * max(stalls):.0f} ms at most.")
    require(not untrue, "a review disagrees with its chart")
    require(max(seconds) < _LONGEST_REVIEW, "a review is too slow")
    require(max(stalls) < _LONGEST_STALL, "a review holds up taps")
    finish()


if __name__ == "__main__":
    main()
