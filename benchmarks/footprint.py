"""Memory with many tables, and CPU with nothing to do."""

import asyncio

import aiohttp

from benchmarks.budgets import require
from benchmarks.crowds import keep_open, open_tabs
from benchmarks.history import add_groups
from benchmarks.load import Load
from benchmarks.rig import Rig, rig
from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.store.db.migrations import migrate
from tests.support.pages import Tab
from tests.support.postgres import empty_database

LIVE_TABLES = 1000
AT_ONCE = 50
STORED_GROUPS = 10_000
IDLE_SECONDS = 30
_MOST_MEGABYTES = 256  # half of a small dyno
_MOST_IDLE_SHARE = 0.01


async def memory(server: str | None) -> None:
    sizes = await _footprint(server, games=LIVE_TABLES)
    require(max(sizes) <= _MOST_MEGABYTES, f"over {_MOST_MEGABYTES} MB")


async def growth(server: str | None) -> None:
    sizes = await _footprint(server, games=10 * LIVE_TABLES)
    require(sizes[-1] <= 1.03 * sizes[2], "memory grows as games are played")


async def _footprint(server: str | None, games: int) -> list[float]:
    """Megabytes with the live tables, then with their pages, then as `games` more are played."""
    sizes = []

    def note(when: str) -> None:
        sizes.append(ours.megabytes)
        print(f"{when}: {sizes[-1]:.0f} MB", flush=True)

    async with (
        empty_database(server) as url,
        rig(url) as ours,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        live = [ours.group() for _ in range(LIVE_TABLES)]
        for start in range(0, LIVE_TABLES, AT_ONCE):
            await asyncio.gather(*(Load().deal(ours, chat) for chat in live[start:][:AT_ONCE]))
        note(f"{LIVE_TABLES} live tables")

        tabs: list[Tab] = []
        pings = asyncio.create_task(keep_open(tabs))
        for chat in live:
            tabs += await open_tabs(ours, http, chat, most=1)
        note("and a page open at each")
        before = ours.cpu_seconds
        await asyncio.sleep(IDLE_SECONDS)
        print(f"waiting: {(ours.cpu_seconds - before) / IDLE_SECONDS:.1%} of a core")

        chats = [ours.group() for _ in range(AT_ONCE)]
        for finished in range(AT_ONCE, games + 1, AT_ONCE):
            await asyncio.gather(*(_autoplay(ours, chat) for chat in chats))
            if finished in (LIVE_TABLES, 5 * LIVE_TABLES, 10 * LIVE_TABLES):
                still = sum(not tab.closed for tab in tabs)
                note(f"and {finished} finished games, with {still} pages")
        pings.cancel()
    return sizes


async def idle(server: str | None) -> None:
    async with empty_database(server) as url:
        await migrate(url)
        await add_groups(url, STORED_GROUPS, games=0)
        for webhook in (True, False):
            async with rig(url, webhook=webhook) as ours:
                await asyncio.sleep(3)
                before = ours.cpu_seconds
                await asyncio.sleep(IDLE_SECONDS)
                share = (ours.cpu_seconds - before) / IDLE_SECONDS
                print(f"{'webhook' if webhook else 'polling'}: {share:.2%} of a core")
                require(share <= _MOST_IDLE_SHARE, "an idle bot takes over 1% of a core")


async def _autoplay(ours: Rig, chat: Chat) -> None:
    await Load().deal(ours, chat, players=2)
    for member in list(chat.members.values())[:2]:
        member.tap("Автогра")
    await ours.wait(chat.id, lambda: chat.showing("Реванш"))
