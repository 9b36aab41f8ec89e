"""What a quiet group notices of the others, at Telegram's limits and latency, by polling."""

import asyncio
import itertools
import time
from bisect import bisect_left
from collections.abc import Callable, Coroutine
from statistics import median, quantiles

from benchmarks import sockets
from benchmarks.budgets import require
from benchmarks.history import add_groups
from benchmarks.load import Load
from benchmarks.rig import Rig, rig
from benchmarks.scale import time_of
from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.sandbox.scripted import live_board, round_on
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.migrations import migrate
from tests.support.postgres import empty_database
from tests.support.process import until

SECONDS = 30
TURN_SECONDS = 5
LOBBY_SECONDS = 10  # a lobby gets this much after a start, whatever its deadline
DEAD_LOBBIES = 5000
_BURST = "2 000 commands in one instant"

Noise = Callable[[Rig, str], Coroutine[None, None, str | None]]


async def neighbours(server: str | None) -> None:
    in_the_chat: dict[str, Noise] = {
        "«Скасувати» 20 times a second": lambda ours, _: _cancelling(ours, admin=False),
        "the same from an admin": lambda ours, _: _cancelling(ours, admin=True),
        "2 000 commands over 20 s": lambda ours, _: _commands(ours, pause=0.01),
        _BURST: lambda ours, _: _commands(ours, pause=0),
        f"{DEAD_LOBBIES} lobbies run out together": _dead_lobbies,
    }
    on_the_socket: dict[str, Noise] = {
        "a socket floods pings": sockets.ping_flood,
        "200 sockets stay silent and redial": sockets.silent_sockets,
        "1 000 pages are cut at once": sockets.cut_pages,
        "25 reviews at once": sockets.reviews,
    }
    quiet = await _measure(server, "no noise", lambda *_: asyncio.sleep(0))
    for title, noise in (on_the_socket | in_the_chat).items():
        usual = await _measure(server, title, noise)
        if title != _BURST:  # polling cannot see past it, as docs/reliability.md says
            require(usual <= 2 * quiet, f"{title}: taps take twice as long")
    await _writes(server)
    await _wallets(server)


async def _measure(server: str | None, title: str, noise: Noise) -> float:
    """Returns the 95th percentile of a quiet group's taps."""
    async with (
        empty_database(server) as url,
        rig(
            url,
            webhook=False,
            real=True,
            pages=True,
            TURN_SECONDS=TURN_SECONDS,
            LOBBY_SECONDS=LOBBY_SECONDS,
        ) as ours,
        asyncio.TaskGroup() as tasks,
    ):
        made = tasks.create_task(noise(ours, url))
        if noise in (sockets.cut_pages, sockets.reviews):
            await ours.noisy.wait()
        rounds = asyncio.gather(*(lateness(ours, start) for start in range(0, 20, 2)))
        answers, late = await asyncio.gather(answer_times(ours), rounds)
        ours.measured.set()
    usual = quantiles(answers, n=20)[-1]
    print(
        f"{title}: taps answered in {usual:.2f} s at the 95th percentile, "
        f"{max(answers):.2f} s at worst; a turn that ran out was revealed "
        f"{median(late):.2f} s late at the median, {max(late):.2f} s at worst",
        *filter(None, [made.result()]),
        sep="; ",
        flush=True,
    )
    return usual


async def answer_times(ours: Rig) -> list[float]:
    chat, taps = ours.group(), []
    members = list(chat.members.values())
    members[0].say("/help")
    await until(lambda: chat.from_bot)
    for member in itertools.islice(itertools.cycle(members), 4 * SECONDS):
        taps.append(member.send_data("bonus", chat.from_bot[0]))
        await asyncio.sleep(0.25)
    await ours.answered(taps)
    return [tap.answered_at - tap.at for tap in taps if tap.answered_at]


async def lateness(ours: Rig, start: float) -> float:
    """Nobody lays a card in the first round, which gets double time."""
    await asyncio.sleep(start)
    await Load().deal(ours, chat := ours.group(), players=2)
    board = live_board(chat)
    assert board
    await ours.wait(chat.id, lambda: round_on(live_board(chat) or board) == 2)
    return time.time() - board.date - 2 * TURN_SECONDS


async def _lobby(ours: Rig) -> Chat:
    chat = ours.group()
    next(iter(chat.members.values())).say("/gra 0")
    await ours.wait(chat.id, lambda: chat.from_bot)
    return chat


async def _cancelling(ours: Rig, *, admin: bool) -> None:
    chat = await _lobby(ours)
    [lobby], (*_, pest) = chat.from_bot, chat.members.values()
    pest.admin = admin
    [cancel] = (b["callback_data"] for b in lobby.buttons if b["text"] == "Скасувати")
    for _ in range(20 * SECONDS):
        pest.send_data(cancel, lobby)
        await asyncio.sleep(0.05)


async def _commands(ours: Rig, pause: float) -> None:
    *_, pest = ours.group().members.values()
    await asyncio.sleep(8)
    for _ in range(2000):
        pest.say("/top")
        if pause:
            await asyncio.sleep(pause)


async def _dead_lobbies(ours: Rig, url: str) -> None:
    model = await _lobby(ours)
    await asyncio.sleep(1)
    for number in range(1, DEAD_LOBBIES + 1):
        chat = ours.telegram.group("Двір", -number)
        chat.bot_status = "member"
        for _ in model.messages:
            chat.add(ours.telegram.bot, "…")
    copies = f"""
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {DEAD_LOBBIES})
        INSERT INTO groups
            (chat_id, title, greeted, tables_opened, leased_until, live, outbox, deadline)
        SELECT -i, title, greeted, 1, 0, live, outbox, {time.time() + LOBBY_SECONDS}
        FROM n, groups WHERE chat_id = {model.id}"""
    await _run(url, copies)


async def _writes(server: str | None) -> None:
    async with empty_database(server) as url, rig(url, real=True) as ours:
        moments: list[float] = []
        ours.telegram.on_write = lambda *_: moments.append(time.time())
        for _ in range(40 * SECONDS):
            next(iter(ours.group().members.values())).say("/privacy")
        await until(lambda: len(moments) == 40 * SECONDS, 120)
        busiest = max(bisect_left(moments, at + 1) - n for n, at in enumerate(moments))
        refused = sum(bool(made.error) for made in ours.telegram.calls)
        rate = 900 / (moments[-1] - moments[-901])
        print(f"{rate:.1f} writes a second, {busiest} in the busiest, {refused} refused")


async def _wallets(server: str | None) -> None:
    for wallets in (200, 20_000):
        async with empty_database(server) as url:
            await migrate(url)
            await add_groups(url, 1, games=0, wallets=wallets)
            async with rig(url) as ours:
                chat = ours.group(chat_id=-1)
                for action in ("/balans", "/top"):
                    before = ours.cpu_seconds
                    took = median([await time_of(ours, chat, action, n) for n in range(200)])
                    print(
                        f"{action} with {wallets} wallets: {1000 * took:.1f} ms, "
                        f"{5 * (ours.cpu_seconds - before):.1f} ms of the bot's CPU"
                    )


async def _run(url: str, *statements: str) -> None:
    database = Database(url, patient=True)
    async with database.begin() as connection:
        for statement in statements:
            await connection.exec_driver_sql(statement)
    await database.close()
