"""A staked game in mid-round, through troubles in which nobody could move."""

import asyncio
import json
import resource
import time
from contextlib import asynccontextmanager

import aiohttp
import pytest
from sqlalchemy import make_url

from gopnichky_bot.sandbox import scripted
from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.store.audit.checks import audit
from tests.support.games import new_group, play
from tests.support.marks import both_ways, on_postgres, on_sqlite
from tests.support.observing import query
from tests.support.postgres import administer
from tests.support.process import run, serving, settings_for, until

pytestmark = pytest.mark.slow

TURN = 4


async def health_becomes(settings, status):
    async with asyncio.timeout(20):
        while True:
            async with aiohttp.request(
                "GET", f"http://127.0.0.1:{settings['PORT']}/healthz"
            ) as reply:
                if reply.status == status:
                    return await reply.json()
            await asyncio.sleep(0.2)


@asynccontextmanager
async def held_in_round_three(api, url):
    """Then the game must go on from that round, with no card laid for anyone."""
    chat, held = new_group(api, 2), True

    def hold(_):
        return held and (board := scripted.live_board(chat)) and scripted.round_on(board) == 3

    playing = asyncio.create_task(play(chat, hold=hold))
    await until(lambda: hold(chat))
    await asyncio.sleep(0.3)  # for the bot to note that the board was delivered
    yield chat
    assert hold(chat)
    held = False
    await playing
    [(document,)] = await query(url, "SELECT document FROM past_tables")
    assert json.loads(document)["data"]["laid_for"] == [] and await audit(url) == []


@on_sqlite
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits another process")
async def test_a_full_disk_stops_the_clock_and_the_owner_hears_while_it_lasts(api, empty_url):
    settings = settings_for(api, empty_url, webhook=True, TURN_SECONDS=TURN, OWNER_ID=5)
    owner = api.telegram.private({"id": 5, "first_name": "Власник"})
    async with serving(settings) as bot, held_in_round_three(api, empty_url):
        resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (0, -1))  # no file takes a byte
        assert (await health_becomes(settings, 503))["database"] != "ok"
        await until(lambda: owner.from_bot)
        assert "Не можу нічого записати" in owner.from_bot[0].text
        resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (-1, -1))
        await health_becomes(settings, 200)


@on_postgres
@pytest.mark.parametrize(
    ("right", "webhook"),
    [
        ("INSERT ON ALL TABLES IN SCHEMA public", False),
        ("INSERT ON transfers", True),
        ("UPDATE ON accounts", True),
    ],
)
async def test_revoked_rights_are_an_outage(api, empty_url, database_server, right, webhook):
    address = make_url(empty_url)
    role = address.database
    url = address.set(username=role, password="hunter2").render_as_string(hide_password=False)
    await administer(database_server, f"CREATE ROLE {role} LOGIN PASSWORD 'hunter2'")
    code, output = await run("migrate", DATABASE_URL=url)
    assert code == 1 and "GRANT USAGE, CREATE ON SCHEMA public" in output
    await administer(empty_url, f"GRANT USAGE, CREATE ON SCHEMA public TO {role}")

    settings = settings_for(api, url, webhook=webhook, TURN_SECONDS=TURN)
    async with serving(settings) as bot, held_in_round_three(api, empty_url) as chat:
        await administer(empty_url, f"REVOKE {right} FROM {role}")
        command = next(iter(chat.members.values())).say("/bonus")
        await health_becomes(settings, 503)
        assert "FAULT writable: no (permission denied" in (await run("doctor", **settings))[1]
        await asyncio.sleep(2 * TURN)
        await administer(empty_url, f"GRANT {right} TO {role}")
        await until(lambda: chat.from_bot[-1].id > command.id)
        assert "ERROR" not in bot.output


@both_ways
@on_postgres
async def test_another_bots_token_is_refused_and_a_new_token_is_not(api, empty_url, webhook):
    settings = settings_for(api, empty_url, webhook=webhook, TURN_SECONDS=TURN)
    other = Telegram(time.time)
    other.bot["id"], other.token = 8, "8:another"
    async with (
        Server(other) as elsewhere,
        serving(settings) as bot,
        held_in_round_three(api, empty_url),
    ):
        await bot.end()
        laptop = settings_for(elsewhere, empty_url, webhook=False, TURN_SECONDS=TURN)
        for command in ("run", "change-bot", "doctor"):
            code, output = await run(command, **laptop)
            assert code == 1 and "(id 7000000001)" in output
            assert command == "doctor" or output.count("\n") == 1
        bot.settings["BOT_TOKEN"] = api.telegram.token = "7000000001:a-new-one"
        await bot.launch()
        await bot.says("serving")


@on_sqlite
async def test_a_process_stops_when_its_database_is_handed_to_another_bot(api, empty_url):
    other = Telegram(time.time)
    other.bot["id"], other.token = 8, "8:another"
    async with (
        Server(other) as elsewhere,
        serving(settings_for(api, empty_url, webhook=False)) as bot,
    ):
        theirs = settings_for(elsewhere, empty_url, webhook=False)
        assert (await run("change-bot", "--yes", **theirs))[0] == 0
        assert await asyncio.wait_for(bot.child.wait(), 30) == 1 and "(id 8)" in bot.output
        async with serving(theirs):
            await health_becomes(theirs, 200)
