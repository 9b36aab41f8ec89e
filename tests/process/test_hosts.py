"""The databases and networks that hosts really hand out."""

import asyncio
import signal

import aiohttp
import certifi
import pytest
from aiohttp import web
from sqlalchemy import make_url

from gopnichky_bot.runtime.listener import listen
from gopnichky_bot.sandbox.scripted import live_board
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.outages import DatabaseAway
from tests.support.games import new_group, play, play_all
from tests.support.marks import both_ways, on_postgres, on_sqlite
from tests.support.observing import PATIENT, UpdateLog, progress, query
from tests.support.postgres import administer
from tests.support.process import PROGRAM, launched, run, serving, settings_for, until

pytestmark = pytest.mark.slow


async def health(settings):
    async with aiohttp.request("GET", f"http://127.0.0.1:{settings['PORT']}/healthz") as reply:
        return reply.status, (await reply.json())["database"]


@pytest.mark.parametrize(
    ("mode", "hint"), [("session", ""), ("transaction", ""), ("transaction", "?pgbouncer=true")]
)
@both_ways
@on_postgres
async def test_two_processes_play_through_pgbouncer(api, empty_url, pgbouncer, mode, hint, webhook):
    update_log, chats = UpdateLog(api.telegram), [new_group(api, 2 + n % 3) for n in range(12)]
    with pgbouncer(empty_url, mode) as pooled:
        settings = [settings_for(api, pooled + hint, webhook=webhook, **PATIENT) for _ in range(2)]
        async with launched(settings[0]) as first, launched(settings[1]) as second:
            await asyncio.gather(first.says("serving"), second.says("serving"))
            games = asyncio.create_task(play_all(chats, think=0.1))
            await until(lambda: progress(chats) >= 50)
            if not webhook:
                [poller] = [p for p in (first, second) if "this process polls" in p.output]
                await poller.end()
            await games
            await update_log.check(pooled + hint)
            log = first.output + second.output
        assert " ERROR " not in log and "put off" not in log
        assert [made for made in api.telegram.calls if made.error and made.error.code > 400] == []


@on_postgres
async def test_through_a_pooler_a_lock_still_times_out(world, group, olya, pgbouncer, monkeypatch):
    monkeypatch.setattr("gopnichky_bot.store.db.database.LOCK_SECONDS", 0.05)
    await olya.says("/balans")
    holder = world.app
    with pgbouncer(world.url, "transaction") as pooled:
        direct, world.url = world.url, pooled
        await world.boot()
        world.url = direct
        olya.member.say("/gra")
        async with holder.groups.by_chat(group.chat.id):
            with pytest.raises(DatabaseAway, match="lock is held"):
                await world.deliver()
        assert world.app.database.pooled and not holder.database.pooled
        await world.app.database.close()


async def test_tls_is_what_the_address_asks_for(own_cluster, monkeypatch):
    async def encrypted(parameters):
        url = own_cluster.url.replace("postgres:", "postgresql+asyncpg:") + parameters
        return (await query(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))[0][0]

    with pytest.raises(DatabaseAway):
        await encrypted("?ssl=require")
    own_cluster.secure()
    assert await encrypted("?ssl=require") and not await encrypted("?ssl=disable")
    verified = "?sslmode=verify-full&sslrootcert=system"
    with pytest.raises(DatabaseAway, match="CERTIFICATE_VERIFY_FAILED"):
        await encrypted(verified)
    monkeypatch.setattr(certifi, "where", lambda: str(own_cluster.folder / "data" / "server.crt"))
    assert await encrypted(verified) and await encrypted("?sslmode=verify-full")


async def test_a_public_server_is_never_reached_in_plain_text_unasked(own_cluster, monkeypatch):
    async def public(_):
        return True

    monkeypatch.setattr("gopnichky_bot.store.db.postgres.is_public", public)
    encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    with pytest.raises(DatabaseAway, match=r"add \?sslmode=disable"):
        await query(own_cluster.url, encrypted)
    assert await query(f"{own_cluster.url}?sslmode=disable", encrypted) == [(False,)]
    own_cluster.secure()
    assert await query(own_cluster.url, encrypted) == [(True,)]


@on_sqlite
@pytest.mark.parametrize("asks_once", [False, True])
async def test_idle_connections_are_closed_and_shut_nobody_out(api, empty_url, asks_once):
    settings = settings_for(api, empty_url, webhook=True)
    limited = "sh", "-c", 'ulimit -n 512 && exec "$@"', "-", *PROGRAM, "run"
    async with serving(settings, limited):
        idle = []
        for _ in range(500):
            idle.append(await asyncio.open_connection("127.0.0.1", settings["PORT"]))
            if asks_once:
                idle[-1][1].write(b"GET /none HTTP/1.1\r\nHost: x\r\n\r\n")
                await idle[-1][0].readuntil(b"404: Not Found")
        async with asyncio.timeout(5):
            assert await health(settings) == (200, "ok")
        async with asyncio.timeout(30):
            for reader, _ in idle[:300] if asks_once else idle:
                assert await reader.read() == b""
        for _, writer in idle:
            writer.close()


@both_ways
@on_postgres
async def test_a_read_only_spell_shows_in_health_and_passes(
    api, empty_url, database_server, webhook
):
    name, chat = make_url(empty_url).database, new_group(api, 2)
    switch = f"ALTER DATABASE {name} SET default_transaction_read_only = "
    cut = f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
    settings, waiting = settings_for(api, empty_url, webhook=webhook, **PATIENT), True
    async with serving(settings) as bot:
        game = asyncio.create_task(play(chat, hold=lambda _: waiting and live_board(chat)))
        await until(lambda: live_board(chat))
        for statement in (switch + "on", cut):
            await administer(database_server, statement)
        waiting = False
        await bot.says("reason=it is read-only")
        assert await health(settings) == (503, "read-only")
        await administer(database_server, switch + "off")
        await asyncio.wait_for(game, 30)
        while await health(settings) != (200, "ok"):
            await until(lambda: bot.child.returncode is None)


@on_postgres
async def test_a_role_with_four_connections_plays_on_with_those(api, empty_url, database_server):
    address = make_url(empty_url)
    role = address.database
    await administer(database_server, f"CREATE ROLE {role} LOGIN PASSWORD 'pw4' CONNECTION LIMIT 4")
    await administer(database_server, f"ALTER DATABASE {role} OWNER TO {role}")
    url = address.set(username=role, password="pw4").render_as_string(hide_password=False)
    async with serving(settings_for(api, url, webhook=False, **PATIENT)) as bot:
        await play_all([new_group(api, 3) for _ in range(10)])
        assert "allows no more connections" in bot.output and "put off" not in bot.output


@on_postgres
async def test_the_pool_is_as_large_as_it_is_told(empty_url):
    database = Database(empty_url, connections=3)

    async def backend():
        async with database.connect() as connection:
            return (await connection.exec_driver_sql("SELECT pg_backend_pid()")).scalar()

    assert len(set(await asyncio.gather(*(backend() for _ in range(30))))) == 3
    await database.close()


@on_sqlite
async def test_a_proxy_is_used_unless_no_proxy_names_the_host(api, empty_url):
    carried = []

    async def carry(request):
        carried.append(request.path.rpartition("/")[2])
        headers, body = {"Content-Type": request.content_type}, await request.read()
        async with aiohttp.request("POST", api.url + request.path, data=body, headers=headers) as r:
            return web.json_response(await r.json(), status=r.status)

    application = web.Application()
    application.router.add_post("/{path:.*}", carry)
    proxy = await listen(application, "127.0.0.1", 0)
    address = f"127.0.0.1:{proxy.port}"
    settings = settings_for(api, empty_url, webhook=False, HTTP_PROXY=address)
    assert (await run("doctor", **settings, NO_PROXY="example.com,127.0.0.1"))[0] == 0
    assert carried == []
    async with serving(settings):
        assert carried[0] == "getMe"
    await proxy.cleanup()


@on_sqlite
async def test_a_start_outlasts_error_pages_and_reaches_the_test_environment(api, empty_url):
    api.error_page, api.test_environment = 404, True
    more = {"TELEGRAM_TEST_ENVIRONMENT": 1, "TURN_SECOND": 5}
    async with launched(settings_for(api, "sqlite:///b.db", webhook=False, **more)) as bot:
        await bot.says("did you mean TURN_SECONDS?")
        await asyncio.sleep(2)
        api.error_page = None
        await bot.says("database=sqlite:///b.db")
        api.error_page = 404
        await bot.says("an error page, 404")
        api.error_page = None
        await play(new_group(api, 2))


@on_sqlite
async def test_an_update_that_is_put_off_is_asked_for_again_in_a_second(api, empty_url):
    async with serving(settings_for(api, empty_url, webhook=True)):
        chat, database = new_group(api, 1), Database(empty_url)
        [olya] = chat.members.values()
        olya.say("/help")
        await until(lambda: chat.from_bot)
        async with database.begin() as connection:
            await connection.exec_driver_sql("""UPDATE groups SET outbox = '{"format":30}'""")
        await database.close()
        hook, update = api.telegram.webhook, olya.tap("Грати").update
        secret = {"X-Telegram-Bot-Api-Secret-Token": hook["secret_token"]}
        async with aiohttp.request("POST", hook["url"], json=update, headers=secret) as reply:
            assert (reply.status, reply.headers["Retry-After"]) == (503, "1")


@on_sqlite
async def test_a_tap_made_in_time_counts_after_the_process_was_paused(api, empty_url):
    chat = new_group(api, 2)
    olya, ivan = chat.members.values()
    async with serving(settings_for(api, empty_url, webhook=False, TURN_SECONDS=2)) as bot:
        olya.say("/gra")
        await until(lambda: chat.showing("Приєднатися"))
        ivan.tap("Приєднатися")
        await until(lambda: chat.showing("Почати"))
        olya.tap("Почати")
        await until(lambda: live_board(chat))
        await asyncio.sleep(0.3)
        bot.child.send_signal(signal.SIGSTOP)
        taps = [olya.tap("Покласти карту")]
        await asyncio.sleep(0.5)
        taps.append(ivan.tap("Покласти карту"))  # too late for the poll that is already answered
        await asyncio.sleep(5)
        bot.child.send_signal(signal.SIGCONT)
        await until(lambda: all(tap.answer for tap in taps))
    assert all(tap.answer.startswith("Твоя карта:") for tap in taps)
