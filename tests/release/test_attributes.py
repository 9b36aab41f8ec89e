"""Released attributes and arguments still do what they did, and not just exist."""

from dataclasses import replace

import pytest

from core.ending import Ending
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.outbox.queue import Outbox
from gopnichky_bot.store.documents import OUTBOX, HouseRules, Live
from gopnichky_bot.store.ledger import wallet
from tests.support.marks import on_sqlite


@pytest.fixture
def locked(world, group):
    return lambda: world.app.groups.by_id(1)


async def test_a_transaction_saves_what_is_set_on_it(world, olya, locked):
    await olya.says("/gra")
    async with locked() as tx:
        tx.amendments["title"] = "Інша"
        tx.chat_id, tx.deadline, tx.think_at, tx.leased_until = -5, 11.0, 12.0, 13.0
        tx.write_at = 14.0
        assert (tx.chat_id, tx.live.deadline, tx.write_at) == (-5, 11, 14)
    saved = await world.sql("SELECT title, chat_id, deadline, think_at, leased_until FROM groups")
    assert saved == [("Інша", -5, 11, 12, 13)]
    assert (await world.app.groups.peek(1)).leased_until == 13


@on_sqlite
async def test_a_balance_notes_the_name_of_the_owner_that_it_is_given(group, olya, locked):
    await olya.says("/balans")
    async with locked() as tx:
        assert await tx.ledger.balance(wallet(olya), Player(olya.id, "Ольга")) == 1000
    assert await group.balances() == {"Ольга": 1000, "pot": 0}


@on_sqlite
async def test_the_outbox_and_the_live_table_pass_on_what_has_left_them(world, olya, locked):
    await olya.says("/gra")
    async with locked() as tx:
        assert tx.live.seen and tx.outbox.offers.once("a", tx.now, 60)
        tx.outbox.leader, tx.live.pages[1] = 7, 5.0
        tx.live.extensions += 1
    async with locked() as tx:
        assert not tx.notes.offers.once("a", tx.now, 60) and tx.notes.leader == 7
        assert (tx.live.clock.pages, tx.live.clock.extensions) == ({1: 5}, 1)
    outbox = (await world.app.groups.peek(1)).outbox  # which outlives its group
    assert outbox.leader == 7


def test_released_arguments_make_the_same_values():
    table = Table(1, Terms(0), "key", resigned=True)
    assert table.ending is Ending.RESIGNED and not replace(table, resigned=False).resigned
    live = Live(table, HouseRules(), 1, 2, {}, (), (), 2, seen=True, deadline=9)
    assert (live.bumped_at, live.clock.extensions, live.clock.seen, live.deadline) == (
        2,
        2,
        True,
        9,
    )
    assert Outbox(leader=3).leader == 3 and Outbox().leader is None
    assert OUTBOX.load('{"format":2,"data":{"leader":4}}').leader == 4
