"""The rules that the schema itself enforces, whatever code talks to it."""

import json

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.rows.ledger import Ledger, Reason
from tests.support.marks import on_postgres, on_sqlite
from tests.support.process import run
from tests.support.worked import olya_wins

TRANSFER = (
    "INSERT INTO transfers (group_id, source, target, amount, reason, key, at) "
    "VALUES (1, {}, 'gift', {!r}, 0)"
)


async def test_the_schema_refuses_whatever_would_lose_or_forge_a_chip(world, group, olya, ivan):
    await olya_wins(group, 50)
    await world.group("Сусіди").person("Чужий", 77).says("/balans")
    hers, his = f"'wallet:{olya.id}'", f"'wallet:{ivan.id}'"
    forbidden = [
        TRANSFER.format(f"{hers}, {his}, 1051", "overdraft"),
        TRANSFER.format(f"'pot:1', {his}, 1", "paid twice"),
        TRANSFER.format(f"{hers}, {his}, 0", "nothing"),
        TRANSFER.format(f"{hers}, {his}, -1", "backwards"),
        TRANSFER.format(f"{hers}, {hers}, 1", "circular"),
        TRANSFER.format(f"{hers}, 'wallet:77', 1", "across groups"),
        TRANSFER.format(f"{hers}, {his}, 1", f"opening:{olya.id}"),
        "UPDATE transfers SET amount = 1",
        "DELETE FROM transfers",
        "UPDATE past_tables SET document = ''",
        "DELETE FROM outcomes",
        "DELETE FROM accounts",
        "UPDATE accounts SET balance = -1",
        "UPDATE groups SET live = '{}'",
    ]
    if world.app.database.postgres:
        forbidden.append("TRUNCATE transfers")
    else:
        forbidden.append("REPLACE INTO transfers SELECT * FROM transfers WHERE id = 1")
        forbidden.append(TRANSFER.format(f"{hers}, {his}, 0.5", "half a chip"))
    for statement in forbidden:
        with pytest.raises(IntegrityError):
            await world.sql(statement)

    await world.sql(TRANSFER.format(f"{hers}, {his}, 1050", "everything"))
    assert await group.balances() == {"Оля": 0, "Іван": 2000, "pot": 0}


@pytest.mark.breaks_things
async def test_the_audit_names_what_was_edited_by_hand(world, group, olya, ivan):
    await olya_wins(group, 50)
    await olya.says("/gra 10")
    assert await audit(world.url) == []

    await world.sql("UPDATE accounts SET balance = balance + 1 WHERE name = 'Іван'")
    await world.sql(TRANSFER.format(f"'pot:2', 'wallet:{olya.id}', 3", "theft"))
    await world.sql(
        "INSERT INTO transfers (group_id, source, target, amount, reason, key, game, at) "
        f"VALUES (1, 'mint', 'wallet:{olya.id}', 5, 'payout', 'again', 1, 0)"
    )
    await world.sql(
        "INSERT INTO past_tables SELECT group_id, 9, played, "
        """replace(document, '"word":""', '"word":"кіт"'), at, 9 FROM past_tables"""
    )
    assert sorted(await audit(world.url)) == [
        "group 1: game 1 was not paid as it was played",
        "group 1: game 9 does not follow from its key",
        "group 1: pot:2 holds 7, but should hold 10",
        f"group 1: wallet:{ivan.id} holds 951, but its history adds up to 950",
    ]


@pytest.mark.breaks_things
@on_sqlite
async def test_the_audit_refuses_thirteen_kings_even_with_asserts_off(world, group):
    await group.deal(2, "/gra 0 стратегія")
    await world.wait(200)
    forged = json.loads((await world.sql("SELECT document FROM past_tables"))[0].document)
    for played, card in zip(forged["data"]["game"]["rounds"], [*range(1, 13), 1], strict=True):
        played["cards"] = [13, card]
    await world.sql(
        "INSERT INTO past_tables VALUES (1, 2, 1, :forged, 0, 2)",
        forged=json.dumps(forged),
    )
    found = await run("audit", DATABASE_URL=world.url, PYTHONOPTIMIZE=1)
    assert found == (1, "group 1: game 2 does not follow from its key\n")


@on_postgres
async def test_a_reset_updates_each_account_once(world, group):
    for person in group.people:
        await person.says("/balans")
    updates = text("SELECT n_tup_upd FROM pg_stat_xact_user_tables WHERE relname = 'accounts'")
    async with world.app.database.begin() as connection:
        ledger = Ledger(connection, 1, 0)
        for change, found in enumerate(await ledger.wallets(), -3):
            await ledger.mint(found.owner, change, Reason.ADJUSTMENT, key=str(change))
        before = await connection.scalar(updates)
        assert await ledger.reset_wallets() and not await ledger.reset_wallets()
        assert await connection.scalar(updates) - before == len(group.people)  # less one, and mint
        assert {found.balance for found in await ledger.wallets()} == {1000}
