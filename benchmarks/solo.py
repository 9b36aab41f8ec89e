"""Many solo games at once on the page."""

import asyncio
import random
import time
from itertools import cycle
from statistics import quantiles

import aiohttp

from benchmarks.budgets import REVEAL_SECONDS, require
from benchmarks.rig import rig
from core.career import Career
from core.ladder import Climb, Rung
from core.standings import Standings
from gopnichky_bot.admin.connecting import open_groups
from gopnichky_bot.sandbox.chat import Member
from tests.support.pages import Tab, solo_hello
from tests.support.postgres import empty_database

_SOLO_GAMES = 400
_SOLO_SECONDS = 5


async def solo(server: str | None) -> None:
    usual = await _reveal_time(server, _SOLO_GAMES)
    require(usual <= REVEAL_SECONDS, f"{_SOLO_GAMES} solo games are revealed too slowly")


async def _reveal_time(server: str | None, games: int) -> float:
    """People come in over one game's length, and are timed over the next, rematches included."""
    length, times, rng = 12 * _SOLO_SECONDS, [], random.Random(1)
    async with (
        empty_database(server) as url,
        rig(url, real=True) as bot,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        people = [bot.stranger() for _ in range(games)]
        await _spread_over_the_ladder(url, people)
        full_at = time.time() + length

        async def keep_playing(index: int) -> None:
            await asyncio.sleep(index * length / games)
            hello = await solo_hello(http, bot.telegram, people[index])
            tab = await Tab.open(http, bot.address, hello)
            while time.time() < full_at + length:
                await asyncio.sleep(_SOLO_SECONDS * rng.uniform(0.5, 1.5))
                if tab.frame["result"]:
                    await tab.does("rematch")
                    await tab.until(lambda: not tab.frame["result"])
                    continue
                number, laid_at = tab.round, time.time()
                await tab.lays(rng.choice(tab.frame["felt"]["seats"][0]["hand"]))
                await tab.until(lambda number=number: tab.round != number)
                if laid_at > full_at:
                    times.append(time.time() - laid_at)
            await tab.close()

        everyone = asyncio.gather(*map(keep_playing, range(games)))
        await asyncio.sleep(length)
        before = bot.cpu_seconds
        await asyncio.sleep(length)
        share, megabytes = (bot.cpu_seconds - before) / length, bot.megabytes
        await everyone
    usual = quantiles(times, n=20)[-1]
    print(
        f"{games} solo games at {_SOLO_SECONDS} s a round: card to reveal, 95th percentile of "
        f"{len(times)}, {1000 * usual:.0f} ms; {share:.0%} of a core; {megabytes:.0f} MB",
        flush=True,
    )
    return usual


async def _spread_over_the_ladder(url: str, people: list[Member]) -> None:
    async with open_groups(url) as groups:
        for person, rung in zip(people, cycle(Rung)):
            async with groups.by_chat(person.id) as tx:
                standings = Standings({person.id: Career(climb=Climb(rung))})
                await tx.standings.save(standings, Standings(), {person.id: person.name})
