"""Many games at once at Telegram's limits, in the chat and on the page."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from statistics import quantiles

import aiohttp

from benchmarks.budgets import REVEAL_SECONDS, require
from benchmarks.load import Load
from benchmarks.rig import Rig, rig
from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.sandbox.scripted import is_awaited, live_board, round_on
from tests.support.pages import Tab, hello_of, table_address
from tests.support.postgres import empty_database

_IN_THE_CHAT = 100
_ON_THE_PAGE = 200
_PING_SECONDS = 5


@dataclass
class _Evening:
    bot: Rig
    http: aiohttp.ClientSession
    round_seconds: float
    """Seconds from a round's start to its last card. The other cards come at random before it."""
    rng: random.Random = field(default_factory=lambda: random.Random(1))
    reveals: list[tuple[float, float]] = field(default_factory=list)
    """When each round's last card was laid, and how long its reveal took."""
    writes: list[int] = field(default_factory=list)
    moves: int = 0

    async def in_the_chat(self, chat: Chat) -> None:
        while board := live_board(chat):
            number, began = round_on(board), time.time()
            awaited = [member for member in chat.members.values() if is_awaited(member, board)]
            for member, moment in zip(awaited, self._moments(began, len(awaited)), strict=True):
                await asyncio.sleep(moment - time.time())
                member.tap("Покласти карту", board)
                self.moves += 1
            laid_at = time.time()
            await self.bot.wait(chat.id, lambda: round_on(board) != number)  # noqa: B023
            self.reveals.append((laid_at, time.time() - laid_at))

    async def on_the_page(self, chat: Chat) -> None:
        tabs = await open_tabs(self.bot, self.http, chat)
        for number in range(1, 14):
            awaited = [tab for tab in tabs if tab.awaited]
            moments = self._moments(time.time(), len(awaited))
            await asyncio.gather(*(tab.ping() for tab in tabs))
            for tab, moment in zip(awaited, moments, strict=True):
                await asyncio.sleep(moment - time.time())
                laid_at = time.time()
                await tab.lays()
                self.moves += 1
            for tab in tabs:
                await tab.until(lambda: number in tab.revealed_at)  # noqa: B023
            self.reveals.append((laid_at, max(tab.revealed_at[number] for tab in tabs) - laid_at))
        await asyncio.gather(*(tab.close() for tab in tabs))

    def _moments(self, began: float, cards: int) -> list[float]:
        shares = [*sorted(self.rng.random() for _ in range(cards - 1)), 1]
        return [began + self.round_seconds * share for share in shares]


_Way = Callable[[_Evening, Chat], Awaitable[None]]


@dataclass(frozen=True)
class _Figures:
    playing: float
    reveal: float


async def crowds(server: str | None) -> None:
    """There are a tenth more groups than games, as some are always between two."""
    found = await _measure(server, "in the chat", _Evening.in_the_chat, 112, 5)
    require(found.playing >= _IN_THE_CHAT, f"under {_IN_THE_CHAT} games at once in the chat")


async def pages(server: str | None) -> None:
    found = await _measure(server, "on the page", _Evening.on_the_page, 220, 5)
    kept = found.playing >= _ON_THE_PAGE and found.reveal <= REVEAL_SECONDS
    require(kept, f"{_ON_THE_PAGE} games of four on the page are too many")


async def open_tabs(bot: Rig, http: aiohttp.ClientSession, chat: Chat, most: int = 8) -> list[Tab]:
    members = list(chat.members.values())[:most]
    hellos = [hello_of(table_address(bot.telegram, member)) for member in members]
    return await asyncio.gather(*(Tab.open(http, str(bot.telegram.main_app), x) for x in hellos))


async def keep_open(tabs: list[Tab]) -> None:
    """Ping from every tab, until cancelled."""
    while True:
        await asyncio.gather(asyncio.sleep(_PING_SECONDS), *(tab.ping() for tab in tabs))


async def _measure(
    server: str | None, where: str, way: _Way, games: int, seconds: float
) -> _Figures:
    """The groups come in over one game's length, and then all play for two more."""
    length = 13 * seconds
    async with (
        empty_database(server) as url,
        rig(url, real=True) as bot,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        evening, full_at = _Evening(bot, http, seconds), time.time() + length
        end, playing, counts = full_at + 2 * length, 0, []

        async def keep_playing(index: int) -> None:
            nonlocal playing
            chat, load = bot.group(), Load()
            await asyncio.sleep(index * length / games)
            while time.time() < end:
                await load.deal(bot, chat)
                playing += 1
                await way(evening, chat)
                playing -= 1
                await bot.wait(chat.id, lambda: chat.showing("Реванш"))
                evening.writes.append(bot.writes[chat.id] - bot.writes_at_deal[chat.id])

        everyone = asyncio.gather(*map(keep_playing, range(games)))
        await asyncio.sleep(length)
        cpu, writes, moves = bot.cpu_seconds, bot.writes.total(), evening.moves
        while time.time() < end:
            counts.append(playing)
            await asyncio.sleep(1)
        cpu, writes = bot.cpu_seconds - cpu, bot.writes.total() - writes
        moves = evening.moves - moves
        await everyone

    times = [took for at, took in evening.reveals if full_at <= at < end]
    found = _Figures(sum(counts) / len(counts), quantiles(times, n=20)[-1])
    print(
        f"{games} groups {where} at {seconds} s a round, {found.playing:.0f} of them "
        f"in mid-game on average: last card to reveal, 95th percentile of {len(times)}, "
        f"{1000 * found.reveal:.0f} ms; at most {max(evening.writes)} writes from a "
        f"deal to its result; {writes / 2 / length:.1f} writes a second; "
        f"{cpu / 2 / length:.0%} of a core, {1000 * cpu / moves:.2f} ms a move",
        flush=True,
    )
    return found
