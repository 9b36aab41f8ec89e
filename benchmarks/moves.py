"""What a move costs on the page: from its socket to its commit, and to every viewer's frame."""

import asyncio
import random
import time
from itertools import cycle
from statistics import median, quantiles

import aiohttp

from benchmarks.crowds import open_tabs
from benchmarks.load import Load
from benchmarks.rig import Rig, rig
from benchmarks.verdict import require
from core.career import Career
from core.ladder import Climb, Rung
from core.standings import Book
from gopnichky_bot.office.desk import desk
from gopnichky_bot.sandbox.chat import Member
from tests.support import release
from tests.support.pages import Tab, solo_hello
from tests.support.postgres import empty_database

_GAMES = 50
_ROUND_SECONDS = 1.25  # as many moves a second as 200 games make at 5 s
_TURNS = 3
_AIM = 0.5
_BUDGET = (
    0.65,
    0.55,
)  # on SQLite and on Postgres: what the slowest machine tried has shown, and a little
_SOLO_SECONDS = 5
_SOLO_GAMES = (500, 750, 1000, 1500)  # the first is the budget
_SOLO_AIM = 1000


async def moves(server: str | None) -> None:
    """Both play at the same moment, so that a swing of the machine's speed hits them alike."""
    with release.checkout(name := release.RELEASES[-1]) as code:
        async with (
            empty_database(server) as url,
            empty_database(server) as its_url,
            rig(url) as ours,
            rig(its_url, PYTHONPATH=code) as theirs,
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        ):
            turns = [
                await asyncio.gather(_cost(ours, http), _cost(theirs, http))
                for _ in range(1 + _TURNS)
            ][1:]  # the first was to warm up
    for index, what in enumerate(("a move", "a whole game, for each move")):
        costs = [(our[index], their[index]) for our, their in turns]
        ratios, (our_ms, their_ms) = (
            sorted(a / b for a, b in costs),
            map(median, zip(*costs, strict=True)),
        )
        print(
            f"{what}: {1000 * our_ms:.2f} ms of CPU against {name}'s {1000 * their_ms:.2f}, "
            f"{median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )
        if index == 0:
            print(f"the aim of {_AIM}× is {'met' if median(ratios) <= _AIM else 'missed'}")
            require(median(ratios) <= _BUDGET[bool(server)], "a move on the page has grown dearer")


async def _cost(bot: Rig, http: aiohttp.ClientSession) -> tuple[float, float]:
    """For each move: the CPU of rounds 1 to 12, and that of everything from /gra to the result."""
    chats, at_first = [bot.group() for _ in range(_GAMES)], bot.cpu_seconds
    await asyncio.gather(*(Load().deal(bot, chat) for chat in chats))
    tables = await asyncio.gather(*(open_tabs(bot, http, chat) for chat in chats))
    await asyncio.sleep(1)
    before = bot.cpu_seconds
    made = sum(await asyncio.gather(*(_play(tabs, 12) for tabs in tables)))
    in_rounds = (bot.cpu_seconds - before) / made
    made += sum(await asyncio.gather(*(_play(tabs, 13) for tabs in tables)))
    await asyncio.gather(*(tab.close() for tabs in tables for tab in tabs))
    for chat in chats:
        await bot.wait(chat.id, lambda chat=chat: chat.showing("Реванш"))  # type: ignore[misc]
    return in_rounds, (bot.cpu_seconds - at_first) / made


async def _play(tabs: list[Tab], last_round: int) -> int:
    async def lay(tab: Tab, number: int) -> bool:
        await asyncio.sleep(random.uniform(0, 1.25 * _ROUND_SECONDS))
        await (tab.lays() if (awaited := tab.awaited) else tab.ping())
        await tab.until(lambda: tab.round != number)
        return awaited

    made = 0
    while (number := tabs[0].round) <= last_round:
        made += sum(await asyncio.gather(*(lay(tab, number) for tab in tabs)))
    return made


async def solo(server: str | None) -> None:
    held = 0
    for games in _SOLO_GAMES:
        if await _reveal_time(server, games) > 1:
            break
        held = games
    print(f"the aim of {_SOLO_AIM} is {'met' if held >= _SOLO_AIM else 'missed'}")
    require(held > 0, f"{_SOLO_GAMES[0]} solo games are too many")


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
    async with desk(url) as groups:
        for person, rung in zip(people, cycle(Rung)):
            async with groups.by_chat(person.id) as tx:
                book = Book({person.id: Career(climb=Climb(rung))})
                await tx.books.save(book, Book(), {person.id: person.name})
