import asyncio
import gc
import logging
import os
from contextlib import AsyncExitStack

import pytest

from gopnichky_bot.progress import unseen
from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.audit.checks import faults_in
from gopnichky_bot.store.db.migrations import migrate
from tests.support import postgres
from tests.support.marks import missing
from tests.support.world import FakeClock, World


def pytest_collection_finish():
    gc.freeze()  # as the bot does
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def postgres_server():
    if not (os.environ.get("TEST_DATABASE_URL") or postgres.binaries()):
        missing("no Postgres: install it, or set TEST_DATABASE_URL")
    with postgres.server() as url:
        yield url


@pytest.fixture
def own_cluster():
    if not postgres.binaries():
        missing("no Postgres binaries, so no server that a test may restart")
    with postgres.cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgres"])
def database_server(request):
    return request.getfixturevalue("postgres_server") if request.param == "postgres" else None


def migrated(server):
    """Made once, as copying it is quicker than migrating. Its loop outlasts the tests' own."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        stack, database = AsyncExitStack(), postgres.empty_database(server, quick=True)
        url = runner.run(stack.enter_async_context(database))
        runner.run(migrate(url))
        yield url
        runner.run(stack.aclose())


@pytest.fixture(scope="session")
def sqlite_template():
    yield from migrated(None)


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    yield from migrated(postgres_server)


@pytest.fixture
def template(database_server, request):
    """Only a `world` starts with a schema."""
    name = "postgres_template" if database_server else "sqlite_template"
    return request.getfixturevalue(name) if "world" in request.fixturenames else None


@pytest.fixture
async def empty_url(database_server, template):
    async with postgres.empty_database(database_server, quick=True, like=template) as url:
        yield url


@pytest.fixture
async def world(empty_url, caplog, request):
    """Every test that uses it also shows a clean audit and no logged bug."""
    clock = FakeClock()
    async with Server(Telegram(clock.now)) as api, AsyncExitStack() as stack:
        made = World(api, clock, empty_url, stack)
        await made.boot()
        database = made.app.database
        yield made
        sound = not request.node.get_closest_marker("breaks_things")
        if sound:
            async with database.begin(reading=True) as connection:
                faults = await faults_in(connection, unseen)
    if sound:
        assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
        assert faults == []


@pytest.fixture
def group(world):
    return world.group()


@pytest.fixture
def olya(group):
    return group.people[0]


@pytest.fixture
def ivan(group):
    return group.people[1]


@pytest.fixture
def taras(group):
    return group.people[2]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    """A developer's own proxy is not to carry calls to the sandbox."""
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def pgbouncer():
    if not postgres.pgbouncer_program():
        missing("no PgBouncer: install it")
    return postgres.pgbouncer
