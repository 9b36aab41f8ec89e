"""Standings from history: older games, the audit, and `gopnichky recount`."""

import pytest

from core.seats import Mode
from gopnichky_bot.admin.connecting import open_groups
from gopnichky_bot.admin.standings import recount
from gopnichky_bot.store.audit.checks import audit
from tests.support.marks import on_sqlite
from tests.support.tables import has_played, plays

WEEK = 7 * 24 * 3600


async def test_older_games_count_in_the_background_and_in_order_with_new_ones(
    world, group, olya, ivan
):
    await has_played(group, olya, ivan, times=220, counted=False)
    assert "Ще рахую" in await olya.says("/top тиждень")
    stat = await olya.says("/stat")
    assert "%" not in stat and "Ще рахую" in stat
    assert "За весь час" not in await plays(ivan, olya)  # rather than a score that is wrong
    assert await audit(world.url) == []
    await world.app.recount.step(world.clock.time)
    stat = await olya.says("/stat")
    assert "рахунок 220:1" in stat and "поспіль: 0, рекорд — 220" in stat and "рахую" not in stat


@on_sqlite
async def test_nobody_is_crowned_while_one_game_is_yet_to_be_counted(world, group, olya, ivan):
    await has_played(group, olya, ivan)
    await has_played(group, ivan, *group.people[2:5], counted=False)
    await world.wait(WEEK)
    assert "👑" not in await olya.says("/balans")
    await world.app.recount.step(world.clock.time)
    assert "березня — Іван: 3 бали" in await olya.says("/balans")


@pytest.mark.parametrize(
    ("damage", "part"),
    [
        ("UPDATE weeks SET points = points + 1", "points"),
        ("DELETE FROM rivalries WHERE ahead > 1", "rivalries"),
        ("UPDATE careers SET document = replace(document, 'first win', 'cup')", "careers"),
        ("UPDATE careers SET document = 'nonsense'", "careers"),
        ("UPDATE careers SET rating = 3000", "ratings"),
        ("UPDATE groups SET record_pot = 5", "record_pot"),
    ],
)
async def test_the_audit_notices_a_difference_and_a_recount_mends_it(
    world, group, olya, ivan, damage, part
):
    await has_played(group, olya, ivan, times=6, mode=Mode.STRATEGY)
    await world.wait(WEEK)
    await has_played(group, ivan, olya)
    assert "березня — Оля" in await olya.says("/gra")
    await olya.taps("Скасувати")
    commands = ("/top тиждень", "/top рейтинг", "/stat")
    before = [await olya.says(command) for command in commands]
    await world.sql(damage)
    [fault] = await audit(world.url)
    assert f"in {part}" in fault and "gopnichky recount" in fault
    async with open_groups(world.url) as groups:
        assert await recount(groups) == 1
    assert await audit(world.url) == []
    assert [await olya.says(command) for command in commands] == before
