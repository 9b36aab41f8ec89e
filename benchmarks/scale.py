"""Whether ten times the history, or the wallets, makes anything slower."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

import aiohttp

from benchmarks.budgets import require
from benchmarks.history import TRANSFERS_PER_GAME, add_groups
from benchmarks.load import Load
from benchmarks.rig import Rig, rig
from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.store.db.migrations import migrate
from tests.support.pages import home_address, launch_data_of
from tests.support.postgres import empty_database

ACTIONS = ("tap", "/balans", "/top", "/top тиждень", "/top рейтинг", "/istoriya", "/stat")
REPEATS = 150
_MOST_GROWTH = 1.3
CASES: dict[str, tuple[tuple[int, ...], ...]] = {
    "1 000 000 transfers across groups against 100 000": ((100, 1000), (1000, 1000)),
    "100 000 transfers in one group against 10 000": ((1, 10_000), (1, 100_000)),
    "2 000 wallets in one group against 200": ((1, 10_000, 200), (1, 10_000, 2000)),
}


async def scale(server: str | None) -> None:
    for title, (less, more) in CASES.items():
        print(title)
        async with _with_history(server, *less) as small, _with_history(server, *more) as large:
            for action in ACTIONS:
                pairs = [
                    (await time_of(*small, action, n), await time_of(*large, action, n))
                    for n in range(REPEATS)
                ]
                few, many = (1000 * median(times) for times in zip(*pairs, strict=True))
                print(f"  {action}: {many:.1f} ms against {few:.1f} ms, {many / few:.2f}×")
                require(many <= _MOST_GROWTH * few, f"{action} slows down with {title}")


async def home(server: str | None) -> None:
    async with (
        aiohttp.ClientSession() as http,
        _with_games(server, 1, 500) as few,
        _with_games(server, 1, 5000) as many,
        _with_games(server, 500, 4) as everywhere,
    ):

        async def time_home(ours: Rig) -> float:
            init_data = launch_data_of(home_address(ours.telegram, ours.group(-1).members[1]))
            began = time.perf_counter()
            async with http.get(
                f"{ours.address}/home", headers={"X-Launch-Data": init_data}
            ) as reply:
                assert len((await reply.json())["games"]) == 5
            return time.perf_counter() - began

        rows = [[await time_home(x) for x in (few, many, everywhere)] for _ in range(REPEATS)]
    less, more, wide = (1000 * median(times) for times in zip(*rows, strict=True))
    print(f"5 000 games against 500: {more:.1f} ms against {less:.1f} ms, {more / less:.2f}×")
    print(f"in 500 groups: {wide:.1f} ms")
    require(more <= _MOST_GROWTH * less, "home slows down as games are played")


@asynccontextmanager
async def _with_games(server: str | None, groups: int, games: int) -> AsyncIterator[Rig]:
    async with empty_database(server) as url:
        await migrate(url)
        await add_groups(url, groups, games, tables=True)
        async with rig(url) as ours:
            yield ours


@asynccontextmanager
async def _with_history(
    server: str | None, groups: int, transfers_each: int, wallets: int = 4
) -> AsyncIterator[tuple[Rig, Chat]]:
    async with empty_database(server) as url:
        await migrate(url)
        await add_groups(url, groups, transfers_each // TRANSFERS_PER_GAME, wallets)
        async with rig(url) as ours:
            chat = ours.group(chat_id=-1)
            await Load().deal(ours, chat, terms="стратегія")
            yield ours, chat


async def time_of(ours: Rig, chat: Chat, action: str, attempt: int) -> float:
    """From the update to its answer, or to the reply's arrival in the chat."""
    began, member = time.perf_counter(), chat.members[1]
    if action == "tap":
        await ours.answered([member.tap(str(2 + attempt % 2))])
    else:
        command = member.say(action)
        await ours.wait(chat.id, lambda: command.id + 1 in chat.messages)
    return time.perf_counter() - began
