"""Updates per CPU second and time to answer, in turns with the stock bot."""

import asyncio
from statistics import median, quantiles

from benchmarks.load import Load
from benchmarks.rig import STOCK, Rig, rig
from gopnichky_bot.sandbox.chat import Chat
from tests.support.postgres import empty_database

GROUPS = 50
TURNS = 5
TAPS_PER_SECOND = 100
STAGGER = 0.35  # a little faster than games finish, so there are always taps waiting


async def speed(server: str | None) -> None:
    async with empty_database(server) as url, rig(url) as ours, rig(url, STOCK) as stock:
        chats = [ours.group() for _ in range(GROUPS)]
        await _turn(ours, stock, chats, Load(), Load())  # to warm up
        turns = [await _turn(ours, stock, chats, Load(), Load()) for _ in range(TURNS)]
        ratios = sorted(our_rate / stock_rate for our_rate, stock_rate in turns)
        our_rate, stock_rate = map(median, zip(*turns, strict=True))
        print(
            f"updates per CPU second: {our_rate:.0f} against {stock_rate:.0f}, "
            f"{median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )

        for title, stagger in (("games spread out", STAGGER), ("all games in step", 0)):
            loads = Load(TAPS_PER_SECOND, stagger), Load(TAPS_PER_SECOND, stagger)
            await _turn(ours, stock, chats, *loads)
            our_ms, stock_ms = (1000 * quantiles(load.answer_times, n=100)[-1] for load in loads)
            print(
                f"{title}: tap to answer, 99th percentile, {our_ms:.0f} ms against "
                f"{stock_ms:.0f} ms; last tap to reveal, median, "
                f"{1000 * median(loads[0].reveal_times):.0f} ms"
            )


async def _turn(
    ours: Rig, stock: Rig, chats: list[Chat], played: Load, replayed: Load
) -> tuple[float, float]:
    """A game in every group, then its updates again. Returns each bot's rate."""
    our_cpu = ours.cpu_seconds
    await asyncio.gather(*(played.play(ours, chat) for chat in chats))
    await asyncio.sleep(0.2)  # the last writes are still being recorded
    our_cpu, stock_cpu = ours.cpu_seconds - our_cpu, stock.cpu_seconds
    await asyncio.gather(*(replayed.replay(stock, *script) for script in played.scripts.items()))
    await asyncio.sleep(0.2)
    return played.updates / our_cpu, replayed.updates / (stock.cpu_seconds - stock_cpu)
