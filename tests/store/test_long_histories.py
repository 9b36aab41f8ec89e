"""One person's data, gathered and erased in many short steps."""

import json
import secrets
from io import BytesIO
from zipfile import ZipFile

import pytest

from gopnichky_bot.admin import people
from gopnichky_bot.admin.standings import recount
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.runtime.outbound import export_files
from gopnichky_bot.store.audit.checks import audit
from tests.support.erasing import exported, intercepted
from tests.support.history import PEOPLE, file_games
from tests.support.marks import on_sqlite

OLYA = PEOPLE[0].id
GAMES = 11


@pytest.fixture(autouse=True)
async def history(world, monkeypatch):
    for name in (
        "rows.person_rows.TABLES",
        "rows.person_rows._ROWS",
        "export.TABLES",
        "export._ROWS",
    ):
        monkeypatch.setattr(f"gopnichky_bot.store.{name}_AT_ONCE", 3)
    await file_games(world.url, [world.clock.time] * GAMES)


async def test_every_row_is_exported_once_and_in_order(world):
    [held] = json.loads(await exported(world, OLYA))["chats"]
    numbers = list(range(1, GAMES + 1))
    assert (
        [x["number"] for x in held["tables"]] == [x["number"] for x in held["outcomes"]] == numbers
    )
    assert [x["game"] for x in held["transfers"] if x["reason"] == "stake"] == numbers
    assert sum(x["change"] for x in held["transfers"]) == held["wallet"][0]["balance"]


@pytest.mark.parametrize("meanwhile", ["audits", "a recount", "a crash"])
async def test_an_erasure_in_steps_is_sound_at_each_and_ends_whole(world, meanwhile):
    steps = []

    async def between(step):
        steps.append(step)
        if meanwhile == "audits":
            assert await audit(world.url) == []
        elif step == 3 and meanwhile == "a recount":
            await recount(world.app.groups)
        elif step == 3:
            raise ConnectionError

    if meanwhile == "a crash":
        with pytest.raises(ConnectionError):
            await people.erase(intercepted(world, between), OLYA)
        await world.app.erase_due(world.clock.time)
    else:
        await people.erase(intercepted(world, between), OLYA)
    left = await world.dump()
    assert len(steps) > 3 and "Оля" not in left and f"wallet:{OLYA}" not in left
    assert await world.sql("SELECT DISTINCT player FROM outcomes ORDER BY 1") == [(-1,), (2,)]


@on_sqlite
@pytest.mark.breaks_things
async def test_the_audit_still_finds_a_wrong_balance_in_mid_erasure(world):
    async def between(step):
        if step == 3:
            await world.sql("UPDATE accounts SET balance = balance + 1 WHERE player = -1")
            assert any("wallet:-1 holds 1" in fault for fault in await audit(world.url))
            raise ConnectionError

    with pytest.raises(ConnectionError):
        await people.erase(intercepted(world, between), OLYA)


@on_sqlite
async def test_erase_says_what_was_done_and_what_is_left(world, group):
    olya = group.person("Оля", OLYA)
    group.chat.privacy_mode = False
    await olya.says("/balans")

    async def between(step):
        if step == 3:
            await group.people[1].says("/gra дуель", reply_to=olya.last)

    with pytest.raises(CannotRun, match=f"Erased in 1 of 2 chats. Left: {group.chat.id}, where"):
        await people.erase(intercepted(world, between), OLYA)
    await group.people[1].says("/skasuvaty")
    await world.app.erase_due(world.clock.time)
    assert "Оля" not in await world.dump()


@on_sqlite
async def test_a_large_file_is_zipped_and_a_huge_one_comes_in_parts(world, group, monkeypatch):
    monkeypatch.setattr(export_files, "_LARGEST_FILE", 2000)
    me = group.person("Оля", OLYA).in_private()
    await me.says("/privacy")
    await me.taps("Мої дані")
    await world.wait(4)
    held = json.loads(ZipFile(BytesIO(me.group.chat.from_bot[-1].file)).read("gopnichky.json"))
    assert len(held["chats"][0]["tables"]) == GAMES

    noise = [secrets.token_hex(50_000) for _ in range(3)]

    async def pieces():
        for piece in noise:
            yield piece

    parts = [part async for part in export_files.files(pieces())]
    archives = [ZipFile(BytesIO(body)) for _, (_, body) in parts]
    assert b"".join(x.read(x.namelist()[0]) for x in archives).decode() == "".join(noise)
    assert ["остання" in screen.text for screen, _ in parts] == [False, False, True]
    assert len({x.namelist()[0] for x in archives}) == 3  # or unpacking one would replace another
