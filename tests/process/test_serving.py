import asyncio
import io
import signal

import aiohttp
import pytest

from gopnichky_bot.sandbox.errors import too_many_requests
from gopnichky_bot.store.db.database import Database
from tests.support.games import new_group, play, play_all
from tests.support.marks import both_ways, on_sqlite
from tests.support.process import run, serving, settings_for, until


@both_ways
async def test_whole_games_through_the_real_process(api, empty_url, webhook):
    async with serving(settings_for(api, empty_url, webhook=webhook)) as bot:
        chats = [new_group(api, players) for players in (2, 3, 4, 8)]
        await play_all(chats)
        bot.child.send_signal(signal.SIGTERM)
        await asyncio.sleep(0.01)
        assert await asyncio.wait_for(bot.end(signal.SIGTERM), 10) == 0
        log = bot.output

    assert log.count("table played group=") == 4
    assert all(line.startswith("20") and " ERROR " not in line for line in log.splitlines())
    assert api.telegram.token not in log and "Оля" not in log and "/gra" not in log
    assert ("a host that sleeps" in log) != webhook
    assert api.telegram.profile["default"][0]["command"] == "gra"
    assert api.telegram.profile["description"]

    assert (await run("audit", DATABASE_URL=empty_url))[0] == 0
    if webhook:
        database = Database(empty_url)
        async with database.begin() as connection:
            await connection.exec_driver_sql(
                "UPDATE accounts SET balance = 7 WHERE name = 'Зоряна'"
            )
        await database.close()
        code, output = await run("audit", DATABASE_URL=empty_url)
        assert code == 1 and "holds 7, but its history adds up to" in output


@on_sqlite
async def test_the_webhook_turns_bad_requests_away_without_the_database(api, empty_url):
    settings = settings_for(api, empty_url, webhook=True, WEBHOOK_SECRET="будь-що+/=")
    async with serving(settings) as bot, aiohttp.ClientSession() as http:
        header, secret = "X-Telegram-Bot-Api-Secret-Token", api.telegram.webhook["secret_token"]

        async def status(body, headers):
            async with http.post(api.telegram.webhook["url"], data=body, headers=headers) as reply:
                return reply.status

        async def endless():
            for _ in range(17):
                yield b" " * 65536

        database = Database(empty_url)
        async with database.begin():  # holds SQLite's only write lock
            for wrong in ({}, {header: ""}, {header: secret[:-1]}, {header: "ї"}):
                assert await status(b'{"update_id": 1}', wrong) == 403
            for bad in (b"", b"{", b"[]", b"\xff", b'{"update_id": "1"}', b"[" * 99999):
                assert await status(bad, {header: secret}) == 400
            assert await status(endless(), {header: secret}) == 413
            assert await status(io.BytesIO(b" " * (2**20 + 1)), {header: secret}) == 413
            assert await status(b'{"update_id": 1, "poll": 5}', {header: secret}) == 200
        await database.close()

        async with http.get(f"{settings['WEBHOOK_URL']}/healthz") as reply:
            health = await reply.json()
        assert reply.status == 200 and {"database", "webhook", "courier"} <= health.keys()
        assert bot.output.count(" ERROR ") == bot.output.count("unreadable update") == 1


@both_ways
@on_sqlite
@pytest.mark.slow
async def test_an_outage_of_telegram_and_a_revoked_webhook_heal(api, empty_url, webhook):
    api.telegram.faults.append(("setMyCommands", too_many_requests(1)))
    settings, chat = settings_for(api, empty_url, webhook=webhook), new_group(api, 2)
    async with serving(settings) as bot:
        game = asyncio.create_task(play(chat))
        await until(lambda: any("Раунд 3 із" in message.text for message in chat.from_bot))
        api.away, api.telegram.webhook = True, {}
        await asyncio.sleep(1.2)
        api.away = False
        await game
        await until(lambda: api.telegram.profile)

        if not webhook:
            api.telegram.token = "7000000001:revoked-and-issued-anew"
            chat.member("Лев").say("/help")
            assert await asyncio.wait_for(bot.child.wait(), 20) == 1
            assert bot.output.splitlines()[-1].startswith("Telegram rejects BOT_TOKEN")
