from collections import Counter

import pytest

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.runtime.inbound.polling import Poller
from gopnichky_bot.runtime.inbound.webhook import Webhook
from gopnichky_bot.runtime.outbound.throttle import Throttle
from gopnichky_bot.runtime.priority_gate import ActiveGroups
from gopnichky_bot.sandbox.errors import ApiError, bad_request, too_many_requests
from gopnichky_bot.store.db.election import Election
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES
from tests.support.world import FakeClock

pytestmark = on_sqlite

SILENCING = [
    bad_request("chat not found"),
    bad_request("have no write access to the chat"),
    bad_request("not enough rights to send text messages to the chat"),
    bad_request("can't parse entities: unexpected end tag"),
    bad_request("message is too long"),
    bad_request("message text is empty"),
    ApiError(403, "Forbidden: bot was kicked from the group chat"),
    ApiError(403, "Forbidden: bot was blocked by the user"),
    ApiError(502, "Bad Gateway"),
]


@pytest.mark.parametrize("error", SILENCING, ids=lambda error: str(error)[-24:])
async def test_a_lobby_that_can_never_be_sent_is_refunded_once(world, group, olya, error):
    world.fail("send", error, times=1000)
    await olya.says("/gra")
    await world.wait(590)
    assert await group.balances() == {"Оля": 950, "pot": 50}
    await world.wait(3000)
    assert await group.balances() == {"Оля": 1000, "pot": 0}
    assert len(world.errors(error.code)) < 60


@pytest.mark.parametrize("status", ["restricted", "kicked"])
async def test_silencing_the_bot_does_not_save_a_loser(world, group, status):
    world.keys = [GAMES[0]["key"]]
    await group.deal(2)
    await group.play(5)
    group.chat.set_bot_status(status)
    await world.wait(595)
    assert await group.balances() == {"Оля": 950, "Іван": 950, "pot": 100}
    await world.wait(10)
    assert await group.balances() == {"Оля": 1050, "Іван": 950, "pot": 0}
    group.chat.set_bot_status("member")
    await world.wait(10)
    assert "Перемагає Оля" in group.result.text


async def test_a_lobby_in_a_group_that_removed_the_bot_is_refunded_not_dealt(world, group):
    await group.gather(2)
    group.chat.set_bot_status("kicked")
    await world.wait(601)
    assert await group.balances() == {"Оля": 1000, "Іван": 1000, "pot": 0}


async def test_a_429_is_honoured_and_costs_nobody_a_turn(world, group, olya, ivan):
    other = world.group("Сусіди")
    await group.deal(2)
    await olya.taps("Покласти карту")
    await ivan.taps("Покласти карту")
    world.fail("editMessageText", too_many_requests(40))
    began = world.clock.time
    assert "партія 1" in await other.people[0].says("/gra")
    await world.wait(37)
    ours = [c.at - began for c in world.telegram.calls if str(group.chat.id) in str(c.params)]
    assert [round(at) for at in ours if at >= 0] == [0, 40]
    await world.wait(13)
    assert group.round == 2 and "*" not in group.board.text


async def test_an_outage_of_telegram_starts_the_turn_afresh(world, group, olya):
    await group.deal(2)
    await group.play(1)
    await olya.taps("Покласти карту")
    world.api.away = True
    await world.wait(100)
    world.api.away = False
    await world.wait(16)
    assert group.round == 2 and group.state_of("Оля") == "✅"


async def test_a_turn_does_not_run_out_while_telegram_is_silent(world, group):
    await group.deal(2)
    world.api.away = True
    await world.wait(100)
    world.api.away = False
    await world.wait(15)
    assert group.round == 1


async def test_a_turn_waits_for_taps_that_telegram_is_still_retrying(world, group, olya):
    app = world.app
    webhook = Webhook(app.bot, app.dispatcher, app.dealer, "http://127.0.0.1:1", "secret")
    await group.deal(2)
    world.telegram.on_update = lambda _: None
    await webhook.step(world.clock.time)
    stuck = world.telegram.pending.pop(olya.member.tap("Покласти карту").update["update_id"])
    world.telegram.webhook |= {"secret_token": "lost", "last_error_date": int(world.clock.time)}
    world.telegram.webhook["last_error_message"] = "Wrong response from the webhook: 403 Forbidden"
    for _ in range(12):
        world.telegram.deliver(stuck.update)
        await webhook.step(world.clock.time)
        world.telegram.pending.clear()
        await world.wait(5)
    assert group.round == 1 and world.telegram.webhook["secret_token"] == "secret"
    await webhook.step(world.clock.time)
    await world.wait(26)
    assert group.round == 2


async def test_polling_stops_when_a_webhook_appears(world):
    app = world.app
    poller = Poller(app.bot, app.dispatcher, app.dealer, Election(app.database))
    world.telegram.webhook = {"url": "http://127.0.0.1:1"}
    with pytest.raises(CannotRun, match="--drop-webhook"):
        await poller.step(world.clock.time)


@pytest.mark.parametrize("how", ["deleted", "uneditable"])
async def test_a_lost_board_is_posted_again(world, group, olya, how):
    await group.deal(2)
    board = group.board
    if how == "deleted":
        del group.chat.messages[board.id]
    else:
        world.fail("editMessageText", bad_request("message can't be edited"))
    await olya.taps("Покласти карту", board)
    await world.wait(8)
    assert group.board.id > board.id and group.round == 1


async def test_an_edit_that_changes_nothing_counts_as_shown(world, group, olya, ivan):
    await group.deal(2)
    world.fail("editMessageText", bad_request("message is not modified: the same"))
    await olya.taps("Покласти карту")
    await ivan.taps("Покласти карту")
    await world.wait(16)
    assert group.round == 3


async def test_where_pictures_are_forbidden_the_text_is_sent(group):
    group.chat.photos_allowed = False
    await group.deal(2)
    await group.play()
    assert group.result.photo is None and "Партія 1" in group.result.text


async def test_a_picture_that_keeps_failing_gives_way_to_text_and_stops_no_clock(
    world, group, olya
):
    await group.deal(2)
    world.fail("sendPhoto", ApiError(502, "Bad Gateway"), times=100)
    await olya.says("/stat")
    await world.wait(23)
    assert any("статистика" in it.text for it in group.chat.from_bot) and group.round == 2


async def test_a_result_survives_an_unknown_error(world, group):
    await group.deal(2)
    world.fail("send", bad_request("SOMETHING_NEW"), times=3)
    await group.play()
    await world.wait(20)
    assert group.result


async def test_a_reply_outlives_its_deleted_command(world, group, olya):
    del group.chat.messages[olya.member.say("/balans").id]
    world.fail("sendMessage", bad_request("message to be replied not found"))
    await world.wait(4)
    assert "Оля" in group.chat.from_bot[-1].text


async def test_an_old_board_that_cannot_be_deleted_is_left_alone(world, group, taras):
    await group.deal(2)
    world.fail("deleteMessage", bad_request("message can't be deleted"))
    await taras.says("/gra")
    await world.wait(6)
    assert [c.method for c in world.telegram.calls].count("deleteMessage") == 1


async def test_a_tap_too_late_to_answer_still_counts(world, group, olya):
    await group.deal(2)
    tap = olya.member.tap("Покласти карту")
    world.clock.time += 11
    await world.wait(2)
    assert tap.answer is None and group.state_of("Оля") == "✅"


async def test_all_groups_together_stay_within_the_bots_own_limit(world):
    await world.boot(bot_writes_per_second=1)
    world.telegram.window.most = 1
    groups = [world.group() for _ in range(5)]
    for group in groups:
        group.people[0].member.say("/help")
    await world.wait(5)
    assert all(group.chat.from_bot for group in groups)
    assert world.errors(429) == []


@pytest.mark.parametrize("per_second", [30, 100])
async def test_the_throttle_lets_just_its_limit_through_in_a_second(per_second, database_server):
    clock, seconds = FakeClock(), Counter()
    throttle = Throttle(per_second, clock, ActiveGroups(clock))
    for attempt in range(6 * per_second):
        async with throttle.slot(1) as slot:
            slot.used = attempt % 2 == 0
            seconds[int(clock.time)] += slot.used
    assert list(seconds.values())[:3] == [per_second] * 3
