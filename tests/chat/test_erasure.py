"""An erasure is never dropped, half done or a way round a ban."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from gopnichky_bot.admin import people, switches
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.services.people.erasure import erase
from gopnichky_bot.store.db import sqlite
from tests.support.erasing import DAY, asks_to_be_erased, days_pass, intercepted
from tests.support.marks import on_postgres, on_sqlite
from tests.support.process import until
from tests.support.worked import olya_wins

OLYA = 7_654_321_987
STAYING = "стирання твоїх даних скасовано"


@pytest.fixture
def olya(group):
    group.people[0] = group.person("Оля", OLYA)
    return group.people[0]


def told(me):
    return [message for message in me.group.chat.from_bot if STAYING in message.text]


def in_the_files(world, *words):
    files = world.app.database.file.parent.iterdir()
    return sum(path.read_bytes().count(word.encode()) for path in files for word in words)


@on_postgres
async def test_a_guest_who_accepts_at_that_moment_does_not_withdraw_the_hosts_request(
    world, group, olya, ivan
):
    await olya.says("/gra")
    await world.wait(125)
    me = olya.in_private()
    await me.says("/privacy")
    async with world.app.database.begin() as connection:
        # The guest's tap finds no request, and is then held just before the deal.
        await connection.exec_driver_sql("LOCK TABLE transfers")
        accepting = asyncio.create_task(world.handle(ivan.member.tap("Прийняти").update))
        while not await world.sql("SELECT 1 FROM pg_locks WHERE NOT granted"):
            assert not accepting.done()
        sure = me.member.send_data("me:sure", me.group.chat.from_bot[-1])
        asking = asyncio.create_task(world.handle(sure.update))
        while not await world.sql("SELECT 1 FROM erasures"):
            assert not asking.done()
    await asyncio.gather(accepting, asking)
    await world.wait(600)
    assert group.result and not told(me)
    await days_pass(world, 3)
    assert "Оля" not in await world.dump()


@on_sqlite
async def test_a_seat_taken_before_the_request_does_not_withdraw_it(world, group, olya):
    await group.gather(2)
    await world.wait(1)
    me = await asks_to_be_erased(olya)
    await world.wait(600)
    assert group.result and not told(me)
    await days_pass(world, 3)
    assert "Оля" not in await world.dump()


@pytest.mark.parametrize("how", ["opens", "joins", "accepts", "plays alone"])
async def test_their_own_game_withdraws_it_and_they_are_told_in_private(
    world, group, olya, ivan, how
):
    me = await asks_to_be_erased(olya)
    if how == "opens":
        await group.gather(2)
    elif how == "plays alone":
        await me.says("/gra")
    else:
        await ivan.says("/gra")
        await world.wait(125 if how == "accepts" else 0)
        await olya.taps("Прийняти" if how == "accepts" else "Приєднатися")
    await world.wait(600)
    assert len(told(me)) == 1 and not any("стира" in m.text for m in group.chat.from_bot)
    await days_pass(world, 4)
    assert "Оля" in await world.dump()
    assert "вже скасовано" in await me.taps("Не стирати")


async def test_once_it_has_begun_they_are_told_so_and_cannot_sit_down(world, group, olya, ivan):
    await olya_wins(group, 500)
    other = world.group("Сусіди")
    there = other.person("Оля", OLYA)
    await there.says("/balans")
    me = await asks_to_be_erased(olya)
    await world.wait(3 * DAY)

    async def die(_):
        if "Оля" not in await group.balances():
            raise ConnectionError

    with pytest.raises(ConnectionError):
        await erase(intercepted(world, die), OLYA, "Хтось", as_asked=True)
    await other.people[1].says("/gra")
    await people.adjust(world.app.groups, other.chat.id, other.people[1].id, 500, "так")
    before = await other.state()
    for answer in (
        await me.taps("Не стирати"),
        await there.taps("Приєднатися"),
        await olya.taps("Реванш"),
        await olya.says("/gra"),
        await me.says("/gra"),
    ):
        assert "вже стираю" in answer
    gift = await other.people[1].says("/perekaz 10", reply_to=there.last)
    assert "переказати не вийде" in gift and (await other.state())[1] == before[1]
    assert "Уже стираю" in await me.says("/privacy") and not me.group.chat.from_bot[-1].keyboard

    await world.app.erase_due(world.clock.time)
    assert "Оля" not in await world.dump()
    assert "Ти за столом" in await there.taps("Приєднатися")


async def test_a_ban_outlives_it_with_the_id_and_no_name(world, group, olya, ivan):
    await olya_wins(group, 100)
    await group.admin.says("/vyhnaty назавжди", reply_to=olya.member.say("бувайте"))
    me = await asks_to_be_erased(olya)
    assert "пам’ятаю твій ID, але не ім’я" in me.group.chat.from_bot[-1].text
    await days_pass(world, 3)
    left = await world.dump()
    assert "Оля" not in left and left.count(str(OLYA)) == 1
    assert "не пускають" in await olya.says("/gra")
    await group.admin.says("/povernuty")
    await group.admin.taps("Хтось")
    await world.wait(4)
    assert "Хтось знову може" in group.chat.from_bot[-1].text
    assert "1. Оля" in await olya.says("/gra")


async def test_the_id_goes_when_the_ban_runs_out(world, group, olya):
    await group.admin.says("/vyhnaty на тиждень", reply_to=olya.member.say("бувайте"))
    await people.erase(world.app.groups, OLYA)
    await days_pass(world, 6.9)
    assert str(OLYA) in await world.dump()
    await days_pass(world, 0.2)
    assert str(OLYA) not in await world.dump()


@on_sqlite
async def test_the_operators_block_outlives_it_too(world, olya):
    me = olya.in_private()
    await me.says("/start")
    await switches.block(world.app.groups, OLYA)
    await asks_to_be_erased(olya)
    await days_pass(world, 3)
    assert "Оля" not in await world.dump() and await me.says("/gra") == ""


@on_sqlite
@pytest.mark.parametrize("by", ["the operator", "their own request"])
async def test_it_leaves_nothing_in_sqlites_files(world, group, olya, by):
    async with world.app.database.connect() as connection:
        # Some builds turn this on, and it would hide a missing VACUUM in so small a file.
        await connection.exec_driver_sql("PRAGMA secure_delete = OFF")
    await olya_wins(group, 100)
    assert in_the_files(world, "Оля")
    if by == "the operator":
        await people.erase(world.app.groups, OLYA)
    else:
        await asks_to_be_erased(olya)
        await days_pass(world, 3)
    assert in_the_files(world, "Оля", str(OLYA)) == 0 and in_the_files(world, "Іван")


@on_sqlite
async def test_a_reader_only_puts_off_the_clearing_of_the_files(world, group, olya, monkeypatch):
    monkeypatch.setattr("gopnichky_bot.store.db.sqlite._SCRUB_LOCK_SECONDS", 0)
    await olya_wins(group, 100)
    with closing(sqlite3.connect(world.app.database.file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM groups").fetchall()
        with pytest.raises(CannotRun, match=r"Erased, but not yet .*another program is reading"):
            await people.erase(world.app.groups, OLYA)
    await world.app.erase_due(world.clock.time)
    assert in_the_files(world, "Оля") == 0


async def test_the_clearing_of_the_files_waits_out_another_checkpoint(tmp_path, monkeypatch):
    connect = partial(sqlite3.connect, file := tmp_path / "bot.db", 60, check_same_thread=False)

    def is_busy(database, mode):
        return database.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]

    def checkpoint():
        while is_busy(other, "FULL"):
            pass

    with closing(connect()) as writer, closing(connect()) as other, closing(connect()) as probe:
        writer.executescript(
            "PRAGMA journal_mode = WAL; CREATE TABLE people AS SELECT 'Оля'; DROP TABLE people;"
            "PRAGMA user_version = 1; BEGIN IMMEDIATE"
        )
        held_up = asyncio.create_task(asyncio.to_thread(checkpoint))  # until the writer is done
        probe.execute("SELECT * FROM sqlite_master").fetchall()
        await until(lambda: is_busy(probe, "PASSIVE"))
        monkeypatch.setattr(sqlite.time, "sleep", lambda _: writer.commit())
        try:
            sqlite.scrub(file)
        finally:
            writer.commit()
            await held_up
        assert not any("Оля".encode() in path.read_bytes() for path in sqlite.files_of(file))


@on_sqlite
async def test_an_old_no_keep_button_does_not_claim_to_keep_what_is_erased(world, olya):
    me = olya.in_private()
    await me.says("/privacy")
    asking = me.group.chat.from_bot[-1]
    await me.taps("Стерти мене")
    await world.wait(8)
    assert "нічого не стираю" in await me.taps("Ні, лишити")
    await asks_to_be_erased(olya)
    await days_pass(world, 3)
    for _ in range(2):
        assert "вже скасовано або виконано" in await me.sends("me:no", asking)
