"""A deploy: the last release and today's serve one Postgres, with games under way."""

import asyncio
import itertools
import json
import signal

import pytest

from gopnichky_bot.sandbox.limits import Limits
from gopnichky_bot.state.house_rules import HouseRules
from gopnichky_bot.store.documents import HOUSE_RULES
from tests.support.games import new_group, play_all, sandbox
from tests.support.marks import both_ways, missing, on_postgres
from tests.support.observing import PATIENT, UpdateLog, progress, query
from tests.support.process import run, serving, settings_for, until
from tests.support.release import RELEASES, checkout, in_history

pytestmark = pytest.mark.slow

FORMATS = "SELECT DISTINCT substr(outbox, 11, 1) FROM groups"


TODAY = json.loads(HOUSE_RULES.dump(HouseRules()))["format"]


@pytest.fixture
def released_code():
    if not in_history(RELEASES[-1]):
        missing("this clone lacks the released commit")
    with checkout(RELEASES[-1]) as folder:
        yield folder


async def balance_the_load(telegram, *processes):
    for process in itertools.cycle(processes):
        telegram.webhook["url"] = f"{process.settings['WEBHOOK_URL']}/telegram"
        await asyncio.sleep(0.03)


@both_ways
@on_postgres
async def test_games_pay_once_while_both_serve_through_the_migration(
    released_code, empty_url, webhook
):
    async with sandbox(Limits(per_minute=240, per_second=1000)) as api:
        update_log, chats = UpdateLog(api.telegram), [new_group(api, 2 + n % 3) for n in range(12)]

        def settings(**more):
            return settings_for(api, empty_url, webhook=webhook, **PATIENT, **more)

        def held(chat):
            return progress([chat]) >= last_round

        last_round = 5
        async with serving(settings(PYTHONPATH=released_code)) as old:
            assert await query(empty_url, "SELECT * FROM alembic_version") == [("0009",)]
            games = asyncio.create_task(play_all(chats, think=0.9, hold=held))
            await until(lambda: progress(chats))
            assert (await run("migrate", DATABASE_URL=empty_url))[0] == 0
            async with serving(settings()) as new:
                if webhook:  # both take updates until the last game is over
                    balancer = asyncio.create_task(balance_the_load(api.telegram, old, new))
                    last_round = 99
                    await games
                    balancer.cancel()
                    assert "put off reason=a newer version" in old.output
                else:  # the old one polls, and gets nothing that it cannot read, until it goes
                    last_round = 9
                    await until(lambda: all(map(held, chats)))
                    assert await query(empty_url, FORMATS) == [(str(TODAY - 1),)]
                    last_round = 99
                    assert await old.end(signal.SIGTERM) == 0
                    await games
                await update_log.check(empty_url)
                assert " ERROR " not in new.output and "set aside" not in old.output
                assert (old.output + new.output).count("table played") == len(chats)
        assert await query(empty_url, FORMATS) == [(str(TODAY),)]
