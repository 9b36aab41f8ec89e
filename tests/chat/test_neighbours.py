"""One group's noise or trouble is no other's."""

import asyncio
import random

import pytest

from core.seats import Player
from gopnichky_bot.runtime.inbound.polling import Poller
from gopnichky_bot.runtime.inbound.rights import Rights
from gopnichky_bot.runtime.inbound.webhook import Webhook
from gopnichky_bot.runtime.jobs.clock_shift import ClockShift
from gopnichky_bot.services.queries import records
from gopnichky_bot.store.db.election import Election
from gopnichky_bot.store.db.outages import DatabaseAway
from tests.support.marks import on_postgres, on_sqlite


async def handled(world):
    return (await world.sql("SELECT count(*) FROM seen_updates"))[0][0]


@pytest.fixture
async def poller(world, monkeypatch):
    monkeypatch.setattr("gopnichky_bot.runtime.inbound.polling.POLL_SECONDS", 0)
    app = world.app
    made = Poller(app.bot, app.dispatcher, app.dealer, Election(app.database))
    await made.step(world.clock.time)
    yield made
    await made.stop()


async def poll_until(world, poller, condition):
    async with asyncio.timeout(20):
        while not condition():
            await poller.step(world.clock.time)


@on_postgres
async def test_polling_serves_other_chats_while_one_is_stuck_and_confirms_nothing_early(
    world, group, olya, ivan, poller
):
    other = world.group("Сусіди")
    await group.deal(2)
    await other.deal(2)
    async with world.app.groups.by_chat(group.chat.id):
        stuck = [olya.member.tap("Автогра"), olya.member.tap("Покласти карту")]
        for person in other.people[:2]:
            tap = person.member.tap("Покласти карту")
            await poll_until(world, poller, lambda tap=tap: tap.answer)
        assert len(world.telegram.pending) == 4 and stuck[0].answer is None
    await poll_until(world, poller, lambda: stuck[1].answer and not world.telegram.pending)
    assert stuck[1].answer.startswith("Ти знову в грі")


@on_sqlite
async def test_polling_looks_up_rights_side_by_side_and_still_commits_in_order(
    world, group, olya, poller, monkeypatch
):
    await olya.says("/gra")
    asked, all_asked = [], asyncio.Event()

    async def slowly(_, update):
        asked.append(update)
        await all_asked.wait()
        return True

    monkeypatch.setattr(Rights, "is_admin", slowly)
    taps = [group.admin.member.tap("Скасувати") for _ in range(70)]
    late = olya.member.send_data(group.data_of("Вийти"), group.lobby)
    await poll_until(world, poller, lambda: taps[-1].answer)
    assert len(asked) == 60 and late.answer is None
    all_asked.set()
    await poll_until(world, poller, lambda: late.answer and taps[0].answer)
    assert "Стіл скасовано" in taps[0].answer and "зіграно або скасовано" in late.answer


@on_sqlite
async def test_a_persons_excess_is_rejected_before_any_transaction(world, group, olya, ivan):
    await group.gather(2)
    before = await handled(world)
    answers = [await ivan.taps("Скасувати") for _ in range(200)]
    assert await handled(world) - before == 59 and "Не так швидко" in answers[-1]
    assert [made.method for made in world.telegram.calls].count("getChatMember") == 1
    assert "Роздаю" in await olya.taps("Почати")
    await world.wait(4)
    assert "Твоя карта" in await ivan.taps("Покласти карту")


@pytest.mark.parametrize(("writes", "admitted"), [(20, 150), (40, 300)])
@on_sqlite
async def test_a_raid_of_commands_is_cut_short_but_taps_are_not(
    world, group, olya, ivan, writes, admitted
):
    await olya.says("/gra")
    await world.boot(group_writes_per_minute=writes)
    for number in range(400):
        group.people[number % 8 + 2].member.say("/privacy")
    assert "Ти за столом" in await ivan.taps("Приєднатися")
    assert await handled(world) == 2 + admitted


@on_sqlite
async def test_an_update_that_keeps_being_put_off_is_not_taken_for_a_flood(world, group, olya):
    await olya.says("/gra")
    await world.sql("UPDATE groups SET house_rules = :newer", newer='{"format":30}')
    tap = olya.member.send_data(group.data_of("Вийти"), group.lobby)
    for _ in range(70):
        with pytest.raises(DatabaseAway):
            await world.deliver()
    await world.sql("UPDATE groups SET house_rules = NULL")
    await world.deliver()
    assert "виходиш" in tap.answer


@on_sqlite
async def test_one_chats_failed_update_restarts_its_own_turn_and_no_other(world, group):
    other, outages = world.group("Сусіди"), world.app.dealer.outages
    await group.deal(2)
    await other.deal(2)
    await world.wait(15)
    with pytest.raises(DatabaseAway), outages.receiving(group.chat.id):
        raise DatabaseAway
    await world.wait(12)
    assert (group.round, other.round) == (1, 2)


@on_sqlite
async def test_a_hiccup_restarts_no_turn(world, group):
    world.app.dealer.outages.note_trouble("line")  # nor does it count toward the next
    world.clock.time += 3600
    await group.deal(2)
    await world.wait(25)
    world.api.away = True
    await world.wait(1.5)
    world.api.away = False
    await world.wait(2)
    assert group.round == 2


@on_sqlite
async def test_one_failed_delivery_restarts_no_turn_but_a_run_of_them_does(world, group):
    app = world.app
    webhook = Webhook(app.bot, app.dispatcher, app.dealer, "http://127.0.0.1:1", "secret")
    world.telegram.on_update = lambda _: None
    await webhook.step(world.clock.time)
    await group.deal(2)

    async def deliveries_fail(checks):
        for _ in range(checks):
            world.telegram.deliver({"update_id": 1})
            error = {"last_error_date": int(world.clock.time), "last_error_message": "Timeout"}
            world.telegram.webhook |= error
            await webhook.step(world.clock.time)
            await world.wait(5)

    await deliveries_fail(1)
    await world.wait(22)
    assert group.round == 2
    await deliveries_fail(8)
    assert group.round == 2


@on_sqlite
async def test_a_deadline_waits_for_a_tap_that_arrived_in_time(world, group, olya, ivan):
    await group.deal(2, "/gra стратегія")
    await olya.taps("2")
    await world.wait(70)
    with world.app.dealer.outages.receiving(group.chat.id):
        world.clock.time += 10
        deadline = asyncio.create_task(world.app.dealer.meet_deadline(1))
        await asyncio.wait([deadline], timeout=0.1)
        assert "остаточний" in await ivan.taps("К")
    await deadline


@on_sqlite
async def test_a_pause_across_a_deadline_is_an_outage(world, group, olya):
    await group.deal(2)
    await world.wait(20)
    await world.app.dealer.outages.pulse(world.clock.time)
    world.clock.time += 12
    await world.wait(0)
    assert "Твоя карта" in await olya.taps("Покласти карту")
    assert group.round == 1


@pytest.mark.parametrize("seconds", [90, 3600])
async def test_a_clock_that_is_set_back_silences_nobody(world, group, olya, seconds):
    idle = world.group("Сусіди")
    await idle.deal(2)
    await group.deal(2)
    world.clock.time -= seconds
    for chat in (group.chat, idle.chat):  # Telegram's own clock has not moved
        for window in (*chat.windows, world.telegram.window):
            window.writes.clear()
    assert "💰" in await olya.says("/balans")
    await ClockShift(world.app.groups).step(world.clock.time)
    await world.wait(31)
    assert (group.round, idle.round) == (2, 2)


async def test_standings_read_by_the_page_agree_with_sorting_everyone(world, group):
    rng = random.Random(5)
    group.people = [group.person(f"Гравець {number}") for number in range(35)]
    for person in group.people:
        person.member.say("/balans")
    await world.wait(60)
    chips = {person.id: 1000 + rng.randrange(6) * 100 for person in group.people}
    for number, (player, held) in enumerate(chips.items()):
        if held > 1000:
            await world.sql(
                "INSERT INTO transfers (group_id, source, target, amount, reason, key, at) "
                f"VALUES (1, 'mint', 'wallet:{player}', {held - 1000}, 'bonus', '{number}', 0)"
            )
    await group.gather(7, "/gra 900")
    expected = [
        (player, held, 1 + sum(other > held for other in chips.values()))
        for player, held in sorted(chips.items(), key=lambda row: (-row[1], row[0]))
    ]
    async with world.app.groups.by_chat(group.chat.id) as tx:
        pages = [await records.top(tx, number) for number in (0, 1, 2, 99)]
        owns = [await records.balance(tx, Player(player, "")) for player, *_ in expected]
    assert [(page.number, page.more) for page in pages] == [(n, n < 3) for n in range(4)]
    for standings in ([s for page in pages for s in page.items], [own.standing for own in owns]):
        assert [(s.owner.id, s.chips, s.place) for s in standings] == expected
    assert {own.rivals for own in owns} == {34}
