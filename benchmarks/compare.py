"""This code's CPU beside another commit's. Both play at once, so a slow spell hits them alike."""

import asyncio
import random
from collections.abc import Sequence
from statistics import median

import aiohttp

from benchmarks.budgets import require
from benchmarks.crowds import open_tabs
from benchmarks.load import Load
from benchmarks.rig import Rig, rig
from benchmarks.speed import GROUPS, updates_per_cpu_second
from tests.support import release
from tests.support.pages import Tab
from tests.support.postgres import empty_database

_GAMES = 50
_ROUND_SECONDS = 1.25  # as many moves a second as 200 games make at 5 s
_CHAT_TURNS = 5
_PAGE_TURNS = 3
_MOST_GROWTH = 1.1  # beyond the noise between two runs of the same code


async def compare(server: str | None, commit: str) -> None:
    with release.checkout(commit) as code:
        async with (
            empty_database(server) as url,
            empty_database(server) as its_url,
            rig(url) as ours,
            rig(its_url, PYTHONPATH=code) as theirs,
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        ):
            in_chat = [
                await asyncio.gather(_update_cost(ours), _update_cost(theirs))
                for _ in range(1 + _CHAT_TURNS)
            ]
            on_page = [
                await asyncio.gather(_move_cost(ours, http), _move_cost(theirs, http))
                for _ in range(1 + _PAGE_TURNS)
            ]
    # The first turn of each was to warm up.
    _report("an update in the chat", commit, in_chat[1:])
    _report("a move on the page", commit, on_page[1:])


def _report(what: str, commit: str, turns: Sequence[tuple[float, float]]) -> None:
    ratios = sorted(ours / theirs for ours, theirs in turns)
    ours, theirs = map(median, zip(*turns, strict=True))
    print(
        f"{what}: {1000 * ours:.2f} ms of CPU against {commit}'s {1000 * theirs:.2f}, "
        f"{median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})",
        flush=True,
    )
    require(median(ratios) <= _MOST_GROWTH, f"{what} costs more than in {commit}")


async def _update_cost(bot: Rig) -> float:
    return 1 / await updates_per_cpu_second(bot, [bot.group() for _ in range(GROUPS)], Load())


async def _move_cost(bot: Rig, http: aiohttp.ClientSession) -> float:
    """The CPU seconds of whole games, from /gra to the result, for each card laid."""
    chats, before = [bot.group() for _ in range(_GAMES)], bot.cpu_seconds
    await asyncio.gather(*(Load().deal(bot, chat) for chat in chats))
    tables = await asyncio.gather(*(open_tabs(bot, http, chat) for chat in chats))
    moves = sum(await asyncio.gather(*map(_play, tables)))
    await asyncio.gather(*(tab.close() for tabs in tables for tab in tabs))
    for chat in chats:
        await bot.wait(chat.id, lambda chat=chat: chat.showing("Реванш"))  # type: ignore[misc]
    return (bot.cpu_seconds - before) / moves


async def _play(tabs: list[Tab]) -> int:
    async def lay(tab: Tab, number: int) -> bool:
        await asyncio.sleep(random.uniform(0, 1.25 * _ROUND_SECONDS))
        await (tab.lays() if (awaited := tab.awaited) else tab.ping())
        await tab.until(lambda: tab.round != number)
        return awaited

    made = 0
    while (number := tabs[0].round) <= 13:
        made += sum(await asyncio.gather(*(lay(tab, number) for tab in tabs)))
    return made
