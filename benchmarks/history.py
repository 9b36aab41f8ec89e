"""Filling a database with a long past, straight through SQL."""

from sqlalchemy import text

from gopnichky_bot.store.database import Database

TRANSFERS_PER_GAME = 5

# Group n has chat id -n and players 1 to 4, who stake 10 each and win in turn.
RANGES = """
WITH RECURSIVE
    g(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM g WHERE id < {groups}),
    counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n < {games}),
    game(n) AS (SELECT n FROM counted WHERE n > 0),
    p(id) AS (VALUES (1), (2), (3), (4))
"""
TRANSFERS = "INSERT INTO transfers (group_id, source, target, amount, reason, key, game, at)"
OPENING = (
    """INSERT INTO groups (chat_id, title, greeted, tables_opened, leased_until)
       SELECT -id, 'Двір', true, {games}, 0 FROM g ORDER BY id""",
    """INSERT INTO accounts (group_id, code, player, name, balance)
       SELECT g.id, 'wallet:' || p.id, p.id, 'Гравець ' || p.id, 0 FROM g, p""",
    "INSERT INTO accounts (group_id, code, balance) SELECT id, 'mint', 0 FROM g",
    f"""{TRANSFERS} SELECT g.id, 'mint', 'wallet:' || p.id, 1000, 'opening', 'opening:' || p.id,
        NULL, 1e9 FROM g, p""",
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


async def add_groups(url: str, groups: int, games: int) -> None:
    assert games % 4 == 0, "so that everyone ends with what they began with"
    database = Database(url, patient=True)
    # The balances come out the same, and Postgres is spared two million updates.
    switch = "ALTER TABLE transfers {} TRIGGER move_chips" if database.postgres else "SELECT 1"
    opening, played = (
        [(RANGES + step).format(groups=groups, games=games) for step in steps]
        for steps in (OPENING, GAMES)
    )
    async with database.begin() as connection:
        for statement in (*opening, switch.format("DISABLE"), *played, switch.format("ENABLE")):
            await connection.execute(text(statement))
    if database.postgres:  # as autovacuum would have done long ago
        async with database.connect() as connection:
            await connection.execute(text("VACUUM ANALYZE"))
    await database.close()
