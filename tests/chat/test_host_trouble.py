"""Restarts, bugs, damaged rows and processes side by side."""

import asyncio
from pathlib import Path

import pytest

from gopnichky_bot.runtime.supervisor import Loop, Supervisor
from gopnichky_bot.services.play import lobby
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.driver import command
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.views import outbox_items
from tests.support.marks import on_postgres, on_sqlite
from tests.support.worked import GAMES, clear_by_the_guide, olya_wins


async def at_once(world):
    """Hand the pending updates to two processes at the same moment."""
    apps = [world.app, await world.boot()]
    await asyncio.gather(*(app.database.ping() for app in apps))
    updates = [pending.update for pending in world.telegram.pending.values()]
    await asyncio.gather(*(world.handle(u, apps[i % 2]) for i, u in enumerate(updates)))


async def test_ten_people_joining_at_once_fill_eight_seats(world, group):
    await group.admin.says("/gra")
    taps = [person.member.tap("Приєднатися") for person in group.people]
    await at_once(world)
    answers = sorted(tap.answer[:11] for tap in taps)
    assert answers == ["Стіл повний"] * 3 + ["Ти за столо"] * 7
    assert sorted((await group.balances()).values()) == [400] + [950] * 8


async def test_two_people_sending_gra_at_once_get_one_table(world, group, olya, ivan):
    olya.member.say("/gra")
    ivan.member.say("/gra")
    await at_once(world)
    await world.wait(10)
    assert sum(bool(message.keyboard) for message in group.chat.from_bot) == 1
    assert sorted((await group.balances()).values()) == [50, 950]


async def test_a_bonus_claimed_twice_at_once_is_paid_once(world, group, ivan):
    await olya_wins(group, 1000)
    ivan.member.say("/bonus")
    ivan.member.say("/bonus")
    await at_once(world)
    assert (await group.balances())["Іван"] == 300


async def test_two_processes_share_each_deadline_and_one_budget(world, group):
    world.keys = [GAMES[0]["key"]]
    await group.deal(2)
    schedulers = [*world.app.schedulers.values(), *(await world.boot()).schedulers.values()]
    for _ in range(100):
        world.clock.time += 1.1
        await asyncio.gather(*(scheduler.step(world.clock.time) for scheduler in schedulers))
        await asyncio.gather(*(scheduler.drain() for scheduler in schedulers))
    assert await group.balances() == {"Оля": 1050, "Іван": 950, "pot": 0}
    assert len(group.chat.from_bot) == 3
    assert world.errors(429) == world.errors(400) == []


async def test_after_a_restart_in_round_4_the_turn_starts_afresh(world, group):
    world.keys = [GAMES[0]["key"]]
    await group.deal(2)
    await group.play(3)
    world.clock.time += 3600
    await world.boot()
    await world.wait(14)
    assert group.round == 4
    await group.play()
    assert await group.balances() == {"Оля": 1050, "Іван": 950, "pot": 0}


@pytest.mark.breaks_things
async def test_a_bug_gets_an_apology_undoes_itself_and_blocks_nothing(
    world, group, olya, ivan, monkeypatch, caplog
):
    await olya.says("/gra")
    with monkeypatch.context() as patch:
        patch.setattr(
            lobby, "advance", lambda *_: Path("/no/such/file").stat()
        )  # reached after the stake has moved
        tap = ivan.member.tap("Приєднатися")
        assert "Вибач" in await olya.says("/slovo кіт")
    assert "Вибач" in tap.answer and "update set aside" in caplog.text
    await world.handle(tap.update)
    assert await group.balances() == {"Оля": 950, "pot": 50}
    assert "Ти за столом" in await ivan.taps("Приєднатися")


@pytest.mark.breaks_things
@pytest.mark.parametrize("column", ["live", "outbox"])
async def test_one_damaged_group_stops_no_other(world, group, olya, column, caplog):
    other = world.group("Сусіди")
    await group.deal(2)
    await world.sql(f"UPDATE groups SET {column} = '{{}}'")
    assert "Вибач" in await olya.taps("Покласти карту")
    await other.deal(2)
    await world.wait(120)
    assert other.result
    assert 1 <= caplog.text.count("job failed") <= 10  # of its deadline and of its board
    assert "Двір — 950 фішок" in await olya.in_private().says("/balans")

    await clear_by_the_guide(world)
    assert await group.balances() == {"Оля": 1000, "Іван": 1000, "pot": 0}
    await olya.says("/gra")
    await world.wait(10)  # the lease that the last failed write took
    assert "партія 2" in group.lobby.text
    assert await audit(world.url) == []


@pytest.mark.breaks_things
@on_sqlite
async def test_a_board_that_cannot_be_drawn_still_ends_and_pays(world, group, olya, monkeypatch):
    monkeypatch.setattr(outbox_items, "open_board", None)
    monkeypatch.setattr(outbox_items, "draw_result", lambda *_: 1 / 0)
    await group.deal(2)
    olya.member.say("/balans")
    await world.wait(15)
    assert "950" in group.chat.from_bot[-1].text
    await world.wait(610)
    assert group.result and (await group.balances())["pot"] == 0


@on_sqlite
async def test_an_unreadable_update_is_set_aside(world, caplog):
    assert world.app.dispatcher.route({"update_id": 1, "message": {"text": 5}}) is None
    assert "unreadable update" in caplog.text
    caplog.clear()


@on_postgres
async def test_a_held_lock_times_out_and_the_update_can_come_again(world, group, olya, monkeypatch):
    await olya.says("/balans")
    holder = world.app
    monkeypatch.setattr("gopnichky_bot.store.db.database.LOCK_SECONDS", 0.05)
    await world.boot()
    olya.member.say("/gra")
    async with holder.groups.by_chat(group.chat.id):
        with pytest.raises(DatabaseAway):
            await world.deliver()
    await world.wait(1)
    assert group.lobby


async def test_old_update_ids_and_sent_messages_are_forgotten(world, group, olya):
    await olya.says("/balans")
    await world.wait(24 * 3600)
    await olya.says("/help")
    await world.wait(2 * 3600)
    await world.app.groups.forget_old_updates(world.clock.time)
    assert await world.sql("SELECT count(*) FROM seen_updates") == [(1,)]
    async with world.app.groups.by_chat(group.chat.id) as tx:
        assert tx.outbox.messages == []


@on_sqlite
async def test_an_outage_of_the_database_starts_the_turn_afresh(world, group):
    await group.deal(2)
    await group.play(1)
    await world.wait(10)
    world.app.database.on_outage()
    await world.wait(14)
    assert group.round == 2
    await world.wait(2)
    assert group.round == 3


@on_sqlite
async def test_the_operator_sets_the_lobbys_and_the_turns_time(world, group):
    await world.boot(lobby_seconds=20, turn_seconds=5)
    await group.gather(2, "/gra стратегія")
    await world.wait(15.9)
    assert not group.board
    await world.wait(10)
    assert group.round == 1
    await world.wait(0.2)
    assert group.round == 2


@pytest.mark.breaks_things
@on_sqlite
async def test_a_loop_outlives_its_bug_and_health_shows_it(world):
    divisors = [0, 1]

    async def divide(now):
        return now / divisors.pop(0)

    loop = Loop("dividing", divide, pause=5)
    supervisor = Supervisor([loop], world.clock)
    assert (await supervisor.step(loop), supervisor.health()) == (1, {"dividing": "failing"})
    assert (await supervisor.step(loop), supervisor.health()) == (5, {"dividing": "ok"})
    world.clock.time += 66
    assert supervisor.health() == {"dividing": "stalled"}


async def test_an_oserror_of_our_own_is_a_bug_and_no_outage(world):
    with pytest.raises(TimeoutError):
        async with world.app.database.begin():
            raise TimeoutError


@on_postgres
@pytest.mark.parametrize("raw", [False, True], ids=["through SQLAlchemy", "on the driver"])
async def test_a_statement_that_hangs_is_an_outage(world, monkeypatch, raw):
    monkeypatch.setattr("gopnichky_bot.store.db.database.WAIT_SECONDS", 0.2)
    database, outages, hang = Database(world.url), [], "SELECT pg_sleep(5)"
    database.on_outage = lambda: outages.append(True)
    with pytest.raises(DatabaseAway, match="TimeoutError"):
        async with database.begin() as connection:
            await (command(connection, hang) if raw else connection.exec_driver_sql(hang))
    await database.close()
    assert outages == [True]


@on_sqlite
async def test_a_turn_starts_afresh_after_any_trouble_that_refused_taps(world, group):
    await group.deal(2)
    await group.play(rounds=1)
    await world.sql(
        "CREATE TRIGGER no BEFORE INSERT ON seen_updates BEGIN SELECT RAISE(ABORT, 'no'); END"
    )
    world.clock.time += 60
    with pytest.raises(DatabaseAway):
        await world.app.dealer.meet_deadline(1)
    await world.sql("DROP TRIGGER no")
    world.clock.time += 2
    await world.wait(10)
    assert group.round == 2
    await world.wait(10)
    assert group.round == 3


@on_sqlite
async def test_a_tap_refused_during_a_trial_write_outweighs_that_writes_success(world):
    health = world.app.dealer.health
    # This runs as soon as the trial write waits for the database.
    asyncio.get_running_loop().call_soon(health.note_refusal, DatabaseAway("the disk is full"))
    with pytest.raises(DatabaseAway, match="the disk is full"):
        await health.require()
    world.clock.time += 3
    await health.require()


@on_sqlite
@pytest.mark.parametrize(("calm", "failing_for"), [(5, 25), (60, 10)])
async def test_an_outage_is_timed_afresh_only_after_a_long_calm(world, calm, failing_for):
    health = world.app.dealer.health

    def refuse_taps_for(seconds):
        health.note_refusal(DatabaseAway("the disk is full"))
        world.clock.time += seconds
        health.note_refusal(DatabaseAway("the disk is full"))

    refuse_taps_for(10)
    assert health.failing_for == 10
    world.clock.time += calm
    await health.require()
    assert health.failing_for == 0
    refuse_taps_for(10)
    assert health.failing_for == failing_for
