"""Telegram when it is slow, silent, or speaks through somebody else."""

import asyncio
import itertools
from collections import Counter

import pytest
from telegram.error import TimedOut

from gopnichky_bot.runtime.jobs.dealer import Dealer
from gopnichky_bot.runtime.outbound import sender, transport, writes
from gopnichky_bot.runtime.outbound.profile import Profile
from gopnichky_bot.runtime.outbound.throttle import Throttle
from gopnichky_bot.runtime.priority_gate import ActiveGroups, PriorityGate
from gopnichky_bot.sandbox.errors import ApiError, too_many_requests
from tests.support.marks import on_sqlite
from tests.support.process import until
from tests.support.worked import olya_wins
from tests.support.world import FakeClock, plain

pytestmark = on_sqlite


def calls(world, since=0):
    return Counter(made.method for made in world.telegram.calls if made.at >= since)


@pytest.fixture
def answers_lost(monkeypatch):
    """Every send is carried out, and none is heard of again."""
    send = writes.send

    async def unanswered(*arguments, **options):
        await send(*arguments, **options)
        raise TimedOut

    monkeypatch.setattr(writes, "send", unanswered)


async def test_a_slow_send_is_waited_for_and_its_lease_kept(world, group, olya, monkeypatch):
    monkeypatch.setattr(sender, "RENEW_SECONDS", 0.01)
    first, second = world.app, await world.boot()
    world.api.slow_sends, began = 3600, world.clock.time
    olya.member.say("/gra")
    await world.deliver()
    await first.schedulers["courier"].step(began)
    for seconds in (8, 16, 24):
        world.clock.time = began + seconds
        async with asyncio.timeout(10):
            while (await world.sql("SELECT write_at FROM groups"))[0][0] < world.clock.time + 9:
                pass
        await second.schedulers["courier"].step(world.clock.time)
    await until(lambda: group.chat.from_bot, 10)
    assert len(group.chat.from_bot) == 1 and transport.WRITE_TIMEOUT > 24
    world.api.hurry()
    await first.schedulers["courier"].drain()
    await world.wait(60)
    assert len(group.chat.from_bot) == 1


@pytest.mark.parametrize("fault", ["held_sends", "slow_sends"])
async def test_a_send_that_times_out_is_repeated_once_and_later(
    world, group, olya, monkeypatch, fault
):
    monkeypatch.setattr(transport, "WRITE_TIMEOUT", 0.2)
    setattr(world.api, fault, 3600)
    began = world.clock.time
    await olya.says("/balans")
    await world.wait(250)
    group.chat.windows.clear()  # held ones now arrive together
    world.api.hurry()
    await until(lambda: len(group.chat.from_bot) > 1, 10)
    assert calls(world)["sendMessage"] == 2
    assert group.chat.from_bot[1].date - began >= 20


async def test_a_game_is_played_on_boards_whose_sends_were_never_answered(
    world, group, olya, ivan, answers_lost
):
    await group.deal(2)
    await group.play()
    await world.wait(600)
    lobby, board, *results = group.chat.from_bot
    assert "Карти роздано" in lobby.text and "Зіграно 13" in board.text
    assert [bool(result.photo) for result in results] == [True, False, False, False]  # so far


async def test_an_unconfirmed_lobby_is_sent_twice_and_then_only_when_asked_for(
    world, group, olya, ivan, answers_lost
):
    await olya.says("/gra")
    await world.wait(150)
    assert len(group.chat.from_bot) == 2
    ivan.member.say("/gra")
    await world.wait(100)
    assert sum(bool(message.keyboard) for message in group.chat.from_bot) == 3


async def test_the_one_repeat_is_not_spent_on_a_dead_connection(world, group, olya, ivan):
    await olya_wins(group, 100)
    world.api.error_page = 504
    await olya.says("/perekaz 5", reply_to=ivan.member.say("дай"))
    await world.wait(1000)
    world.api.error_page = None
    await world.wait(1000)
    assert sum("отримує 5" in message.text for message in group.chat.from_bot) == 1


@pytest.mark.parametrize("status", [200, 401, 403, 404, 502])
async def test_a_proxys_error_page_is_only_an_outage(world, group, olya, status):
    world.api.error_page = status
    await olya.says("/gra")
    await world.wait(60)
    world.api.error_page = None
    await world.wait(16)
    assert group.lobby and len(group.chat.from_bot) == 1


async def test_the_menu_is_written_only_when_it_differs_and_a_429_is_no_fault(world):
    world.fail("setMyCommands", too_many_requests(490))
    profile, now = Profile(world.app.bot, None), world.clock.time
    for moment in (now, now + 489):
        await profile.step(moment)
    assert calls(world)["setMyCommands"] == 1
    await profile.step(now + 490)
    world.telegram.profile["default"].pop()
    world.telegram.calls.clear()
    await Profile(world.app.bot, None).step(now)
    assert [method for method in calls(world).elements() if method[0] == "s"] == ["setMyCommands"]


async def test_admins_are_known_where_members_are_hidden(group, olya):
    group.chat.members_hidden = True
    assert "Типова ставка" in await group.admin.says("/nalashtuvannya")
    assert "тільки адміни" in await olya.taps("Ставки")


async def test_a_raw_write_forbidden_counts_as_being_muted(world, group, olya):
    await olya.says("/gra 0")
    lobby, group.chat.write_forbidden = group.lobby, True
    await olya.taps("Скасувати")
    await world.wait(60)
    group.chat.write_forbidden = False
    await world.wait(60)
    assert "Стіл скасовано" in lobby.text and not lobby.keyboard


@pytest.mark.parametrize("told", [True, False])
async def test_a_kicked_bot_waits_until_it_is_let_back_in(world, group, olya, told):
    await group.deal(2)
    group.chat.set_bot_status("kicked")
    kicked = world.clock.time
    await world.wait(86400)
    assert len(world.errors(403)) == 2 and calls(world, kicked + 700) == {}
    group.chat.set_bot_status("member")
    if not told:
        world.telegram.pending.clear()
        olya.member.say("/balans")
    await world.wait(15)
    assert group.result.photo


async def test_a_channels_direct_messages_are_ignored(world, group, olya):
    group.chat.direct_messages = True
    await olya.says("/gra")
    assert await group.state() == [[], []] and "sendMessage" not in calls(world)


async def test_no_turn_runs_out_while_the_bot_api_server_has_lost_telegram(world, group):
    await group.deal(2)
    world.telegram.cut_off = True
    await world.wait(100)
    world.telegram.cut_off = False
    await world.wait(10)
    assert group.round == 1


async def test_deadlines_that_fall_together_share_one_probe(world):
    for _ in range(25):
        world.group().people[0].member.say("/gra")
    await world.wait(0)
    world.telegram.calls.clear()
    await world.wait(121)
    assert calls(world) == {"getMyCommands": 1, "editMessageText": 25}


async def test_a_group_where_people_wait_goes_before_a_heap_of_dead_ones(database_server):
    clock, passed = FakeClock(), []
    active_groups = ActiveGroups(clock)
    gate = PriorityGate(1, active_groups)

    async def go(group_id):
        await gate.enter(group_id)
        passed.append(group_id)

    active_groups.note(3)
    clock.time += 301
    waiting = [asyncio.create_task(go(group_id)) for group_id in range(6)]
    await waiting[0]
    active_groups.note(5)
    waiting[1].cancel()
    for _ in range(4):
        gate.leave()
    await asyncio.wait(waiting)
    assert passed == [0, 5, 2, 3, 4]


async def test_the_time_that_a_call_takes_costs_no_writes(database_server):
    clock, starts = FakeClock(), []
    throttle = Throttle(1, clock, ActiveGroups(clock))
    for _ in range(30):
        async with throttle.slot(1) as slot:
            slot.used, slot.used_at = True, clock.steady()
            starts.append(clock.time)
            clock.time += 0.3
    assert 29 < starts[-1] - starts[0] < 30


@pytest.mark.parametrize("status", [500, 504])
async def test_a_send_that_telegram_gave_up_on_may_have_arrived(world, group, olya, status):
    world.fail("sendMessage", ApiError(status, "Gave up"), times=100)
    await olya.says("/balans")
    await world.wait(250)
    assert calls(world)["sendMessage"] == 2


async def test_a_connection_that_was_dead_for_most_of_a_turn_costs_nobody_that_turn(world, group):
    active_groups = ActiveGroups(world.clock)
    dealer = Dealer(world.app.bot, world.app.groups, None, active_groups)
    await group.deal(2)
    await dealer.probe_telegram(world.clock.time)
    assert "getMyCommands" not in calls(world)
    active_groups.note(1)
    world.telegram.cut_off = True
    for _ in range(5):
        await dealer.probe_telegram(world.clock.time)
        world.clock.time += 5.3
    world.telegram.cut_off = False
    await dealer.meet_deadline(1)
    assert (await world.sql("SELECT deadline FROM groups"))[0][0] > world.clock.time + 20
    assert '"rounds":[]' in (await world.sql("SELECT live FROM groups"))[0][0]


@pytest.mark.parametrize(("failures", "sends", "receipts"), [(2, 3, 1), (100, 5, 0)])
async def test_a_receipt_is_tried_again_a_few_times_and_the_chips_move_once(
    world, group, olya, ivan, failures, sends, receipts
):
    await olya_wins(group, 100)
    world.telegram.calls.clear()
    world.fail("sendMessage", ApiError(500, "Internal Server Error"), times=failures)
    await olya.says("/perekaz 30", reply_to=ivan.member.say("дай"))
    await world.wait(24 * 3600)
    tries = [made.at for made in world.telegram.calls if made.method == "sendMessage"]
    assert len(tries) == sends and all(b - a >= 20 for a, b in itertools.pairwise(tries))
    assert sum("Іван отримує 30" in plain(m.text) for m in group.chat.from_bot) == receipts
    assert await group.balances() == {"Оля": 1070, "Іван": 930, "pot": 0}


async def test_a_staked_result_outlasts_a_run_of_errors(world, group):
    await group.deal(2)
    await group.play(12)
    world.fail("send", ApiError(500, "Internal Server Error"), times=3)
    await group.play()
    await world.wait(600)
    assert group.result


async def test_a_chat_that_is_gone_is_left_alone_until_it_is_heard_from(world, group, olya):
    await group.deal(2)
    group.chat.bot_status = "left"  # with no word of it, and "chat not found" to every write
    await world.wait(2 * 24 * 3600)
    assert await world.sql("SELECT write_at FROM groups") == [(None,)]
    group.chat.bot_status = "member"
    await olya.says("/balans")
    await world.wait(20)
    assert group.result
