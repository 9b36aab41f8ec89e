"""A move that is made on the row as this process remembers it."""

import asyncio

import pytest

from core.seats import Player
from gopnichky_bot.services import rounds
from gopnichky_bot.services.clerk import Clerk, Repeated
from gopnichky_bot.store.memory import NeedsTheLock
from tests.support.marks import on_postgres
from tests.support.witness import query


@pytest.fixture
async def lay(world, group, olya):
    await group.deal(3, "/gra стратегія")
    groups = world.app.groups
    tag = (await groups.peek(1)).live.table.tag

    async def from_memory(card, request):
        who = Player(olya.id, olya.name)
        await groups.from_memory(1, lambda tx: rounds.lay(tx, who, tag, 1, card), request)

    return from_memory


async def laid(world):
    return (await (await world.boot()).groups.peek(1)).live.table.laid


async def test_it_is_committed_once_with_its_request(world, lay):
    await lay(5, -1)
    await lay(9, -2)
    with pytest.raises(NeedsTheLock):
        await lay(5, -1)
    assert await laid(world) == (9, None, None)
    assert await world.sql("SELECT id FROM seen_updates WHERE id < 0 ORDER BY 1") == [(-2,), (-1,)]


async def test_it_never_writes_over_another_process_and_then_leaves_no_trace(
    world, group, ivan, lay
):
    await world.boot()
    await ivan.taps("7", group.board)
    before = await world.dump()
    with pytest.raises(NeedsTheLock):
        await lay(5, -1)
    assert await world.dump() == before and await laid(world) == (None, 7, None)


async def test_a_use_case_that_fails_spoils_nothing_that_is_remembered(world, lay):
    groups = world.app.groups
    await lay(5, -1)
    before = await groups.peek(1)

    async def spoil(tx):
        tx.live.switched_at[0] = tx.live.seated_at[0] = tx.live.bumped_at = 1
        tx.outbox.board.warned.append(0)
        tx.outbox.board.stage = 9
        await tx.archive.table(1)

    with pytest.raises(NeedsTheLock):
        await groups.from_memory(1, spoil)
    remembered, stored = await groups.peek(1), await (await world.boot()).groups.peek(1)
    assert remembered.parsed and remembered.row == before.row
    assert remembered.live == stored.live
    assert vars(remembered.outbox.board) == vars(stored.outbox.board)


@pytest.mark.parametrize("column", ["leased_until", "chat_id"])
async def test_unopened_mail_still_follows_the_lease_and_the_chat(world, lay, column):
    groups = world.app.groups
    await lay(5, -1)
    if column == "leased_until":
        await groups.claim_write(1, world.clock.time + 5, until=world.clock.time + 99)
    async with groups.by_id(1) as tx:
        setattr(tx.group, column, None if column == "chat_id" else 0)
    [(write_at,)] = await world.sql("SELECT write_at FROM groups")
    assert write_at is None if column == "chat_id" else write_at < world.clock.time + 5


async def test_the_computer_lays_nothing_for_a_round_that_another_process_has_ended(world, olya):
    me = olya.in_private()
    await me.says("/gra")
    me.member.tap("2")
    [pending] = world.telegram.pending.values()
    await world.handle(pending.update, stale := world.app)
    assert stale.groups.last_seen(1).group.think_at
    await world.boot()
    await world.wait(5)
    await me.taps("3")
    await world.wait(5)
    before = await world.dump()
    await stale.dealer.think(1)
    assert await world.dump() == before and stale.groups.last_seen(1).live.table.stage == 3


@on_postgres
async def test_one_moves_id_at_two_processes_is_a_repeat(world, lay):
    async def nothing(tx): ...

    async def blocked():
        return await query(world.url, "SELECT 1 FROM pg_locks WHERE NOT granted")

    async with world.app.database.begin() as other_process:
        await other_process.exec_driver_sql("INSERT INTO seen_updates VALUES (-1, 0)")
        move = asyncio.create_task(
            Clerk(world.app.groups, by_id=True).run(1, nothing, request_id=-1)
        )
        while not await blocked():
            assert not move.done()
    with pytest.raises(Repeated):
        await move
