"""Filling a database with a long past, straight through SQL."""

import time

from sqlalchemy import text

from core.career import Career, Record
from core.rating import Rating
from core.seats import Player, Seat, Terms
from core.standings import week_of
from core.table import Table
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.documents import CAREER, TABLE

TRANSFERS_PER_GAME = 5
_GAMES_A_WEEK = 100

# Group n has chat id -n and players 1 to 4, who stake 10 each and win in turn.
# Any other members only stand in the lists, on both sides of those four.
RANGES = """
WITH RECURSIVE
    g(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM g WHERE id < {groups}),
    counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n < {games}),
    game(n) AS (SELECT n FROM counted WHERE n > 0),
    p(id) AS (VALUES (1), (2), (3), (4)),
    member(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM member WHERE id < {wallets}),
    m(id, luck) AS (SELECT id, CASE WHEN id > 4 THEN id * 7919 % 2000 ELSE 1000 END FROM member)
"""
TRANSFERS = "INSERT INTO transfers (group_id, source, target, amount, reason, key, game, at)"
OPENING = (
    """INSERT INTO groups (chat_id, title, greeted, tables_opened, counted, leased_until)
       SELECT -id, 'Двір', true, {games}, {games}, 0 FROM g ORDER BY id""",
    """INSERT INTO accounts (group_id, code, player, name, balance)
       SELECT g.id, 'wallet:' || m.id, m.id, 'Гравець ' || m.id, 0 FROM g, m""",
    "INSERT INTO accounts (group_id, code, balance) SELECT id, 'mint', 0 FROM g",
    f"""{TRANSFERS} SELECT g.id, 'mint', 'wallet:' || m.id, 1 + luck, 'opening', 'opening:' || m.id,
        NULL, 1e9 FROM g, m""",
)
GAMES = (
    "INSERT INTO accounts (group_id, code, balance) SELECT id, 'pot:' || n, 0 FROM game, g",
    f"""{TRANSFERS} SELECT id, source, target, amount, reason, reason || n || source, n, 1e9 + n
        FROM (
            SELECT g.id, 'wallet:' || p.id AS source, 'pot:' || n AS target, 10 AS amount,
                'stake' AS reason, n FROM game, g, p
            UNION ALL
            SELECT g.id, 'pot:' || n, 'wallet:' || (n % 4 + 1), 40, 'payout', n FROM game, g
        ) AS moves ORDER BY n, id, amount""",
    """INSERT INTO outcomes (group_id, player, number, won, stake, payout)
       SELECT g.id, p.id, n, n % 4 + 1 = p.id, 10, CASE WHEN n % 4 + 1 = p.id THEN 40 ELSE 0 END
       FROM game, g, p ORDER BY n""",
)
_TABLES = """INSERT INTO past_tables (group_id, number, played, document, at)
    SELECT g.id, n, true, replace(:document, '"number":' || '0', '"number":' || n),
        1e9 + n FROM game, g"""
_STANDINGS = (
    """INSERT INTO careers (group_id, player, name, document, rating, rated_on)
       SELECT g.id, m.id, 'Гравець', '{career}', 500 + luck / 2, {today} FROM g, m""",
    f"""INSERT INTO weeks (group_id, week, player, points)
        SELECT g.id, {{week}} - 7 * n, m.id, (luck + 13 * n) % 2000 FROM g, m, counted
        WHERE n <= {{games}} / {_GAMES_A_WEEK}""",
    """INSERT INTO rivalries (group_id, player, rival, games, ahead, behind)
       SELECT g.id, p.id, m.id, luck, luck, 0 FROM g, p, m WHERE p.id != m.id""",
)


async def add_groups(
    url: str, groups: int, games: int, wallets: int = 4, *, tables: bool = False
) -> None:
    """With `tables`, the archive holds a copy of one finished table for each game."""
    assert games % 4 == 0, "so that everyone ends with what they began with"
    database = Database(url, patient=True)
    # The balances come out the same, and Postgres is spared two million updates.
    switch = "ALTER TABLE transfers {} TRIGGER move_chips" if database.postgres else "SELECT 1"
    today, career = kyiv_day(time.time()), Career(Record(games, games // 4), rating=Rating(games=5))
    sizes = {"groups": groups, "games": games, "wallets": wallets}
    facts = {"today": today.toordinal(), "week": week_of(today), "career": CAREER.dump(career)}
    opening, played = (
        [(RANGES + step).format(**sizes, **facts) for step in steps]
        for steps in ((*OPENING, *_STANDINGS), GAMES)
    )
    async with database.begin() as connection:
        for statement in (*opening, switch.format("DISABLE"), *played, switch.format("ENABLE")):
            await connection.exec_driver_sql(statement)
    if tables:
        seats = tuple(Seat(Player(n, f"Гравець {n}"), n) for n in range(1, 5))
        document = TABLE.dump(Table(0, Terms(10), "0" * 64, seats, 5).start().play_out())
        async with database.begin() as connection:
            await connection.execute(
                text((RANGES + _TABLES).format(**sizes)), {"document": document}
            )
    if database.postgres:  # as autovacuum would have done long ago
        async with database.connect() as connection:
            await connection.execute(text("VACUUM ANALYZE"))
    await database.close()
