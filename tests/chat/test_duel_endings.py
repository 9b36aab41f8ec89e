"""Every way that an unhurried duel can end, or be upset."""

import json

import pytest

from gopnichky_bot.admin import people, stats, switches
from gopnichky_bot.admin.restored import after_a_restore
from gopnichky_bot.store.audit.checks import audit
from tests.support.duels import DAY, HOUR, begun, call_off, duel_message, lay, play, resign
from tests.support.erasing import exported
from tests.support.marks import on_sqlite

WON = {"Оля": 1050, "Іван": 950, "pot": 0}
REFUNDED = {"Оля": 1000, "Іван": 1000, "pot": 0}


@pytest.fixture
async def on(olya, ivan):
    """A duel that is on, and that Іван leads."""
    players = await begun(olya, ivan)
    await play(*players, (2, 3))
    return players


async def test_resigning_is_confirmed_and_gives_the_rival_the_pot(world, group, ivan, on):
    mine, his = on
    await his.taps("Здатися")
    await world.wait(HOUR)
    await his.taps("Граю далі")
    await world.wait(4)
    assert not his.group.chat.showing("Так, здаюся")
    sure = duel_message(his).button("Здатися")["callback_data"].replace("ask", "resign")
    assert "завершено" in await resign(his) and "вже скінчилася" in (await his.sends(sure)).replace(
        "уже", "вже"
    )
    assert await group.balances() == WON and "Іван здається в раунді 2" in group.result.text
    assert group.result.text.index("Оля —") < group.result.text.index("Іван —")
    assert "Твоя перемога" in duel_message(mine).text and duel_message(mine).silent
    assert "рахунок 0:1" in await ivan.says("/stat")


@on_sqlite
@pytest.mark.parametrize("how", ["host", "guest", "time"])
async def test_before_both_have_laid_it_is_called_off_and_nothing_counts(
    world, group, olya, ivan, how
):
    mine, his = await begun(olya, ivan)
    await lay(his, 5)
    if how == "time":
        await world.wait(2 * DAY - 60)
        assert group.chat.showing("Зробити хід")
        await world.wait(70)
    else:
        await call_off(mine if how == "host" else his)
    [notice] = group.chat.from_bot
    assert "скасовано" in notice.text and not notice.keyboard
    assert await group.balances() == REFUNDED and "Ще жодної партії" in await ivan.says("/stat")
    assert all("скасовано" in duel_message(who).text for who in (mine, his))


@on_sqlite
async def test_agreeing_to_call_off_is_never_taken_for_resigning(world, olya, ivan):
    mine, his = await begun(olya, ivan)
    await lay(mine, 5)
    await mine.taps("Скасувати дуель")
    await lay(his, 6)
    assert "уже почалася" in await mine.taps("Так, скасувати")


@on_sqlite
async def test_after_48_hours_the_win_can_be_taken_unless_a_card_comes_first(world, group, on):
    mine, his = on
    await lay(mine, 7, 2 * DAY - 60)
    assert not duel_message(mine).button("Забрати перемогу")
    await world.wait(70)
    claim = duel_message(mine).button("Забрати перемогу")["callback_data"]
    assert "лише коли" in await his.sends(claim)
    await lay(his, 8)
    assert "лише коли" in await mine.sends(claim)
    await lay(mine, 8, 2 * DAY + 10)
    assert "Перемога твоя" in await mine.taps("Забрати перемогу")
    await world.wait(8)
    assert await group.balances() == WON and "Іван не встигає" in group.result.text


@on_sqlite
@pytest.mark.parametrize("laid", [True, False])
async def test_seven_days_with_no_card_end_it(world, group, on, laid):
    if laid:
        await lay(on[0], 7)
    await world.wait(7 * DAY - 60)
    assert (await group.balances())["pot"] == 100
    await world.wait(70)
    assert await group.balances() == (WON if laid else REFUNDED)


async def test_the_limits_move_by_the_time_down_and_a_restart_does_not_renew_them(world, on):
    async def restart(down):
        world.clock.time += down
        await world.boot()
        await world.wait(30)
        await world.app.duels.note_serving(world.clock.time)

    mine, _ = on
    await restart(0)
    await lay(mine, 7, DAY)
    await restart(5)
    await world.wait(20 * HOUR)
    world.clock.time += 3 * DAY
    await world.boot()
    await world.app.schedulers["duels"].step(world.clock.time)  # before the gap is recorded
    await world.app.schedulers["duels"].drain()
    await restart(0)
    await world.wait(4 * HOUR - 120)
    assert not duel_message(mine).button("Забрати перемогу")
    await world.wait(120)
    assert duel_message(mine).button("Забрати перемогу")


async def banned(group, ivan):
    await group.admin.says("/vyhnaty назавжди", reply_to=ivan.member.say("гей"))


async def left(group, ivan):
    ivan.member.leave()


async def paused(group, ivan):
    await group.sets("Пауза")
    await switches.pause(group.world.app.groups, "")


async def blocked(group, ivan):
    await switches.block(group.world.app.groups, group.chat.id)


async def upgraded(group, ivan):
    group.chat.announce(*group.chat.upgrade(-1007))


async def bot_removed(group, ivan):
    group.chat.set_bot_status("kicked")


@on_sqlite
@pytest.mark.parametrize("upset", [banned, left, paused, blocked, upgraded, bot_removed])
async def test_a_duel_that_is_on_outlasts_whatever_befalls_its_group(world, upset):
    group = world.group(chat_id=-7, kind="group")
    group.chat.privacy_mode = False
    mine, his = await begun(*group.people[:2])
    await play(mine, his, (2, 3))
    await upset(group, group.people[1])
    await world.wait(10)
    await play(mine, his, (4, 5))
    await resign(his)
    assert await group.balances() == WON and "Твоя перемога" in duel_message(mine).text
    assert bool(group.result) == (upset is not bot_removed) and world.errors(400) == []
    assert ("чекає в групі" in await his.taps("Реванш")) == (upset is upgraded)


@on_sqlite
@pytest.mark.parametrize("upset", [banned, left])
async def test_one_that_is_not_yet_on_is_called_off_for_someone_who_is_gone(
    world, group, olya, ivan, upset
):
    await begun(olya, ivan)
    await upset(group, ivan)
    await world.wait(8)
    assert await group.balances() == REFUNDED


async def test_a_reset_lets_it_go_on_with_no_stake(world, group, olya, on):
    mine, his = on
    notice = group.chat.showing("Зробити хід")
    await group.sets("Почати з нуля", "Так, почати з нуля")
    assert await group.balances() == REFUNDED and "без ставки" in notice.text
    assert await audit(world.url) == [] and "банк" not in duel_message(mine).text
    await resign(his)
    assert await group.balances() == REFUNDED and "1 перемога" in await olya.says("/stat")


async def test_erasure_is_a_loss_and_leaves_no_trace(world, group, ivan, on):
    mine, his = on
    await his.says("/privacy")
    await his.sends("me:sure")
    await lay(his, 9, 2 * DAY)
    await lay(mine, 8)
    await world.wait(DAY)
    await world.app.erase_due(world.clock.time)
    assert "Іван" not in await world.dump()
    await world.wait(10)
    left_over = await world.dump()
    assert "Іван" not in left_over and str(ivan.id) not in left_over.split()
    assert (await group.balances())["Оля"] == 1050
    assert "Дуель: Хтось" in duel_message(mine).text and not duel_message(mine).button("Реванш")


@on_sqlite
async def test_accepting_a_duel_withdraws_a_request_to_be_erased(world, group, olya, ivan):
    his = ivan.in_private()
    await his.says("/privacy")
    await his.sends("me:sure")
    await world.wait(10)
    await begun(olya, ivan)
    assert await world.sql("SELECT * FROM erasures") == []
    assert any("стирання твоїх даних скасовано" in m.text for m in his.group.chat.from_bot)


async def test_my_data_and_the_operators_figures_cover_it(world, olya, ivan, on):
    held = await exported(world, olya.id)
    [in_group] = [chat for chat in json.loads(held)["chats"] if "duels" in chat]
    assert in_group["duels"][0]["cards"] == [2] and in_group["duel_stakes"][0]["stake"] == 50
    [(document,)] = await world.sql("SELECT document FROM duels")
    assert json.loads(document)["data"]["duel"]["table"]["key"] not in held
    assert (await stats.figures(world.app.groups))["duels"] == 1
    assert b"gopnichky_duels 1.0" in await world.app.metrics.page()


async def test_a_restore_calls_it_off(world, group, on):
    assert "refunded: 1" in await after_a_restore(world.app.groups)
    await world.wait(8)
    assert await group.balances() == REFUNDED and "резервної копії" in duel_message(on[0]).text


@pytest.mark.breaks_things
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE duel_seats SET stake = 49",
        "DELETE FROM duels",
        """UPDATE duels SET document = replace(document, '"cards":[2,3]', '"cards":[2,14]')""",
    ],
)
async def test_the_audit_finds_a_duel_that_was_tampered_with(world, on, damage):
    await world.sql(damage.replace(":", "\\:"))
    assert any("duel 1" in fault for fault in await audit(world.url))


@on_sqlite
async def test_the_operator_erases_someone_in_mid_duel(world, group, ivan, on):
    await people.erase(world.app.groups, ivan.id)
    assert (await group.balances())["Оля"] == 1050
