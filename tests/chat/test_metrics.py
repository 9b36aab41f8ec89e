import math

import pytest

from gopnichky_bot.runtime.metrics import Metrics
from gopnichky_bot.sandbox.errors import too_many_requests
from gopnichky_bot.store.db.database import Database
from tests.support.marks import on_sqlite
from tests.support.metrics import samples
from tests.support.world import FakeClock


async def read(world):
    return samples(await world.app.metrics.page())


async def test_a_429_shows_as_itself_and_as_a_late_reveal(world, group):
    await group.deal(2)
    await group.play(2)
    before = await read(world)
    assert (before["reveal_seconds_count"], before["live_tables"]) == (2, 1)

    world.fail("editMessageText", too_many_requests(20))
    await group.play(1)
    assert (await read(world))["reveal_seconds_count"] == 2
    world.clock.time += 21
    stuck = await read(world)
    assert (stuck["backlog_groups courier"], stuck["backlog_groups deadlines"]) == (1, 0)
    assert stuck["telegram_calls_total 429"] == 1 and 1 <= stuck["backlog_seconds courier"] <= 5

    await world.wait()
    after = await read(world)
    assert (after["reveal_seconds_count"], after["backlog_groups courier"]) == (3, 0)
    assert 21 <= after["reveal_seconds_sum"] - before["reveal_seconds_sum"] <= 25


@on_sqlite
async def test_each_reveal_on_a_board_counts_once_and_only_in_its_own_process(world, group):
    await group.deal(2)
    await world.wait(400)
    counted = await read(world)
    assert (counted["reveal_seconds_count"], counted["live_tables"]) == (12, 0)
    await world.boot()
    assert (await read(world))["reveal_seconds_count"] == 0


@pytest.mark.breaks_things
@on_sqlite
async def test_errors_and_unanswered_calls_are_counted(world, group, olya):
    await group.deal(2)
    await world.sql("UPDATE groups SET live = '{}'")
    await olya.taps("Покласти карту")
    counted = await read(world)
    assert counted["errors_total damage"] >= 1 and counted["errors_total bug"] == 0

    await world.api.__aexit__(None, None, None)
    await world.group("Сусіди").people[0].says("/help")
    assert (await read(world))["telegram_calls_total none"] >= 1


async def test_the_page_outlasts_the_database(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/no/such.db")
    counted = samples(await Metrics(database, FakeClock()).page())
    assert math.isnan(counted["live_tables"]) and counted["errors_total bug"] == 0
