"""What one person's long history costs everyone else when it is gathered or erased."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress

import psutil

from benchmarks.budgets import require
from benchmarks.history import add_groups
from benchmarks.load import Load
from benchmarks.rig import Rig, rig
from gopnichky_bot.store.db.migrations import migrate
from tests.support.observing import query
from tests.support.postgres import administer, empty_database
from tests.support.process import PROGRAM, launched, until

_MOST_MEGABYTES = 40
_SLOWEST_TAP = 0.25


async def personal(server: str | None) -> None:
    for games in (5000, 50_000):
        async with empty_database(server) as url:
            await migrate(url)
            await add_groups(url, 1, games, tables=True)
            idle = await _peak_of(url, "resume")
            async with rig(url) as ours:
                await _measure(ours, f"«Мої дані», {games} games", _own_data(ours))
                for command in (("export", "--user", "1"), ("erase", "--user", "2", "--yes")):
                    await _measure(
                        ours, f"{command[0]}, {games} games", _peak_of(url, *command), idle
                    )
                await _measure(ours, f"the bot's erasure, {games} games", _erasure(url))


async def _measure(
    ours: Rig, title: str, request: Coroutine[None, None, float | None], idle: float = 0
) -> None:
    """If the request returns its own process's peak memory, that is checked and not the bot's."""
    await Load().deal(ours, chat := ours.group(), terms="стратегія")
    member, worst, began = next(iter(chat.members.values())), 0.0, time.time()
    before = peak = ours.megabytes
    work = asyncio.create_task(request)
    while not work.done():
        tapped = time.perf_counter()
        await ours.answered([member.tap(str(2 + int(tapped * 20) % 5))])
        worst, peak = max(worst, time.perf_counter() - tapped), max(peak, ours.megabytes)
        await asyncio.sleep(0.05)
    grew = own - idle if (own := work.result()) else peak - before
    print(
        f"{title}: {time.time() - began:.0f} s, {grew:+.0f} MB over idle; "
        f"another group's worst tap {1000 * worst:.0f} ms",
        flush=True,
    )
    require(grew <= _MOST_MEGABYTES and worst < _SLOWEST_TAP, f"{title} is felt by others")


async def _own_data(ours: Rig) -> None:
    chat = ours.telegram.private(ours.telegram.user("Оля", 1))
    chat.members[1].say("/privacy")
    await until(lambda: chat.from_bot)
    chat.members[1].tap("Мої дані")
    await until(lambda: chat.from_bot[-1].file, 600)


async def _erasure(url: str) -> None:
    await administer(url, "INSERT INTO erasures (player, due) VALUES (3, 1)")
    while await query(url, "SELECT * FROM erasures"):  # noqa: ASYNC110
        await asyncio.sleep(2)


async def _peak_of(url: str, *arguments: str) -> float:
    peak = 0
    async with launched({"DATABASE_URL": url}, (*PROGRAM, *arguments)) as command:
        while command.child.returncode is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, psutil.Process(command.child.pid).memory_info().rss)
            await asyncio.sleep(0.02)
        assert command.child.returncode == 0
    return peak / 1e6
