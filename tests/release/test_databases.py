"""Databases as a release wrote them, with the chats that it left behind."""

import json
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from gopnichky_bot.office import people
from gopnichky_bot.store.migrations import migrate
from tests.support.release import PINS
from tests.support.world import Group, plain

RECORDED = json.loads((PINS / "chats.json").read_bytes())


@pytest.fixture
def template():
    return None


@pytest.fixture
async def empty_url(empty_url):
    """So that `world` plays on the released database, and audits it at the end."""
    if empty_url.startswith("sqlite"):
        with closing(sqlite3.connect(empty_url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((PINS / "sqlite.sql").read_text(encoding="utf-8"))
    else:
        connection = await asyncpg.connect(empty_url)
        await connection.execute((PINS / "postgres.sql").read_text(encoding="utf-8"))
        await connection.close()
    await migrate(empty_url)
    return empty_url


@pytest.fixture
def groups(world):
    world.clock.time, telegram = RECORDED["now"], world.telegram
    while telegram.user("Nobody")["id"] <= RECORDED["last_update"]:
        pass  # users and updates are numbered together
    restored = []
    for recorded in RECORDED["chats"]:
        about = recorded["chat"]
        chat = telegram.group(about.get("title", ""), about["id"], about["type"])
        chat.bot_status, group = "member", Group(world, chat, names=())
        group.people = [group.person(name, id_, admin) for id_, name, admin in recorded["members"]]
        for message in recorded["messages"]:
            sender = telegram.users.get(message["from"], telegram.bot)
            added = chat.add(sender, message["text"])
            added.keyboard = message["keyboard"]
            assert added.id == message["id"]
        restored.append(group)
    return restored


async def test_a_released_evening_plays_on_through_the_buttons_already_sent(world, groups):
    blind, strategy, waiting, idle, private = groups
    assert "вже на столі: 7" in await blind.people[0].taps("Покласти карту")
    for person in blind.people[1:3]:
        assert "Твоя карта" in await person.taps("Покласти карту")
    assert "кладеш К" in await strategy.people[0].taps("Мої карти")
    assert "Твоя карта: Д" in await strategy.people[1].taps("Д")
    assert "Твоя карта: Т" in await private.people[0].taps("Т")
    assert "Ти за столом" in await waiting.people[2].taps("Приєднатися")
    await waiting.people[0].taps("Почати")
    await world.wait(4)
    assert [group.round for group in (blind, strategy, waiting, private)] == [6, 4, 1, 2]

    await world.wait(8)
    letters = plain("\n".join(message.text for message in idle.chat.from_bot[-3:]))
    assert "Тарас отримує 7 фішок" in letters and "Ставки повернуто" in letters
    assert any(message.photo and "статистика" in message.text for message in idle.chat.from_bot)

    await world.wait(1000)
    assert await world.sql("SELECT id FROM groups WHERE live IS NOT NULL") == []
    [(stored,)] = await world.sql("SELECT document FROM past_tables WHERE group_id = 2")
    assert json.loads(stored)["data"]["game"]["rounds"][2] == {"prize": 7, "cards": [13, 12, 7]}
    assert await blind.balances() == {"Оля": 2150, "Іван": 100, "Тарас": 950, "pot": 0}
    assert await waiting.balances() == {"Оля": 930, "Іван": 1140, "Тарас": 930, "pot": 0}
    assert sum((await strategy.balances()).values()) == 3000

    history = await blind.people[0].says("/istoriya")
    assert "−150 переказ (Тарас)" in history and "+1 800 виграш, партія 1" in history
    assert "після півночі" in await blind.people[1].says("/bonus")
    assert ",кіт," in await strategy.people[0].says("/perevirka 1")
    assert "Стратегія · туз 14 · ставка 100" in await strategy.people[0].says("/gra")
    assert "ставка: 30" in await idle.people[1].taps("Реванш")


async def test_released_games_are_counted_after_the_start_and_once(world):
    table = "SELECT group_id, player, points FROM weeks"
    # Two games, each between two people, so a win is a point.
    wins = sorted(await world.sql("SELECT group_id, player, won FROM outcomes"))
    assert len(wins) == 4 and await world.sql(table) == []
    for _ in range(2):
        await world.app.bookkeeper.step(world.clock.time)
        assert sorted(await world.sql(table)) == wins
        world.clock.time += 3600


async def test_a_person_is_erased_from_a_releases_history(world, groups):
    await world.wait(1000)
    for group in groups[:-1]:  # the private chat is the first group's Оля's
        await people.erase(world.app.groups, group.people[0].id)
    assert "Оля" not in await world.dump()
    assert "1. Хтось" in await groups[0].people[1].says("/perevirka 1")
