"""What a quiet group notices when a thousand people come for puzzles that are yet to be made."""

import asyncio
import time
from statistics import quantiles

from benchmarks.budgets import require
from benchmarks.neighbours import SECONDS, answer_times
from benchmarks.rig import Rig, rig
from gopnichky_bot.sandbox.chat import Member
from tests.support.postgres import empty_database

PEOPLE = 1000
_ASK_FOR_MORE = 10  # one in this many
_PATIENCE = 3  # seconds, after which someone who was told to ask again does


async def midnight(server: str | None) -> None:
    async with empty_database(server) as url, rig(url, real=True) as ours:
        quiet = quantiles(await answer_times(ours), n=20)[-1]
        print(f"A group's taps with nobody else: p95 {quiet:.3f} s")
        await _beside_a_crowd(ours, "/pravyla")  # what any crowd costs
        usual = await _beside_a_crowd(ours, "/zadacha")
    require(usual <= 2 * quiet, "puzzles make taps take twice as long")


async def _beside_a_crowd(ours: Rig, command: str) -> float:
    """Returns the 95th percentile of a group's taps."""
    people, began = [ours.stranger(private=True) for _ in range(PEOPLE)], time.time()
    asking = (_ask(ours, person, number, command) for number, person in enumerate(people))
    answers, tries = await asyncio.gather(answer_times(ours), asyncio.gather(*asking))
    usual = quantiles(answers, n=20)[-1]
    print(
        f"{PEOPLE} people send {command} within {SECONDS / 2:.0f} s, and all have it after "
        f"{time.time() - began:.0f} s; {sum(n > 1 for n in tries)} had to ask again. "
        f"A group's taps: p95 {usual:.3f} s, {max(answers):.2f} s at worst"
    )
    return usual


async def _ask(ours: Rig, person: Member, number: int, command: str) -> int:
    """Returns how many times they had to."""
    await asyncio.sleep(number * SECONDS / 2 / PEOPLE)
    tries = 0
    while True:
        asked, tries = person.say(command), tries + 1
        await ours.wait(person.chat.id, lambda: person.chat.from_bot)
        if "Спробуй ще раз" not in person.chat.from_bot[0].text:
            break
        person.chat.messages.clear()
        await asyncio.sleep(_PATIENCE)
    if command == "/zadacha" and number % _ASK_FOR_MORE == 0:
        person.send_data("puzzle:more", asked)
    return tries
