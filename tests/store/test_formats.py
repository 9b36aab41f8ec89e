"""Older documents open whole, and newer ones are left alone. Never edit `format_1.json`."""

import json
from pathlib import Path

import pytest

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.runtime.polling import Poller
from gopnichky_bot.store.audit import audit
from gopnichky_bot.store.documents import Document, Envelope, HouseRules, NewerDocument
from gopnichky_bot.store.election import Election
from gopnichky_bot.store.outages import DatabaseAway
from tests.support.marks import on_postgres
from tests.support.world import plain

ROWS = json.loads((Path(__file__).parent / "format_1.json").read_text(encoding="utf-8"))


async def test_a_live_game_stored_in_format_1_plays_on(world):
    for table, rows in ROWS.items():
        for row in rows:
            names, values = ", ".join(row), ", ".join(f":{name}" for name in row)
            await world.sql(f"INSERT INTO {table} ({names}) VALUES ({values})", **row)
    group = world.group(chat_id=-5)
    olya, _ = group.people[:2] = group.person("Оля", 11), group.person("Іван", 12)

    await world.wait(100)
    assert "Раунд 3 із 13" in group.board.text and group.state_of("Оля") == "✅"
    assert (await olya.taps("Мої карти")).endswith("кладеш К")
    assert any("місце" in plain(message.text) for message in group.chat.from_bot)
    await group.play()
    assert sum((await group.balances()).values()) == 2000
    assert "кіт," in await olya.says("/perevirka 1")
    assert "ставка 100" in await olya.says("/gra")


def test_an_upgrade_runs_on_older_documents_only():
    rules = Document(Envelope[HouseRules], {1: lambda old: {"stake": old["bet"]}})
    assert rules.load('{"format": 1, "data": {"bet": 7}}') == HouseRules(stake=7)
    assert rules.load(rules.dump(HouseRules(stake=8))) == HouseRules(stake=8)
    with pytest.raises(ValueError, match="damaged"):
        rules.load('{"format": 1, "data": {}}')


@pytest.mark.parametrize(
    ("column", "known", "newer"),
    [
        *[(c, '"format":4', '"format": 30') for c in ("live", "outbox", "house_rules")],
        ("live", '"entries"', '"crown":1,"entries"'),
        ("outbox", '"letters":[', '"letters":[{"id":9,"due":1,"body":{"kind":"call"}}'),
    ],
    ids=["live", "outbox", "house rules", "a field", "a letter"],
)
async def test_a_newer_document_is_left_as_it_is_and_its_update_comes_again(
    world, group, olya, ivan, column, known, newer
):
    await group.sets("Ставки", "💰 10")
    await world.wait(10)
    await group.deal(2)
    await world.wait(10)
    await ivan.taps("Покласти карту")
    swap = f"UPDATE groups SET {column} = replace({column}, :old, :new)"
    await world.sql(swap, old=known, new=newer)
    world.clock.time += 100
    await world.sql("UPDATE groups SET write_at = :now", now=world.clock.time)
    before = await world.sql("SELECT * FROM groups")

    tap = olya.member.tap("Покласти карту")
    with pytest.raises(NewerDocument):
        await world.deliver()
    for agenda in world.app.agendas.values():
        await agenda.step(world.clock.time)
        await agenda.drain()
    assert await world.sql("SELECT * FROM groups") == before and tap.answer is None
    if column == "live":
        with pytest.raises(CannotRun, match="newer version"):
            await audit(world.url)

    await world.sql(swap, old=newer, new=known)
    await world.deliver()
    assert tap.answer.startswith("Твоя карта:")


@on_postgres
async def test_a_poller_that_meets_a_newer_document_makes_way(world, olya):
    await olya.says("/balans")
    await world.sql("UPDATE groups SET house_rules = :newer", newer='{"format":30}')
    older, rival = world.app, Election((await world.boot()).database)
    poller = Poller(older.bot, older.dispatcher, older.dealer, Election(older.database))
    olya.member.say("/gra")
    with pytest.raises(DatabaseAway):
        await poller.step(world.clock.time)
    while not await rival.won():  # as soon as Postgres has seen the other connection close
        assert not older.dealer.listening
    assert len(world.telegram.pending) == 1
    await rival.resign()
