"""Whether waiting duels cost anything, and whether a flood of reminders holds up live tables."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

from sqlalchemy import insert

from benchmarks.budgets import require
from benchmarks.load import Load
from benchmarks.neighbours import TURN_SECONDS, lateness
from benchmarks.rig import Rig, rig
from benchmarks.scale import REPEATS, time_of
from core.duel import DAY, Duel
from core.seats import Mode, Player, Terms
from core.table import Table
from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.state.duels import Duellist, DuelState
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.migrations import migrate
from gopnichky_bot.store.documents import DUEL
from gopnichky_bot.store.schema import duel_seats, groups
from gopnichky_bot.store.schema import duels as duels_table
from gopnichky_bot.store.transaction import pair_of
from tests.support.postgres import empty_database

FEW, MANY, REMINDERS = 1000, 100_000, 10_000
_IDLE_SECONDS = 40
_MOST_GROWTH = 1.2
_LONGEST_DELAY = 1
_FIRST_ID = 10**7
_BATCH = 5000
_TERMS = Terms(0, Mode.STRATEGY, places=2, unhurried=True)


async def duels(server: str | None) -> None:
    async with _with_duels(server, FEW) as few, _with_duels(server, MANY) as many:
        await asyncio.sleep(5)
        before = [ours.cpu_seconds for ours in (few, many)]
        await asyncio.sleep(_IDLE_SECONDS)
        idle = [
            (x.cpu_seconds - cpu) / _IDLE_SECONDS
            for x, cpu in zip((few, many), before, strict=True)
        ]
        tables = [(ours, ours.group(-1)) for ours in (few, many)]
        for table in tables:
            await Load().deal(*table, players=2, terms="стратегія")
        pairs = [[await time_of(*table, "tap", n) for table in tables] for n in range(REPEATS)]
    taps = [1000 * median(times) for times in zip(*pairs, strict=True)]
    print(f"{MANY} duels waiting, against {FEW}:")
    print(f"  idle {idle[1]:.2%} of a core against {idle[0]:.2%}, {idle[1] / idle[0]:.2f}×")
    print(f"  a tap {taps[1]:.1f} ms against {taps[0]:.1f} ms, {taps[1] / taps[0]:.2f}×")
    require(idle[1] <= _MOST_GROWTH * idle[0], "waiting duels cost CPU")
    require(taps[1] <= _MOST_GROWTH * taps[0], "waiting duels slow a tap down")
    await _reminders(server)


async def _reminders(server: str | None) -> None:
    async def latest(ours: Rig) -> float:
        return max(await asyncio.gather(*(lateness(ours, start) for start in range(0, 20, 2))))

    async with (
        empty_database(server) as url,
        rig(url, webhook=False, real=True, TURN_SECONDS=TURN_SECONDS) as ours,
    ):
        quiet = await latest(ours)
        chats = [_private(ours, _FIRST_ID + 2 * number + 1) for number in range(REMINDERS)]
        await _add_duels(url, REMINDERS, opened_at=time.time() - DAY)
        busy = await latest(ours)
        sent = sum(bool(chat.from_bot) for chat in chats)
    print(f"{REMINDERS} reminders at once, {sent} of them sent meanwhile:")
    print(f"  a live round ends {busy:.2f} s late at worst, against {quiet:.2f} s")
    require(sent > 0, "no reminder was sent")
    require(busy - quiet <= _LONGEST_DELAY, "reminders hold up a live table")


def _private(ours: Rig, user_id: int) -> Chat:
    return ours.telegram.private(ours.telegram.user("Друг", user_id))


@asynccontextmanager
async def _with_duels(server: str | None, count: int) -> AsyncIterator[Rig]:
    async with empty_database(server) as url:
        await migrate(url)
        await _add_duels(url, count, opened_at=time.time())
        async with rig(url) as ours:
            yield ours


async def _add_duels(url: str, count: int, *, opened_at: float) -> None:
    """Each is between two friends, one of whom has laid a card. Their rows are made directly."""
    database = Database(url)
    for start in range(0, count, _BATCH):
        states = {n: _waiting(n, opened_at) for n in range(start, min(count, start + _BATCH))}
        group_rows, duel_rows, seat_rows = [], [], []
        for number, state in states.items():
            people = [person.id for person in state.duel.table.people]
            which = {"group_id": _FIRST_ID + number, "number": 1}
            counts = {"tables_opened": 1, "set_aside": 1, "duel_changes": 1}
            group_rows.append(
                {"id": which["group_id"], "pair": pair_of(*people), "duel_at": state.due, **counts}
            )
            duel_rows.append({**which, "document": DUEL.dump(state), "due": state.due})
            seat_rows += [{**which, "player": person, "stake": 0} for person in people]
        async with database.begin() as connection:
            for table, rows in (
                (groups, group_rows),
                (duels_table, duel_rows),
                (duel_seats, seat_rows),
            ):
                await connection.execute(insert(table), rows)
    await database.close()


def _waiting(number: int, opened_at: float) -> DuelState:
    one, other = (Player(_FIRST_ID + 2 * number + seat, "Друг") for seat in range(2))
    duel = Duel(Table(1, _TERMS, "0" * 64).seat(one).seat(other), opened_at)
    seats = Duellist(paid=True, called_in=1), Duellist(paid=True, called_in=1)
    return DuelState(duel.lay(0, 1, 7, opened_at), seats)
