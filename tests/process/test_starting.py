"""Whatever stops a start is one plain line."""

import socket

import aiohttp
import pytest

from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.migrations import migrate
from tests.support.games import new_group, play
from tests.support.marks import on_sqlite
from tests.support.postgres import empty_database
from tests.support.process import PROGRAM, run, serving, settings_for

pytestmark = pytest.mark.slow

CLOSED = "127.0.0.1:1"


async def stops(settings):
    code, output = await run("run", **settings)
    [line] = output.splitlines()
    assert code == 1 and "hunter2" not in line
    return line


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"BOT_TOKEN": ""}, "BOT_TOKEN is not set"),
        ({"BOT_TOKEN": "1:hunter2"}, "Telegram rejects BOT_TOKEN"),
        ({"BOT_TOKEN": "1:hunter2", "TELEGRAM_API_URL": f"http://{CLOSED}"}, "reach Telegram"),
        ({"DATABASE_URL": f"postgres://u:hunter2@{CLOSED}/db"}, "Cannot reach the database"),
        ({"DATABASE_URL": "sqlite:////no/such/folder.db"}, "There is no folder /no/such:"),
    ],
    ids=["no token", "revoked token", "no Telegram", "no Postgres", "no folder"],
)
async def test_what_cannot_be_reached_is_named(api, setting, words):
    assert words in await stops(settings_for(api, "sqlite:///bot.db", webhook=False) | setting)


async def test_a_taken_port_is_named(api):
    taken = api.url.rpartition(":")[2]
    line = await stops(settings_for(api, "sqlite:///bot.db", webhook=True, PORT=taken))
    assert f"port {taken} (Address already in use)" in line


async def test_a_schema_newer_than_the_code_is_named(api):
    async with empty_database(None) as url:
        await migrate(url)
        database = Database(url)
        async with database.begin() as connection:
            await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        await database.close()
        assert "newer than this code" in await stops(settings_for(api, url, webhook=False))


@on_sqlite
async def test_polling_takes_over_a_webhook_only_when_told_to(api, empty_url):
    api.telegram.webhook = {"url": f"http://{CLOSED}/telegram"}
    settings = settings_for(api, empty_url, webhook=False)
    assert "--drop-webhook" in await stops(settings)
    assert api.telegram.webhook
    async with serving(settings, (*PROGRAM, "run", "--drop-webhook")):
        await play(new_group(api, 2))


async def test_with_no_host_it_listens_on_ipv4_and_ipv6(api):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    settings = settings_for(api, "sqlite:///bot.db", webhook=False, HOST="")
    async with serving(settings):
        for host in ("127.0.0.1", "[::1]"):
            async with aiohttp.request("GET", f"http://{host}:{settings['PORT']}/healthz") as reply:
                assert reply.status == 200
