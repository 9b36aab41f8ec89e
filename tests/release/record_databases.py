"""Plays an evening with the code on the path, then dumps each database and the chats."""

import asyncio
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.migrations import migrate
from tests.support import postgres
from tests.support.world import FakeClock, World

OLYA_WINS = json.loads(Path("tests/games.json").read_bytes())[0]["key"]


async def first_evening(world):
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


async def second_evening(world):
    # Here, since the first release has none of these.
    from core.seats import Player
    from gopnichky_bot.services import page, rounds
    from tests.support.tables import has_played, key_in_seat_order, plays

    world.telegram.main_app = "https://pages.example"
    await world.boot(public_url=world.telegram.main_app)
    titles = ("Турнір", "Сторінка", "Лобі", "Тиждень", "Корона")
    cup, paged, waiting, weekly, crowned = groups = [world.group(title) for title in titles]
    await has_played(crowned, *crowned.people[:2], times=3)
    world.clock.time += 7 * 24 * 3600

    olya, ivan, taras = weekly.people[:3]
    await has_played(weekly, *weekly.people[:3], times=5)
    await plays(olya, ivan, taras, command="/gra 300")
    await olya.says("/perekaz 40")
    await weekly.admin.says("/vyhnaty назавжди", reply_to=taras.member.say("гей"))
    leaving = ivan.in_private()
    await leaving.says("/privacy")
    for label in ("Стерти мене", "Так, стерти"):
        await leaving.taps(label)
        await world.wait(8)

    alone = olya.in_private()
    await alone.says("/gra")
    await alone.group.play(2)
    for label in ("Здатися", "Так, здаюся"):
        await alone.taps(label)
        await world.wait(8)
    await alone.says("/gra")

    await waiting.people[4].says("/klych")
    await waiting.people[0].says("/gra 70")
    await waiting.people[0].taps("+5 хв")

    world.keys = [key_in_seat_order(2)]
    await cup.deal(2, "/turnir 100")
    await cup.play()
    await world.wait(12)
    await cup.play(3)
    await cup.people[2].taps("Граю наступну")

    # The last moment: one game's clock runs on the page, and nothing below has been sent.
    await paged.deal(2, "/gra 20 стратегія")
    await cup.people[0].taps("Покласти карту")
    async with world.app.groups.by_chat(paged.chat.id) as tx:
        tag, people = tx.live.table.tag, [Player(p.id, p.name) for p in paged.people[:2]]
        for person, card in zip(people, (5, 9), strict=True):
            await page.arrive(tx, person, tag)
            await rounds.lay(tx, person, tag, 1, card)
        await rounds.lay(tx, people[0], tag, 2, 13)
    crowned.people[0].member.say("/balans")
    await world.deliver()
    return [*groups, alone.group, leaving.group]


async def third_evening(world):
    # Here, since the earlier releases have none of these.
    from core.seats import Player
    from gopnichky_bot.services import page, rounds
    from tests.support.tables import has_played, key_in_seat_order

    world.telegram.main_app = "https://pages.example"
    await world.boot(public_url=world.telegram.main_app)
    titles = ("Давня", "Сусідня", "Запрошення", "Турнір", "Нічия")
    old, neighbouring, inviting, cup, tied = groups = [world.group(title) for title in titles]

    # Someone with two groups asks to be erased, and the bot dies part of the way into the first.
    leaver = old.people[0] = old.person("Устим", 7_654_321_987)
    await has_played(old, leaver, old.people[1], times=55)
    await leaver.says("/balans")
    await neighbouring.person(leaver.name, leaver.id).says("/balans")
    leaving = leaver.in_private()
    await leaving.says("/privacy")
    for label in ("Стерти мене", "Так, стерти"):
        await leaving.taps(label)
        await world.wait(8)
    await world.wait(3 * 24 * 3600)

    def die(tx):
        if tx.group_id == 1 and "traces" in vars(tx):
            raise KeyboardInterrupt

    noting, world.app.groups.on_commit = world.app.groups.on_commit, die
    with suppress(KeyboardInterrupt):
        await world.app.erase_the_due(world.clock.time)
    world.app.groups.on_commit = noting

    for host, command in zip(inviting.people, ("/gra 70", "/gra 40 стратегія"), strict=False):
        await host.says(command)
        await world.wait(125)

    world.keys = [key_in_seat_order(2)]
    await cup.deal(2, "/turnir 100 стратегія")
    await cup.play()
    await world.wait(12)
    await cup.play(2)

    await tied.deal(2, "/gra 30 стратегія")
    for cards in (("2", "3"), ("К", "К")):
        for person, card in zip(tied.people, cards, strict=False):
            await person.taps(card)
        await world.wait(4)

    alone = inviting.people[2].in_private()
    me = Player(alone.id, alone.name)
    async with world.app.groups.by_chat(me.id) as tx:
        tag = (await page.play_solo(tx, me, None, tx.new_key)).tag
    for number in (1, 2, 3):
        async with world.app.groups.by_chat(me.id) as tx:
            await page.arrive(tx, me, tag)
            await rounds.lay(tx, me, tag, number, number)
        await world.wait(1)

    # The last moment: a card lies face down after the tie, and nothing below has been sent.
    await tied.people[0].taps("Д")
    inviting.people[3].member.say("/balans")
    await world.deliver()
    return [*groups, alone.group, leaving.group]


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
            chats = await described(world, await EVENINGS[folder.name](world))
        return dump(url), chats


EVENINGS = {"3c19592": first_evening, "354e0d5": second_evening, "73f5363": third_evening}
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
