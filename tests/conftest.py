import logging
import os
from contextlib import AsyncExitStack

import pytest

from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.audit import audit
from gopnichky_bot.store.migrations import migrate
from tests.support import postgres
from tests.support.marks import missing
from tests.support.world import FakeClock, World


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


@pytest.fixture
async def empty_url(database_server):
    async with postgres.empty_database(database_server, quick=True) as url:
        yield url


@pytest.fixture
async def world(empty_url, caplog, request):
    """Every test that uses it also shows a clean audit and no logged bug."""
    await migrate(empty_url)
    clock = FakeClock()
    async with Server(Telegram(clock.now)) as api, AsyncExitStack() as stack:
        made = World(api, clock, empty_url, stack)
        await made.boot()
        yield made
    if not request.node.get_closest_marker("breaks_things"):
        assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
        assert await audit(empty_url) == []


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
