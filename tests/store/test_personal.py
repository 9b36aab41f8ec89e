"""What is held about a person is declared once."""

import json

import pytest
from sqlalchemy import BigInteger, Column, MetaData, Table, Text

from gopnichky_bot.admin import people
from gopnichky_bot.store import schema
from gopnichky_bot.store.personal import NAMED_IN, PERSONAL_TABLES, PersonalTable
from tests.support.erasing import exported


def undeclared(*more):
    """A request to be erased belongs to no group, and ends with the erasure."""
    tables = {*schema.groups.metadata.tables.values(), *more} - {schema.erasures}
    return [table.name for table in tables if "player" in table.c and table not in PERSONAL_TABLES]


@pytest.fixture
async def nicknames(world):
    ids = (Column(name, BigInteger, primary_key=True) for name in ("group_id", "player"))
    table = Table("nicknames", MetaData(), *ids, Column("name", Text), Column("nickname", Text))
    async with world.app.database.begin() as connection:
        await connection.run_sync(table.create)
    return table


def test_every_table_and_document_that_can_name_a_person_is_declared():
    assert undeclared() == []
    texts = {column.name for column in schema.groups.c if isinstance(column.type, Text)}
    assert texts - {"title", "house_rules", "pair"} == {
        name for it in NAMED_IN.values() for name in it
    }


@pytest.mark.parametrize("history", [False, True])
async def test_a_new_table_is_covered_as_soon_as_it_is_declared(
    world, nicknames, monkeypatch, history
):
    assert undeclared(nicknames) == ["nicknames"]
    monkeypatch.setitem(PERSONAL_TABLES, nicknames, PersonalTable("nicknames", history=history))
    assert undeclared(nicknames) == []

    group = world.group(chat_id=-7, kind="group")
    olya = group.people[0]
    await olya.says("/pravyla")
    await world.sql("INSERT INTO nicknames VALUES (1, :who, 'Оля', 'Білка')", who=olya.id)
    group.chat.announce(*group.chat.upgrade(-1007))
    await world.wait(4)
    assert await world.sql("SELECT chat_id FROM groups WHERE id = 1") == [(-1007,)]

    [chat] = json.loads(await exported(world, olya.id))["chats"]
    assert chat["nicknames"] == [{"name": "Оля", "nickname": "Білка"}]

    await people.erase(world.app.groups, olya.id)
    left = await world.sql("SELECT player, name FROM nicknames")
    assert left == ([(-1, "Хтось")] if history else [])


async def test_a_choice_to_be_called_outlives_an_upgrade(world):
    group = world.group(chat_id=-7, kind="group")
    await group.people[1].says("/klych")
    group.chat.announce(*group.chat.upgrade(-1007))
    await world.wait(4)
    assert "Кличу: Іван" in await group.people[0].says("/gra")
