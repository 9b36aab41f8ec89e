"""Plays an evening with the code on the path, then dumps each database and the chats."""

import asyncio
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path

from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.migrations import migrate
from tests.support import postgres
from tests.support.world import FakeClock, World

OLYA_WINS = json.loads(Path("tests/games.json").read_bytes())[0]["key"]


async def evening(world):
    titles = ("Наосліп", "Стратегія", "Лобі", "Пошта")
    blind, strategy, waiting, idle = groups = [world.group(title) for title in titles]
    for group in groups:
        for person in group.people[:3]:
            await person.says("/balans")

    olya, ivan, taras = blind.people[:3]
    world.keys = [OLYA_WINS]
    await blind.deal(2, "/gra 900")
    await blind.play()
    await olya.says("/perekaz 150", reply_to=taras.member.say("мені!"))
    await ivan.says("/bonus")
    await taras.says("/gra 5")
    await taras.taps("Скасувати")

    await strategy.admin.says("/nalashtuvannya")
    for label in ("💰 100", "Стратегія", "🃏 Туз 14", "🧠 120"):
        await strategy.admin.taps(label)
    await world.wait(30)
    await strategy.gather(3)
    await strategy.people[1].says("/slovo кіт")
    await strategy.people[0].taps("Почати")
    await world.wait(8)
    for cards in (("2", "3", "4"), ("5", "Т", "10")):
        for person, card in zip(strategy.people, cards, strict=False):
            await person.taps(card)
        await world.wait(4)

    await idle.deal(2, "/gra 30")
    for person in idle.people[:2]:
        await person.taps("Автогра")
    await world.wait(60)
    alone = olya.in_private()
    await alone.says("/gra")
    await waiting.gather(2, "/gra 70")
    await blind.deal(3, "/gra 200")
    await blind.play(4)

    # The last moment: cards lie face down, and nothing below has been sent.
    await olya.taps("Покласти карту")
    await strategy.people[0].taps("К")
    await strategy.people[2].taps("7")
    chips = await idle.balances()
    winner = max(idle.people[:2], key=lambda person: chips[person.name])
    winner.member.say("/perekaz 7", reply_to=idle.people[2].member.say("і мені"))
    winner.member.say("/stat")
    await winner.taps("Реванш")
    winner.member.say("/skasuvaty")
    await world.deliver()
    return [*groups, alone.group]


async def described(world, groups):
    def chat(group):
        messages = [
            {"id": m.id, "from": m.sender["id"], "text": m.text, "keyboard": m.keyboard}
            for m in group.chat.messages.values()
        ]
        members = [[m.id, m.name, m.admin] for m in group.chat.members.values()]
        return {"chat": group.chat.to_json(), "members": members, "messages": messages}

    [(last_update,)] = await world.sql("SELECT max(id) FROM seen_updates")
    return {"now": world.clock.time, "last_update": last_update, "chats": list(map(chat, groups))}


def dump(url):
    if url.startswith("sqlite"):
        return "\n".join(sqlite3.connect(url.removeprefix("sqlite:///")).iterdump()) + "\n"
    command = [postgres.binaries() / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
    return re.sub(r"(?m)^(--|\\|SET ).*\n|^\n", "", subprocess.check_output(command, text=True))


async def record(server):
    async with postgres.empty_database(server) as url:
        await migrate(url)
        clock = FakeClock()
        async with Server(Telegram(clock.now)) as api, AsyncExitStack() as stack:
            world = World(api, clock, url, stack)
            await world.boot()
            chats = await described(world, await evening(world))
        return dump(url), chats


folder = Path(sys.argv[1])
on_sqlite, chats = asyncio.run(record(None))
with postgres.server() as address:
    on_postgres, same_chats = asyncio.run(record(address))
assert chats == same_chats
for name, content in {
    "sqlite.sql": on_sqlite,
    "postgres.sql": on_postgres,
    "chats.json": json.dumps(chats, ensure_ascii=False).replace('{"id"', '\n{"id"') + "\n",
}.items():
    (folder / name).write_text(content, encoding="utf-8")
