"""A release kept no standings, and its games count all the same."""

import sqlite3
from contextlib import closing

import asyncpg
import pytest

from tests.support.release import PINS


@pytest.fixture
async def empty_url(empty_url):
    if empty_url.startswith("sqlite"):
        with closing(sqlite3.connect(empty_url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((PINS / "sqlite.sql").read_text(encoding="utf-8"))
    else:
        connection = await asyncpg.connect(empty_url)
        await connection.execute((PINS / "postgres.sql").read_text(encoding="utf-8"))
        await connection.close()
    return empty_url


async def test_released_games_are_counted_after_the_start_and_once(world):
    table = "SELECT group_id, player, points FROM weeks"
    # Two games, each between two people, so a win is a point.
    wins = sorted(await world.sql("SELECT group_id, player, won FROM outcomes"))
    assert len(wins) == 4 and await world.sql(table) == []
    for _ in range(2):
        await world.app.bookkeeper.step(world.clock.time)
        assert sorted(await world.sql(table)) == wins
        world.clock.time += 3600
