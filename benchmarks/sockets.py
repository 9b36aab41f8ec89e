"""Disturbances that pages can cause. Each also reports how it affected other pages."""

import asyncio
import random
import time
from contextlib import suppress
from statistics import median
from urllib.parse import urlsplit

import aiohttp

from benchmarks.crowds import keep_open
from benchmarks.load import Load
from benchmarks.rig import Rig
from tests.support.pages import HANDSHAKE, PING, Json, Tab, hello_of, solo_hello, table_address

_SECONDS = 30
_SILENT = 200
_CUT = 1000
_REVIEWS = 25


def _client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


async def _pester(bot: Rig, noise: bytes) -> None:
    """Run one socket until cancelled, reconnecting whenever it is dropped."""
    while True:
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(bot.address).port)
        try:
            with suppress(ConnectionError, EOFError):
                writer.write(HANDSHAKE)
                await reader.readuntil(b"\r\n\r\n")
                while noise:
                    writer.write(noise)
                    await writer.drain()
                    await asyncio.sleep(0)
                await reader.read(1)
        finally:
            writer.transport.abort()


async def ping_flood(bot: Rig, _: str) -> str:
    with suppress(TimeoutError):
        await asyncio.wait_for(_pester(bot, PING * 1000), _SECONDS)
    return ""


async def silent_sockets(bot: Rig, _: str) -> str:
    await Load().deal(bot, chat := bot.group())
    hello, got_in = hello_of(table_address(bot.telegram, next(iter(chat.members.values())))), 0
    pests = [asyncio.create_task(_pester(bot, b"")) for _ in range(_SILENT)]
    async with _client() as http:
        for _attempt in range(20):
            await asyncio.sleep(1.2)
            with suppress(aiohttp.ClientError):
                got_in += bool((tab := await Tab.open(http, bot.address, hello)).frame)
                await tab.close()
    for pest in pests:
        pest.cancel()
    return f"a player got in {got_in} times in 20"


async def _redial(bot: Rig, http: aiohttp.ClientSession, hello: Json) -> Tab:
    """Reconnect as `connection.js` does, and then keep the page open."""
    for failures in range(1000):
        await asyncio.sleep(min(3, 0.3 * 2**failures) * (0.5 + random.random()))
        with suppress(aiohttp.ClientError, AssertionError):
            if (tab := await Tab.open(http, bot.address, hello)).frame:
                return tab
    raise TimeoutError


async def cut_pages(bot: Rig, _: str) -> str:
    async with _client() as http:
        tabs, hellos, pings = list[Tab](), list[Json](), list[asyncio.Task[None]]()

        async def come(hello: Json) -> None:
            tabs.append(tab := await _redial(bot, http, hello))
            pings.append(asyncio.create_task(keep_open([tab])))

        async def all_come_back() -> float:
            for ping in pings:
                ping.cancel()
            began = time.time()
            tabs.clear()
            await asyncio.gather(*map(come, hellos))
            return time.time() - began

        for _page in range(_CUT):
            hellos.append(await solo_hello(http, bot.telegram, bot.stranger()))
        await all_come_back()
        await asyncio.sleep(5)
        bot.noisy.set()
        await asyncio.sleep(3)
        for tab in tabs:
            tab.cut()
        after_a_cut = await all_come_back()
        await asyncio.sleep(15)
        closed = sum(tab.closed for tab in tabs)
        await bot.measured.wait()
        restart = asyncio.create_task(bot.restart())
        await asyncio.sleep(0.2)
        after_a_restart = await all_come_back()
        await restart
        for ping in pings:
            ping.cancel()
    return (
        f"all were back in {after_a_cut:.1f} s, against {after_a_restart:.1f} s after a restart, "
        f"and {closed} were closed again"
    )


async def reviews(bot: Rig, _: str) -> str:
    """The computer's move is timed from a round's start on the page."""
    async with _client() as http:

        async def finish(hello: Json) -> None:
            tab = await Tab.open(http, bot.address, hello)
            while not tab.frame["result"]:
                await _lay(tab)
            await tab.close()

        people = [bot.stranger(private=True) for _ in range(_REVIEWS)]
        await asyncio.gather(*[finish(await solo_hello(http, bot.telegram, x)) for x in people])
        tab = await Tab.open(
            http, bot.address, await solo_hello(http, bot.telegram, bot.stranger())
        )
        bot.noisy.set()
        quiet, noisy = [await _lay(tab) for _ in range(5)], []
        for _burst in range(5):
            for person in people:
                person.say("/rozbir")
            await asyncio.sleep(0.8)
            noisy.append(await _lay(tab))
            await asyncio.sleep(3)
    return (
        f"the computer moved in {1000 * median(noisy):.0f} ms at the median, "
        f"against {1000 * median(quiet):.0f} ms"
    )


async def _lay(tab: Tab) -> float:
    """Returns how long the computer then took over the next round."""
    number = tab.round
    await tab.until(lambda: 1 in tab.frame["placed"] or tab.frame["result"])
    await tab.lays()
    await tab.until(lambda: tab.round != number)
    await tab.until(lambda: 1 in tab.frame["placed"] or tab.frame["result"])
    return time.time() - tab.revealed_at[number]
