import time

import pytest
from aiohttp import web
from sqlalchemy import make_url

from gopnichky_bot import __version__
from gopnichky_bot.runtime.listener import listen
from gopnichky_bot.store.db.migrations import migrate
from tests.support.games import new_group
from tests.support.marks import on_postgres, on_sqlite
from tests.support.postgres import administer
from tests.support.process import run, serving, settings_for

pytestmark = pytest.mark.slow


async def faults(settings, *arguments):
    """The doctor's faults, by check."""
    code, output = await run("doctor", *arguments, **settings)
    lines = [(line[:6].strip(), *line[6:].split(": ", 1)) for line in output.splitlines()]
    assert {status for status, *_ in lines} <= {"ok", "note", "FAULT"}, output
    assert not any(secret in output for secret in ("opens-nothing", "ss-w0rd", "hunter2"))
    found = {}
    for status, check, words in lines:
        if status == "FAULT":
            found[check] = found.get(check, "") + words
    assert code == bool(found)
    return found


async def test_a_sound_set_up_passes_and_nothing_is_changed(api, empty_url):
    chat, settings = new_group(api, 2), settings_for(api, empty_url, webhook=True)
    assert await faults(settings) == {}
    assert {made.method[:3] for made in api.telegram.calls} == {"get"}
    assert "not set up" in (await run("audit", DATABASE_URL=empty_url))[1]

    written = []
    api.telegram.on_write = lambda _, message: written.append(message.id)
    async with serving(settings):
        assert await faults(settings, "--chat", str(chat.id)) == {}
        report = (await run("doctor", **settings))[1]
    assert "ok    pages: the table is at" in report and "note  mini app: none" in report
    assert len(written) == 2 * len(set(written)) == 10 and chat.messages == {}


@on_postgres
async def test_each_fault_of_a_postgres_is_named_with_its_cure(
    api, empty_url, database_server, pgbouncer
):
    address = make_url(empty_url)
    name = address.database
    url = address.set(username=name, password="hunter2").render_as_string(hide_password=False)
    for statement in (
        f"CREATE ROLE {name} LOGIN PASSWORD 'hunter2' CONNECTION LIMIT 4",
        f"CREATE ROLE anon_{name}",
        f"ALTER DATABASE {name} OWNER TO {name}",
    ):
        await administer(database_server, statement)
    await administer(url, f"ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO anon_{name}")
    settings = settings_for(api, url, webhook=False)
    assert (await faults(settings)).keys() == {"connections"}

    await migrate(url)
    await administer(url, "ALTER TABLE bans DISABLE ROW LEVEL SECURITY")
    await administer(url, f"GRANT TRUNCATE ON weeks TO anon_{name}")
    await administer(url, f"ALTER ROLE {name} SET default_transaction_read_only = on")
    found = await faults(settings)
    assert "read-only" in found["writable"] and "DATABASE_CONNECTIONS=2" in found["connections"]
    assert found["keys"] == "bans, weeks are not closed to other roles: run `gopnichky migrate`"

    await administer(database_server, f"ALTER ROLE {name} RESET ALL")
    await migrate(url)
    await administer(url, "CREATE POLICY everyone ON transfers USING (true)")
    await administer(url, (await faults(settings))["keys"].rpartition("run ")[2])
    assert await faults(settings | {"DATABASE_CONNECTIONS": 2}) == {}
    with pgbouncer(url, "transaction") as pooled:
        assert (
            "pooler: one is in use"
            in (await run("doctor", **settings | {"DATABASE_URL": pooled}))[1]
        )
    await administer(url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer than this code" in (await faults(settings))["schema"]


@pytest.mark.parametrize(
    ("change", "check", "cure"),
    [
        ({"BOT_TOKEN": ""}, "settings", "BOT_TOKEN is not set"),
        ({"DATABASE_URL": "", "DATABSE_URL": "hunter2"}, "settings", "mean DATABASE_URL?"),
        ({"DATABASE_URL": "postgres://u:${PGPASS}@127.0.0.1:1/d"}, "settings", "${PGPASS}"),
        ({"DATABASE_URL": "postgres://u:hunter2@127.0.0.1:1/d"}, "database", "is running"),
        ({"DATABASE_URL": "sqlite:///no/such.db"}, "database", "no folder"),
        ({"FLY_APP_NAME": "x"}, "settings", "volume"),
        ({"BOT_TOKEN": "1:hunter2"}, "token", "@BotFather"),
        ({"TELEGRAM_TEST_ENVIRONMENT": 1}, "token", "TELEGRAM_TEST_ENVIRONMENT"),
        ({"HTTP_PROXY": "http://u:hunter2@127.0.0.1:1"}, "token", "PROXY"),
        ({"ALL_PROXY": "socks5://127.0.0.1:1"}, "proxy", "http://"),
        ({"OWNER_ID": 5}, "owner", "press Start"),
        ({"PUBLIC_URL": "http://localhost:1"}, "pages", "https only"),
    ],
    ids=range(12),
)
async def test_a_wrong_setting_is_the_one_fault(api, change, check, cure):
    found = await faults(settings_for(api, "sqlite:///bot.db", webhook=False) | change)
    assert found.keys() == {check} and cure in found[check]


async def test_the_operators_own_settings_are_reported(api):
    owner = api.telegram.private({"id": 5, "first_name": "Оля"})
    own = {"OWNER_ID": 5, "CONTACT": "@olya", "METRICS_TOKEN": "hunter2" * 3}
    code, output = await run("doctor", **settings_for(api, "sqlite:///b.db", webhook=False, **own))
    assert code == 0 and "hunter2" not in output and owner.messages == {}
    for line in (
        "ok    owner: Telegram knows",
        "contact: @olya",
        "ok    metrics: at /metrics",
    ):
        assert line in output


@on_sqlite
async def test_trouble_at_telegrams_end_is_named(api, empty_url):
    telegram, chat = api.telegram, new_group(api, 1)
    settings = settings_for(api, empty_url, webhook=True)
    for number in range(100):
        telegram.deliver({"update_id": number})
    telegram.abilities["can_join_groups"], chat.photos_allowed = False, False
    telegram.webhook = {
        "url": f"{settings['WEBHOOK_URL']}/telegram",
        "last_error_date": int(time.time()),
        "last_error_message": "Connection refused",
    }
    found = await faults(settings, "--chat", str(chat.id))
    assert found.keys() == {"groups", "webhook", "backlog", "public address", "result"}
    assert "Connection refused" in found["webhook"] and "send photos" in found["result"]

    found = await faults(settings | {"WEBHOOK_URL": ""}, "--chat", "-5")
    assert "--drop-webhook" in found["webhook"] and "add the bot" in found["reply"]


async def test_a_public_address_that_redirects_to_another_origin_is_a_fault(api):
    async def redirect(request):
        raise web.HTTPFound(f"{api.url}{request.path}")

    application = web.Application()
    application.router.add_get("/{path:.*}", redirect)
    proxy = await listen(application, "127.0.0.1", 0)
    public = f"http://127.0.0.1:{proxy.port}"
    found = await faults(settings_for(api, "sqlite:///b.db", webhook=True, WEBHOOK_URL=public))
    await proxy.cleanup()
    assert found.keys() == {"public address", "pages"}
    assert all(f"redirects to {api.url}" in words for words in found.values())


async def test_the_version_is_printed():
    assert await run("--version") == (0, f"gopnichky {__version__}\n")
