"""Real processes on a real Postgres, killed and cut off in mid-game."""

import asyncio
import random
import signal

import aiohttp
import psutil
import pytest

from gopnichky_bot.sandbox.limits import Limits
from gopnichky_bot.store.audit.checks import audit
from tests.support.games import new_group, play_all, sandbox
from tests.support.marks import both_ways, on_postgres
from tests.support.observing import PATIENT, UpdateLog, progress, query
from tests.support.process import launched, serving, settings_for, until

pytestmark = pytest.mark.slow


@both_ways
@on_postgres
async def test_twenty_games_outlive_repeated_kills(api, empty_url, webhook):
    update_log, rng = UpdateLog(api.telegram), random.Random(9)
    chats = [new_group(api, 2 + number % 3) for number in range(20)]
    async with serving(settings_for(api, empty_url, webhook=webhook, **PATIENT)) as bot:
        games = asyncio.create_task(play_all(chats, think=0.2))
        for goal in (5, 50, 90, 140, 200):
            await until(lambda goal=goal: progress(chats) >= goal)
            await asyncio.sleep(rng.uniform(0, 0.1))
            assert not games.done()
            await bot.end()
            await bot.launch()
        await games
        await update_log.check(empty_url)


@both_ways
@on_postgres
async def test_two_processes_share_a_database_and_a_budget(empty_url, webhook):
    async with sandbox(Limits(per_minute=240, per_second=1000)) as api:
        update_log, chats = UpdateLog(api.telegram), [new_group(api, 3) for _ in range(20)]
        settings = [settings_for(api, empty_url, webhook=webhook, **PATIENT) for _ in range(2)]
        async with launched(settings[0]) as first, launched(settings[1]) as second:
            await asyncio.gather(first.says("serving"), second.says("serving"))
            games = asyncio.create_task(play_all(chats, think=0.2))
            await until(lambda: progress(chats) >= 80)
            if webhook:  # like a load balancer
                for turn in range(40):
                    api.telegram.webhook["url"] = f"{settings[turn % 2]['WEBHOOK_URL']}/telegram"
                    await asyncio.sleep(0.03)
            connections = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            assert len(await query(empty_url, connections)) <= 2 * 8 + 1
            if not webhook:
                [poller] = [p for p in (first, second) if "this process polls" in p.output]
                await poller.end()
            await games
            await update_log.check(empty_url)
        assert [made for made in api.telegram.calls if made.error and made.error.code > 400] == []


@both_ways
async def test_games_outlive_a_restart_of_postgres(api, own_cluster, webhook):
    url, update_log = own_cluster.url, UpdateLog(api.telegram)
    chats = [new_group(api, 3) for _ in range(20)]
    settings = settings_for(api, url, webhook=webhook, **PATIENT)

    async def health():
        address = f"http://127.0.0.1:{settings['PORT']}/healthz"
        async with aiohttp.request("GET", address) as reply:
            return reply.status, (await reply.json())["database"]

    async with serving(settings) as bot:
        games = asyncio.create_task(play_all(chats, think=0.2))
        for goal, mode in ((60, "immediate"), (160, "fast")):
            await until(lambda goal=goal: progress(chats) >= goal)
            await asyncio.to_thread(own_cluster.stop, mode)
            assert await health() == (503, "away")
            await asyncio.sleep(1)
            await asyncio.to_thread(own_cluster.start)
        await games
        await update_log.check(url)
        assert await health() == (200, "ok")
        assert " ERROR " not in bot.output and "ss-w0rd" not in bot.output


async def test_a_hosts_url_works_with_tls_and_an_escaped_password(api, own_cluster):
    own_cluster.secure()
    url = f"{own_cluster.url}?sslmode=require&connect_timeout=5&channel_binding=prefer"
    async with serving(settings_for(api, url, webhook=True)):
        await play_all([new_group(api, 2)])
        assert {row.ssl for row in await query(url, "SELECT ssl FROM pg_stat_ssl")} == {True}


@on_postgres
async def test_a_game_that_nobody_taps_ends_across_a_kill(api, empty_url):
    chat = new_group(api, 2)
    olya, ivan = chat.members.values()
    settings = settings_for(api, empty_url, webhook=False, LOBBY_SECONDS=1, TURN_SECONDS=1)
    async with serving(settings) as bot:
        olya.say("/gra")
        await until(lambda: chat.showing("Приєднатися"))
        ivan.tap("Приєднатися")
        await until(lambda: progress([chat]) == 2)
        await bot.end()
        await bot.launch()
        await until(lambda: chat.showing("Реванш"), 25)
    assert await audit(empty_url) == []


@both_ways
async def test_sigterm_ends_the_process_while_postgres_hangs(api, own_cluster, webhook):
    chat = new_group(api, 2)
    async with serving(settings_for(api, own_cluster.url, webhook=webhook)) as bot:
        await play_all([chat])
        pid = int((own_cluster.folder / "data" / "postmaster.pid").read_text().split()[0])
        frozen = [psutil.Process(pid), *psutil.Process(pid).children()]
        try:
            for process in frozen:
                process.suspend()
            next(iter(chat.members.values())).say("/gra")
            await asyncio.sleep(2.5)
            bot.child.send_signal(signal.SIGTERM)
            await asyncio.sleep(0.1)
            assert await asyncio.wait_for(bot.end(signal.SIGTERM), 9.9) == 0
        finally:
            for process in frozen:
                process.resume()
    assert api.telegram.pending
