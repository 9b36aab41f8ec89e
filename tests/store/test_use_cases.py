"""Use cases as the command line or a page runs them: with no update."""

import pytest

from core.refusals import NotSeated
from core.seats import Mode, Player
from gopnichky_bot.services import events, house_rules
from gopnichky_bot.services.chips import wallets
from gopnichky_bot.services.play import lobby, opening, rounds, tables
from gopnichky_bot.services.play.requested_terms import RequestedTerms
from gopnichky_bot.services.subscribers import bus
from gopnichky_bot.services.unit_of_work import DuplicateRequest, UnitOfWork
from gopnichky_bot.store.rows.ledger import wallet
from tests.support.marks import on_sqlite

OLYA, IVAN = Player(11, "Оля"), Player(12, "Іван")


@pytest.fixture
def run(world, group):
    return lambda use_case, **how: UnitOfWork(world.app.groups).run(group.chat.id, use_case, **how)


def open_table(tx, key="ab" * 32):
    return opening.ask(tx, OLYA, RequestedTerms(), opening.Origin(key, tx.new_key))


async def test_a_use_case_commits_once_and_a_refused_one_leaves_nothing(world, group, run):
    table = await run(open_table, request_id=7)
    with pytest.raises(DuplicateRequest):
        await run(open_table, request_id=7)

    async def join_and_overstep(tx):
        await lobby.join(tx, IVAN, table.tag, Mode.BLIND, 1)
        await lobby.leave(tx, Player(13, "Тарас"), table.tag)

    with pytest.raises(NotSeated):
        await run(join_and_overstep)
    await world.wait(1)
    assert await group.balances() == {"Оля": 950, "pot": 50} and group.lobby


async def test_a_transaction_reads_its_own_writes(run):
    async def many_changes(tx):
        house_rules.change_rule(tx, "stake", "10", admin=True)
        house_rules.change_rule(tx, "ace", "14", admin=True)
        first = await open_table(tx)
        await lobby.cancel(tx, OLYA, None, admin=False)
        assert await tx.archive.table(1) == first
        return first, await open_table(tx, "cd" * 32)

    async def rules(tx):
        return tx.house_rules.stake, tx.house_rules.ace, tx.group.tables_opened

    first, second = await run(many_changes)
    assert (first.number, second.number, second.terms.stake, second.terms.ace) == (1, 2, 10, 14)
    assert await run(rules) == (10, 14, 2)


@on_sqlite
async def test_a_query_writes_nothing(group, run):
    assert await run(lambda tx: wallets.free_chips(tx, OLYA)) == 1000
    assert await group.balances() == {"pot": 0}
    await run(lambda tx: wallets.open_wallet(tx, OLYA))
    assert await run(lambda tx: tx.ledger.balance(wallet(OLYA))) == 1000
    assert await group.balances() == {"Оля": 1000, "pot": 0}


async def test_subscribers_hear_a_game_in_order_and_can_undo_its_commit(group, run, monkeypatch):
    heard, broken = [], True

    async def listen(tx, event):
        heard.append(type(event))
        if isinstance(event, events.Finished) and broken:
            raise ZeroDivisionError

    monkeypatch.setattr(bus, "SUBSCRIBERS", [*bus.SUBSCRIBERS, listen])
    tag = (await run(open_table)).tag
    await run(lambda tx: lobby.join(tx, IVAN, tag, Mode.BLIND, 1))
    await run(lambda tx: lobby.start(tx, OLYA, tag))
    await run(lambda tx: rounds.lay(tx, OLYA, tag, 1, None))
    with pytest.raises(ZeroDivisionError):
        await run(tables.wind_up)
    names = "Opened Changed Dealt Changed Revealed Finished"
    assert [kind.__name__ for kind in heard] == names.split()
    assert (await group.balances())["pot"] == 100
    broken = False
    await run(tables.wind_up)
    assert (await group.balances())["pot"] == 0
