"""How much of their turns awaited players can see the board, in groups that talk as they play.

It judges by what the sandbox's chat holds, in pixels, and with none of the bot's own reckoning.
"""
# mypy: allow-untyped-calls

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from typing import Any

from gopnichky_bot.sandbox import scripted
from gopnichky_bot.sandbox.messages import Message
from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.db.migrations import migrate
from tests.support.postgres import empty_database
from tests.support.world import FakeClock, World

ROOM = 510 - 170  # pixels: the chat on a 360×640 screen, less a board's last lines and buttons
STEP_SECONDS = 0.5
THINKING = {"/gra 0": (1, 8), "/gra 0 стратегія": (3, 20)}
SCROLLING = 6  # seconds more, for a player who has to look for the board
TALK = ("ха", "ну давай", "ок", "оце так роздача", "а хто-небудь бачив учора, що було на районі?")
AIM = 0.95
LOBBY_SECONDS = 100


def pixels(message: Message) -> int:
    lines = sum(1 + len(line) // 36 for line in message.text.split("\n"))
    extras = 40 * bool(message.reply_to) + 220 * bool(message.photo) + 40 * len(message.keyboard)
    return 36 + 20 * lines + extras


def is_in_sight(group: Any, board: Message) -> bool:
    return sum(pixels(it) for it in group.chat.messages.values() if it.id > board.id) <= ROOM


async def play(group: Any, command: str, gap: float, rng: random.Random) -> Counter[str]:
    """One game, with a message every `gap` seconds on average. One in ten is a command."""
    world, count = group.world, Counter[str]()
    due: dict[tuple[int, int], float] = {}
    asked: list[Message] = []

    async def talk() -> None:
        if rng.random() < STEP_SECONDS / gap:
            member, kind = rng.choice(group.people).member, rng.random()
            if kind < 0.1:
                asked.append(member.say("/balans"))
            else:
                member.say(rng.choice(TALK), photo=b"photo" if kind > 0.95 else None)
        await world.wait(STEP_SECONDS)

    await group.gather(4, command)
    for _ in range(int(LOBBY_SECONDS / STEP_SECONDS)):
        count.update(["lobby", *["lobby in sight"] * is_in_sight(group, group.lobby)])
        await talk()
    await group.people[0].taps("Почати")
    await world.wait(4)
    while board := group.board:
        now, in_sight = world.clock.time, is_in_sight(group, board)
        for member in [it for it in group.chat.members.values() if scripted.is_awaited(it, board)]:
            count.update(["awaited", *["in sight"] * in_sight])
            at = due.setdefault((group.round, member.id), now + rng.uniform(*THINKING[command]))
            if now >= at + SCROLLING * (not in_sight):
                scripted.take_turn(member, board, rng)
        await talk()
    await world.wait(60)
    for request in asked:
        later = (it for it in group.chat.from_bot if it.id > request.id)
        answer = next(it for it in later if f"💰 {request.sender['first_name']}" in it.text)
        count["late replies"] += answer.date - request.date > 8
    return count + Counter({"replies": len(asked), "429": len(world.errors(429))})


async def measure(gap: float, games: int, *, privacy_mode: bool) -> Counter[str]:
    clock, rng, count = FakeClock(), random.Random(1), Counter[str]()
    async with empty_database(None, quick=True) as url, Server(Telegram(clock.now)) as api:
        await migrate(url)
        async with AsyncExitStack() as stack:
            await (world := World(api, clock, url, stack)).boot()
            for game in range(games):
                group = world.group(chat_id=-1001000000000 - game)
                group.chat.privacy_mode = privacy_mode
                count += await play(group, [*THINKING][game % 2], gap, rng)
    return count


async def report() -> bool:
    print("| A message every | Privacy mode | Board in sight | Lobby | Replies over 8 s | 429s |")
    met = True
    for gap in (10, 5, 3):
        for privacy_mode in (False, True):
            count = await measure(gap, 20, privacy_mode=privacy_mode)
            share, late = count["in sight"] / count["awaited"], count["late replies"]
            lobby = count["lobby in sight"] / count["lobby"]
            cells = f"{gap} s", "on" if privacy_mode else "off", f"{share:.1%}", f"{lobby:.0%}"
            print(f"| {' | '.join(cells)} | {late} of {count['replies']} | {count['429']} |")
            met &= (privacy_mode or share >= AIM) and not (late or count["429"])
    return met


if __name__ == "__main__":
    raise SystemExit(0 if asyncio.run(report()) else 1)
