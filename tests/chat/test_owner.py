"""What the bot tells its owner."""

import pytest

from gopnichky_bot.sandbox.errors import ApiError, too_many_requests
from gopnichky_bot.services.play import lobby
from gopnichky_bot.store.db.outages import DatabaseAway
from tests.support.marks import on_sqlite

pytestmark = pytest.mark.breaks_things

OWNER = 5


@pytest.fixture
async def inbox(world):
    await world.boot(owner_id=OWNER)
    return world.telegram.private({"id": OWNER, "first_name": "Власник"})


@pytest.fixture
def told(world, inbox):
    async def new_messages(after=0):
        world.clock.time += after
        known = len(inbox.from_bot)
        await world.app.owner.step(world.clock.time)
        return [message.text for message in inbox.from_bot[known:]]

    return new_messages


@pytest.fixture
def meet_a_bug(world, olya, monkeypatch):
    def fail(*_):
        raise ValueError(f"кіт {world.telegram.token}")

    async def meet():
        await olya.says("/gra")
        with monkeypatch.context() as patch:
            patch.setattr(lobby, "advance", fail)
            assert "Вибач" in await olya.says("/slovo кіт")

    return meet


async def test_a_bug_is_told_once_an_hour_even_across_a_restart(world, told, meet_a_bug):
    assert await told() == []
    await meet_a_bug()
    [alert] = await told()
    assert "помилка" in alert and "error=ValueError" in alert and "<lobby.py:" in alert
    assert not any(private in alert for private in ("кіт", "Оля", "opens-nothing"))

    await world.boot(owner_id=OWNER)
    await world.wait(3500)
    await meet_a_bug()
    assert await told() == await told(after=100) == []
    await meet_a_bug()
    assert len(await told()) == 1


@on_sqlite
async def test_a_damaged_group_has_an_hour_of_its_own(world, told, meet_a_bug):
    await meet_a_bug()
    await told()
    await world.sql("UPDATE groups SET live = '{}'")
    await world.wait(200)
    [alert] = await told()
    assert "gopnichky audit" in alert and "group=1" in alert


@on_sqlite
@pytest.mark.parametrize(("seconds", "lasted"), [(45, None), (305, "5 хв"), (3905, "1 год 5 хв")])
async def test_an_outage_is_told_if_it_was_long_and_once_it_is_over(world, told, seconds, lasted):
    await world.group().people[0].says("/help")
    world.telegram.cut_off = True
    for _ in range(0, seconds, 20):
        await world.app.dealer.meet_deadline(1)  # which first probes Telegram
        assert await told(after=20) == []
    world.telegram.cut_off = False
    assert {made.method for made in world.errors(502)} == {"getMyCommands"}
    alerts = await told(after=30)
    assert [f"щонайменше {lasted} і" in alert for alert in alerts] == [True] * bool(lasted)


@on_sqlite
async def test_the_databases_hiccups_do_not_add_up_but_its_outage_counts(world, told):
    for gap, alerts in (40, 0), (10, 1):
        for _ in range(10):
            world.app.database.on_outage()
            world.clock.time += gap
        assert len(await told(after=30)) == alerts


@on_sqlite
@pytest.mark.parametrize(
    ("answer", "wait"), [(too_many_requests(50), 50), (ApiError(502, "?"), 30)]
)
async def test_an_alert_that_was_not_sent_is_tried_again(world, told, meet_a_bug, answer, wait):
    await meet_a_bug()
    world.fail("sendMessage", answer)
    assert await told() == await told(after=wait - 1) == []
    assert len(await told(after=1)) == 1


@on_sqlite
async def test_an_owner_who_blocked_the_bot_is_tried_once(world, inbox, told, meet_a_bug, olya):
    inbox.bot_status = "kicked"
    await meet_a_bug()
    assert await told() == await told(after=60) == [] and len(world.errors(403)) == 1
    assert "950" in await olya.says("/balans")


@on_sqlite
async def test_with_no_owner_nothing_is_sent_or_kept(world, meet_a_bug):
    await meet_a_bug()
    before = len(world.telegram.calls), await world.sql("SELECT * FROM alerts")
    await world.app.owner.step(world.clock.time)
    assert (len(world.telegram.calls), await world.sql("SELECT * FROM alerts")) == before


@on_sqlite
async def test_a_deadline_that_nobody_met_shows_that_the_bot_was_down(world, told, group):
    await group.deal(2)
    world.clock.time += 650
    await world.boot(owner_id=OWNER)
    await world.app.owner.note_downtime()
    [alert] = await told(after=30)
    assert "щонайменше 10 хв і скінчився о 12:10 за Києвом" in alert


@on_sqlite
async def test_whatever_stops_a_commit_stops_the_clock_and_is_told_at_once(
    world, told, group, olya
):
    await group.deal(2)
    await world.sql(
        "CREATE TRIGGER odd BEFORE INSERT ON seen_updates BEGIN SELECT RAISE(ABORT, 'odd'); END"
    )
    with pytest.raises(DatabaseAway):
        await olya.taps("Покласти карту")
    alerts = []
    for _ in range(20):
        alerts.append(await told(after=5))
        with pytest.raises(DatabaseAway):
            await world.app.dealer.meet_deadline(1)
    assert [len(x) for x in alerts[:8]] == [0] * 7 + [1] and not any(alerts[8:])
    assert "odd" in alerts[7][0]

    await world.sql("DROP TRIGGER odd")
    world.clock.time += 1
    await world.wait(20)
    assert group.round == 1 and group.state_of("Оля") == "✅"
    [all_clear] = await told(after=10)
    assert "знову працюю" in all_clear
