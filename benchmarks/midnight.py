"""What a quiet group notices when a thousand people come for puzzles that are yet to be made."""

import asyncio
import time
from statistics import quantiles

from benchmarks.budgets import require
from benchmarks.neighbours import SECONDS, answer_times
from benchmarks.rig import rig
from gopnichky_bot.sandbox.chat import Member
from tests.support.postgres import empty_database
from tests.support.process import until

PEOPLE = 1000
_ASK_FOR_MORE = 10  # one in this many


async def midnight(server: str | None) -> None:
    async with empty_database(server) as url, rig(url, real=True) as ours:
        quiet = quantiles(await answer_times(ours), n=20)[-1]
        people = [ours.stranger(private=True) for _ in range(PEOPLE)]
        began = time.time()
        answers, _ = await asyncio.gather(answer_times(ours), _crowd(people))
        await until(lambda: all(person.chat.from_bot for person in people), 180)
        served = time.time() - began
    usual = quantiles(answers, n=20)[-1]
    print(f"{PEOPLE} people ask within {SECONDS / 2:.0f} s, and all have it after {served:.0f} s")
    print(f"A group's taps: p95 {usual:.2f} s against {quiet:.2f} s, {max(answers):.2f} s at worst")
    require(usual <= 2 * quiet, "puzzles make taps take twice as long")


async def _crowd(people: list[Member]) -> None:
    for number, person in enumerate(people):
        asked = person.say("/zadacha")
        if number % _ASK_FOR_MORE == 0:
            person.send_data("puzzle:more", asked)
        await asyncio.sleep(SECONDS / 2 / PEOPLE)
