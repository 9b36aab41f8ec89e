"""Older documents open whole, and newer ones are left alone. Never edit `format_1.json`."""

import json
from pathlib import Path

import pytest

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.outbox.items import Cleanup, Subject
from gopnichky_bot.runtime.inbound.polling import Poller
from gopnichky_bot.state.house_rules import HouseRules
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.election import Election
from gopnichky_bot.store.db.outages import DatabaseAway, NewerDocument
from gopnichky_bot.store.documents import NOTES, OUTBOX, Document, Envelope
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
        ("outbox", '"messages":[', '"messages":[{"id":9,"due":1,"body":{"kind":"call"}}'),
    ],
    ids=["live", "outbox", "house rules", "a field", "a message"],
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
    for scheduler in world.app.schedulers.values():
        await scheduler.step(world.clock.time)
        await scheduler.drain()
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


def test_format_3s_rarer_keys_keep_their_values_under_their_new_names():
    flags = {"meek": True, "lasting": True, "detour": True, "left_behind": True, "doubts": 1}
    asked = {"kind": "question", "asker": {"id": 1, "name": "Оля"}, "subject": "dossier"}
    messages = [{"id": 1, "due": 1, "body": asked, **flags}]
    messages.append({"id": 2, "due": 1, "body": {"kind": "tidy", "delete": True}})
    board = {"id": 3, "due": 1, "stage": 2, "resting": True, "moves": 4, "doubts": 2}
    stored = {"format": 3, "data": {"letters": messages, "board": board, "banished": True}}
    outbox = OUTBOX.load(json.dumps(stored))
    export, cleanup = outbox.messages
    assert export.low_priority and export.never_drop and export.to_general and export.in_former_chat
    assert (export.body.subject, export.unconfirmed_sends) == (Subject.EXPORT, 1)
    assert cleanup.body == Cleanup(delete=True)
    assert outbox.suspended and outbox.board.throttled and outbox.board.unconfirmed
    notes = NOTES.load('{"format":3,"data":{"offers":{"paused":{"dossier":5}}}}')
    assert notes.offers.paused == {"export": 5}
