import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager

import pytest
from sqlalchemy import inspect, make_url, select
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel

from gopnichky_bot.admin.copy import copy_all
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.migrations import migrate
from tests.support.history import file_games
from tests.support.marks import on_postgres, on_sqlite
from tests.support.postgres import administer, empty_database
from tests.support.process import run
from tests.support.worked import GAMES, olya_wins


@pytest.fixture
async def target(database_server):
    """Of the same kind as the world's."""
    async with empty_database(database_server, quick=True) as url:
        yield url


@asynccontextmanager
async def connected(url):
    database = Database(url)
    async with database.begin() as connection:
        yield connection
    await database.close()


async def contents(url):
    async with connected(url) as connection:
        names = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
        tables = [table for table in SQLModel.metadata.sorted_tables if table.name in names]
        return {table.name: set(await connection.execute(select(table))) for table in tables}


async def move(world, url):
    await copy_all(world.url, url)
    assert await contents(url) == await contents(world.url)
    world.url = url
    await world.boot()


@on_sqlite
async def test_a_game_goes_on_through_postgres_and_back(world, group, postgres_server, tmp_path):
    await olya_wins(group, 50)
    world.keys = [GAMES[0]["key"]]
    await group.deal(2, "/gra 100")
    await group.play(4)
    async with empty_database(postgres_server) as postgres:
        for url, title in (postgres, "Сусіди"), (f"sqlite:///{tmp_path}/back.db", "Гараж"):
            await move(world, url)
            assert await group.balances() == {"Оля": 950, "Іван": 850, "pot": 200}
            newcomers = world.group(title)
            await newcomers.people[0].says("/gra 10")
            assert await newcomers.balances() == {"Оля": 990, "pot": 10}
            with pytest.raises(IntegrityError):
                await world.sql("DELETE FROM transfers")
            await group.play(4)
    assert group.round == 13
    await group.play()
    assert await group.balances() == {"Оля": 1150, "Іван": 850, "pot": 0}
    assert await audit(world.url) == []


@pytest.mark.slow
async def test_a_long_history_is_copied_into_a_schema_that_is_already_there(world, target):
    for chat_id in (-1, -2):
        await file_games(world.url, range(10**9, 10**9 + 260), chat_id)
    await migrate(target)
    await move(world, target)


async def test_what_the_bot_does_meanwhile_is_neither_held_up_nor_copied(world, group, target):
    await group.deal(2)
    before, meddler = await contents(world.url), f"INSERT INTO seen_updates VALUES ({2**40}, 0)"

    @contextmanager
    def progress(stage, _):
        if stage == "Copying":
            with ThreadPoolExecutor() as beside:
                beside.submit(asyncio.run, administer(world.url, meddler)).result()
        yield lambda _: None

    await copy_all(world.url, target, progress)
    assert await contents(target) == before != await contents(world.url)


async def test_a_target_that_holds_anything_is_left_as_it_is(world, olya, target):
    await olya.says("/balans")
    before = await contents(world.url)
    with pytest.raises(CannotRun, match="holds data"):
        await copy_all(world.url, world.url)
    await administer(target, "CREATE TABLE shop AS SELECT 1 AS price")
    with pytest.raises(CannotRun, match="holds data, in `shop`"):
        await copy_all(world.url, target)
    assert await contents(world.url) == before and await contents(target) == {}


@pytest.mark.breaks_things
async def test_data_that_fails_the_audit_is_copied_only_on_request(world, olya, target):
    await olya.says("/balans")
    await world.sql("UPDATE accounts SET balance = 7 WHERE name = 'Оля'")
    with pytest.raises(CannotRun, match=r"fails the audit .* holds 7"):
        await copy_all(world.url, target)
    assert await contents(target) == {}
    code, output = await run("copy", "--to", target, "--with-faults", DATABASE_URL=world.url)
    assert code == 0 and "not audited" in output
    assert await contents(target) == await contents(world.url)


@on_sqlite
async def test_a_copy_that_fails_or_differs_leaves_nothing(world, group, postgres_server):
    await olya_wins(group, 50)
    async with empty_database(postgres_server) as target:
        await migrate(target)
        for change, complaint in (
            ("ADD CONSTRAINT odd CHECK (points = 0)", 'The copy failed: .* constraint "odd".$'),
            ("DROP CONSTRAINT odd", None),
            ("ALTER points TYPE numeric(9, -3)", "different in weeks"),
        ):
            await administer(target, f"ALTER TABLE weeks {change}")
            if complaint:
                with pytest.raises(CannotRun, match=complaint):
                    await copy_all(world.url, target)
                assert not any((await contents(target)).values())
        async with connected(target) as connection:
            off = await connection.exec_driver_sql("SELECT 1 FROM pg_trigger WHERE tgenabled = 'D'")
            assert off.all() == []


@on_postgres
async def test_a_pooler_may_stand_before_both(world, group, target, pgbouncer):
    await olya_wins(group, 50)
    with pgbouncer(world.url, "transaction") as old, pgbouncer(target, "transaction") as new:
        await copy_all(old, new)
    assert await contents(target) == await contents(world.url)


@on_postgres
@pytest.mark.slow
async def test_the_command_says_one_line_with_neither_password(world, olya, target):
    await olya.says("/balans")
    # The server's refusal quotes the user's name, which here is the password too.
    unknown_user = make_url(target).set(username="hunter2", password="hunter2")
    for to, code, words in (
        ("mysql://u:hunter2@127.0.0.1:1/d", 1, "--to is not valid"),
        (unknown_user.render_as_string(hide_password=False), 1, "Cannot use the database in --to"),
        (target, 0, "The copy equals the original, and passes the audit."),
    ):
        exited, output = await run("copy", "--to", to, DATABASE_URL=world.url)
        assert exited == code and words in output and output.count("\n") == 1
        assert "hunter2" not in output and "ss-w0rd" not in output
