"""Updates per CPU second and time to answer, in turns with the stock bot and the release."""

import asyncio
import os
from collections.abc import Sequence
from statistics import median, quantiles

import psutil

from benchmarks.load import Load
from benchmarks.rig import STOCK, Rig, rig
from benchmarks.verdict import require
from gopnichky_bot.sandbox.chat import Chat
from tests.support import release
from tests.support.postgres import empty_database
from tests.support.witness import query

GROUPS = 50
TURNS = 5
_PAIRS = 9
TAPS_PER_SECOND = 100
STAGGER = 0.35  # a little faster than games finish, so there are always taps waiting


async def speed(server: str | None) -> None:
    await _against_the_release(server)
    await _against_the_stock_bot(server)
    await _answer_times(server)


async def _against_the_release(server: str | None) -> None:
    """Both play at the same moment, so that a swing of the machine's speed hits them alike."""
    with release.checkout(release.RELEASES[-1]) as code:
        async with (
            empty_database(server) as url,
            empty_database(server) as its_url,
            rig(url) as ours,
            rig(its_url, PYTHONPATH=code) as released,
        ):
            tables = [(bot, [bot.group() for _ in range(GROUPS)]) for bot in (ours, released)]
            pairs = [
                await asyncio.gather(*(_rate(bot, chats, Load()) for bot, chats in tables))
                for _ in range(1 + _PAIRS)
            ]
    _report(f"the release's ({release.RELEASES[-1]})", pairs[1:])  # the first was to warm up
    require(median(ours / theirs for ours, theirs in pairs[1:]) >= 1, "slower than the release")


async def _against_the_stock_bot(server: str | None) -> None:
    async with empty_database(server) as url, rig(url) as ours, rig(url, STOCK) as stock:
        chats = [ours.group() for _ in range(GROUPS)]
        await _turn(ours, stock, chats, Load(), Load())  # to warm up
        postgres, turns, with_postgres = await _postmaster(server), [], []
        for _ in range(TURNS):
            played, before = Load(), _cpu_seconds(postgres)
            turns.append(turn := await _turn(ours, stock, chats, played, Load()))
            seconds = played.updates / turn[0] + _cpu_seconds(postgres) - before
            with_postgres.append((played.updates / seconds, turn[1]))
        _report("the stock bot's", turns)
        if postgres:
            print("counting Postgres's own CPU,", end=" ")
            _report("the stock bot's", with_postgres)


async def _answer_times(server: str | None) -> None:
    """The faster pace does on a quick machine what the usual one does on a slow one."""
    paces = {"spread out": (TAPS_PER_SECOND, STAGGER), "in step": (TAPS_PER_SECOND, 0)}
    paces["in step, three times as fast"] = 3 * TAPS_PER_SECOND, 0
    with release.checkout(release.RELEASES[-1]) as code:
        async with (
            empty_database(server) as url,
            empty_database(server) as its_url,
            rig(url) as ours,
            rig(its_url, PYTHONPATH=code) as released,
            rig(url, STOCK) as stock,
        ):
            chats, its_chats = ([bot.group() for _ in range(GROUPS)] for bot in (ours, released))
            await asyncio.gather(
                _turn(ours, stock, chats, Load(), Load()), _rate(released, its_chats, Load())
            )
            for title, pace in paces.items():
                loads = Load(*pace), Load(*pace), Load(*pace)
                await _turn(ours, stock, chats, *loads[:2])
                await _rate(released, its_chats, loads[2])
                ms = [1000 * quantiles(load.answer_times, n=100)[-1] for load in loads]
                print(
                    f"games {title}: tap to answer, 99th percentile, {ms[0]:.0f} ms against the "
                    f"stock bot's {ms[1]:.0f} and the release's {ms[2]:.0f}; last tap to reveal, "
                    f"median, {1000 * median(loads[0].reveal_times):.0f} ms",
                    flush=True,
                )
                # On Postgres the results do not wait for taps, and share the core with them.
                most = 2 * (max(ms[1:]) if server else ms[1])
                require(title != "in step" or ms[0] <= most, "games in step hold up taps")


async def _turn(
    ours: Rig, stock: Rig, chats: list[Chat], played: Load, replayed: Load
) -> tuple[float, float]:
    """A game in every group, then its updates again. Returns each bot's rate."""
    our_rate, stock_cpu = await _rate(ours, chats, played), stock.cpu_seconds
    await asyncio.gather(*(replayed.replay(stock, *script) for script in played.scripts.items()))
    await asyncio.sleep(0.2)
    return our_rate, replayed.updates / (stock.cpu_seconds - stock_cpu)


async def _rate(bot: Rig, chats: list[Chat], load: Load) -> float:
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


def _report(whose: str, turns: Sequence[Sequence[float]]) -> None:
    ratios = sorted(ours / theirs for ours, theirs in turns)
    ours, theirs = map(median, zip(*turns, strict=True))
    print(
        f"updates per CPU second: {ours:.0f} against {whose} {theirs:.0f}, "
        f"{median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )
