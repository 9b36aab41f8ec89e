"""Updates per CPU second and time to answer, in turns with the stock bot."""

import asyncio
import os
from collections.abc import Sequence
from statistics import median, quantiles

import psutil

from benchmarks.budgets import require
from benchmarks.load import Load
from benchmarks.rig import STOCK, Rig, rig
from gopnichky_bot.sandbox.chat import Chat
from tests.support.observing import query
from tests.support.postgres import empty_database

GROUPS = 50
TURNS = 5
_LEAST_RATIO = 1.2  # on Postgres
_SLOWEST_ANSWER = 0.5
TAPS_PER_SECOND = 100
STAGGER = 0.35  # a little faster than games finish, so there are always taps waiting


async def speed(server: str | None) -> None:
    async with empty_database(server) as url, rig(url) as ours, rig(url, STOCK) as stock:
        chats = [ours.group() for _ in range(GROUPS)]
        await _turn(ours, stock, chats, Load(), Load())  # to warm up
        postgres, turns, with_postgres = await _postmaster(server), [], []
        for _ in range(TURNS):
            played, before = Load(), _cpu_seconds(postgres)
            turns.append(turn := await _turn(ours, stock, chats, played, Load()))
            seconds = played.updates / turn[0] + _cpu_seconds(postgres) - before
            with_postgres.append((played.updates / seconds, turn[1]))
        ratio = _report("the stock bot's", turns)
        require(not server or ratio >= _LEAST_RATIO, f"under {_LEAST_RATIO} times the stock bot's")
        if postgres:
            print("counting Postgres's own CPU,", end=" ")
            _report("the stock bot's", with_postgres)


async def answers(server: str | None) -> None:
    """How long a tap waits for its answer, with the stock bot's time beside it."""
    async with empty_database(server) as url, rig(url) as ours, rig(url, STOCK) as stock:
        chats = [ours.group() for _ in range(GROUPS)]
        await _turn(ours, stock, chats, Load(), Load())  # to warm up
        for title, stagger in (("spread out", STAGGER), ("in step", 0)):
            loads = Load(TAPS_PER_SECOND, stagger), Load(TAPS_PER_SECOND, stagger)
            await _turn(ours, stock, chats, *loads)
            our_time, their_time = (quantiles(load.answer_times, n=100)[-1] for load in loads)
            print(
                f"games {title}: tap to answer, 99th percentile, {1000 * our_time:.0f} ms "
                f"against the stock bot's {1000 * their_time:.0f}",
                flush=True,
            )
            require(our_time <= _SLOWEST_ANSWER, f"games {title} hold up taps")
            if not stagger:
                require(our_time <= 2 * their_time, "games in step take twice the stock bot's time")


async def _turn(
    ours: Rig, stock: Rig, chats: list[Chat], played: Load, replayed: Load
) -> tuple[float, float]:
    """A game in every group, then its updates again. Returns each bot's rate."""
    our_rate, stock_cpu = await updates_per_cpu_second(ours, chats, played), stock.cpu_seconds
    await asyncio.gather(*(replayed.replay(stock, *script) for script in played.scripts.items()))
    await asyncio.sleep(0.2)
    return our_rate, replayed.updates / (stock.cpu_seconds - stock_cpu)


async def updates_per_cpu_second(bot: Rig, chats: list[Chat], load: Load) -> float:
    before = bot.cpu_seconds
    await asyncio.gather(*(load.play(bot, chat) for chat in chats))
    await asyncio.sleep(0.2)  # the last writes are still being recorded
    return load.updates / (bot.cpu_seconds - before)


async def _postmaster(server: str | None) -> psutil.Process | None:
    """None unless it is the benchmark's own."""
    if not server or os.environ.get("TEST_DATABASE_URL"):
        return None
    [(lock,)] = await query(server, "SELECT pg_read_file('postmaster.pid')")
    return psutil.Process(int(lock.split()[0]))


def _cpu_seconds(server: psutil.Process | None) -> float:
    """With all of its children, living and dead."""
    family = [server, *server.children()] if server else []
    return sum(sum(process.cpu_times()[:4]) for process in family)


def _report(whose: str, turns: Sequence[Sequence[float]]) -> float:
    ratios = sorted(ours / theirs for ours, theirs in turns)
    ours, theirs = map(median, zip(*turns, strict=True))
    print(
        f"updates per CPU second: {ours:.0f} against {whose} {theirs:.0f}, "
        f"{median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )
    return median(ratios)
