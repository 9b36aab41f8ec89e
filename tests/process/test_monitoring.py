"""Metrics and the owner's alerts, from a real process."""

import aiohttp
import pytest

from tests.support.games import new_group, play
from tests.support.marks import both_ways, on_sqlite
from tests.support.metrics import samples
from tests.support.process import serving, settings_for, until

pytestmark = pytest.mark.slow

TOKEN = "a-token-for-the-metrics"


async def scrape(settings, authorization):
    headers = {"Authorization": authorization} if authorization else {}
    address = f"http://127.0.0.1:{settings['PORT']}/metrics"
    async with aiohttp.ClientSession() as http, http.get(address, headers=headers) as reply:
        return reply.status, await reply.read()


@both_ways
@on_sqlite
async def test_the_bearer_reads_of_a_game_and_the_owner_hears_of_a_bug(api, empty_url, webhook):
    settings = settings_for(api, empty_url, webhook=webhook, METRICS_TOKEN=TOKEN, OWNER_ID=5)
    owner, chat = api.telegram.private({"id": 5, "first_name": "Власник"}), new_group(api, 2)
    async with serving(settings) as bot:
        api.telegram.deliver({"update_id": 1, "message": {"text": 5}})
        await play(chat)
        await until(lambda: owner.from_bot)
        for wrong in (None, TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN[:-1]}", "Bearer ї", "Bearer"):
            status, page = await scrape(settings, wrong)
            assert status == 401 and b"gopnichky" not in page
        status, page = await scrape(settings, f"Bearer {TOKEN}")
        assert TOKEN not in bot.output

    counted = samples(page)
    assert status == 200 and counted["updates_total message"] == 3
    assert counted["answer_seconds_count"] == counted["updates_total tap"] > 13
    assert counted["reveal_seconds_count"] == 12 and counted["errors_total bug"] == 1
    assert not any(str(-chat.id) in name or "Оля" in name for name in counted)
    assert "unreadable update" in owner.from_bot[0].text


@on_sqlite
async def test_with_no_token_there_is_no_route(api, empty_url):
    async with serving(settings := settings_for(api, empty_url, webhook=False)):
        assert (await scrape(settings, "Bearer "))[0] == 404
