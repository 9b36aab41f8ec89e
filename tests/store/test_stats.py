import json
from datetime import datetime

from gopnichky_bot.admin.stats import figures
from gopnichky_bot.clock import KYIV
from tests.support.history import file_games
from tests.support.marks import on_sqlite
from tests.support.process import run
from tests.support.worked import olya_wins


def midnight(month, day):
    return datetime(2026, month, day, tzinfo=KYIV).timestamp()


async def test_periods_begin_at_midnight_in_kyiv_even_across_summer_time(world):
    starts = midnight(4, 2), midnight(3, 27), midnight(3, 4)
    for number, start in enumerate(starts, 1):
        await file_games(world.url, [start - 1, start], -number)
    world.clock.time = starts[0] + 60
    assert await figures(world.app.groups) == {
        "today": {"groups": 1, "players": 2, "games": 1},
        "7_days": {"groups": 2, "players": 2, "games": 3},
        "30_days": {"groups": 3, "players": 2, "games": 5},
        "all": {"groups": 3, "players": 2, "games": 6},
        "live_tables": 0,
        "duels": 0,
    }


@on_sqlite
async def test_a_private_chat_is_no_group_and_a_lobby_no_game(world, group, olya):
    await olya_wins(group, 50)
    await file_games(world.url, [world.clock.time])
    await world.sql("UPDATE groups SET chat_id = 1 WHERE chat_id = -1")
    await world.group("Сусіди").people[0].says("/gra")
    await world.wait(130)
    await olya.says("/gra")

    code, output = await run("stats", "--json", DATABASE_URL=world.url)
    assert code == 0 and json.loads(output)["all"] == {"groups": 1, "players": 4, "games": 2}
    code, output = await run("stats", DATABASE_URL=world.url)
    head, *rows = output.splitlines()
    assert head.split() == ["today", "7", "days", "30", "days", "all"]
    ends = [(row.split()[0], row.split()[-1]) for row in rows]
    assert ends == [
        ("Groups", "1"),
        ("Players", "4"),
        ("Games", "2"),
        ("Live", "1"),
        ("Duels:", "0"),
    ]
