"""Which games count for more than chips, and who wears the crown."""

import pytest

from core.seats import Mode
from gopnichky_bot.store.audit.checks import audit
from tests.support.marks import on_sqlite
from tests.support.tables import has_played, key_in_seat_order, plays
from tests.support.world import plain

WEEK = 7 * 24 * 3600


async def honours(world):
    assert await audit(world.url) == []
    return bool(await world.sql("SELECT * FROM weeks"))


async def behind(group, loser, winner):
    """A game with no stake, played by hand until the first is behind."""
    group.world.keys = [key_in_seat_order(2)]
    await winner.says("/gra 0")
    await loser.taps("Приєднатися")
    await winner.taps("Почати")
    await group.world.wait(4)
    while True:
        await group.play(1)
        async with group.world.app.groups.by_id(1) as tx:
            if (scores := tx.live.table.game.scores)[0] > scores[1]:
                return


async def test_a_game_in_which_nobody_laid_a_card_moves_only_chips(world, group, olya):
    world.keys = [key_in_seat_order(2)]
    await group.deal(2, "/gra 100 стратегія")
    await world.wait(300)
    result = plain(group.result.text)
    assert "вона не йде" in result and not {"⭐", "🎖", "⚔"} & {*result}
    assert await group.balances() == {"Оля": 1100, "Іван": 900, "pot": 0}
    assert not await honours(world)
    stat = await olya.says("/stat")
    assert "Підсумок усіх партій: +100" in stat and "перемог" not in stat


@on_sqlite
@pytest.mark.parametrize("how", ["plays out", "mutes"])
@pytest.mark.parametrize(("admin", "counts"), [("behind", True), ("ahead", False), ("out", False)])
async def test_a_game_cut_short_counts_only_against_whoever_cut_it(
    world, group, olya, ivan, how, admin, counts
):
    seats = {"behind": (group.admin, olya), "ahead": (olya, group.admin), "out": (olya, ivan)}
    await behind(group, *seats[admin])
    if how == "mutes":
        group.chat.set_bot_status("restricted")
        *_, waiting = world.telegram.pending.values()
        waiting.update["my_chat_member"]["from"] = group.admin.member.user
    else:
        await group.sets("Дограти")
    await world.wait(700)
    assert await world.sql("SELECT live FROM groups") == [(None,)]
    assert await honours(world) == counts


@on_sqlite
async def test_an_accepted_invitation_counts_though_nobody_lays_a_card(world, group, olya, ivan):
    await olya.says("/gra")
    await world.wait(125)
    await ivan.taps("Прийняти")
    await world.wait(300)
    assert group.result and await honours(world)


async def test_a_banned_leader_is_not_crowned_even_once_the_ban_is_over(
    world, group, olya, ivan, taras
):
    await has_played(group, taras, olya, ivan)
    await group.admin.says("/vyhnaty на тиждень", reply_to=taras.member.say("ха"))
    await world.wait(WEEK + 3600)  # it ran out on the Monday, before any sign of life
    assert "Чемпіон тижня 2–8 березня — Оля" in await ivan.says("/balans")
    await group.admin.says("/vyhnaty 1 хв", reply_to=ivan.last)  # which forgets the old ban
    await world.wait(60)
    assert (await ivan.says("/top тиждень")).endswith("2–8 березня: Оля — 1 бал")
    await has_played(group, taras, olya)
    await world.wait(WEEK)
    assert "березня — Тарас" in await ivan.says("/balans")
    assert await audit(world.url) == []


@on_sqlite
async def test_the_crown_is_announced_on_a_message_that_stays(world, group, olya, ivan):
    await group.sets("Чат", "Прибирати", "Запрошення")
    await plays(olya, ivan)
    await world.wait(WEEK)
    await olya.says("/perevirka")
    await olya.sends(group.chat.from_bot[-1].buttons[0]["callback_data"])
    await world.wait(10)
    await olya.says("/gra")
    await world.wait(900)
    assert sum("Чемпіон тижня" in message.text for message in group.chat.from_bot) == 1
    for command in ("/help", "/pravyla"):
        assert "носить корону" in await olya.says(command)


@on_sqlite
async def test_the_ratings_tab_comes_with_a_rated_game_and_lists_the_newcomers(
    group, olya, ivan, taras
):
    await plays(olya, ivan)
    await taras.says("/top")
    assert group.chat.showing("Тиждень") and not group.chat.showing("Рейтинг")
    await has_played(group, olya, ivan, times=2, mode=Mode.STRATEGY)
    shown = await taras.says("/top рейтинг")
    assert shown.count("до списку ще 3 партії") == 2 and "нікого" not in shown
    await taras.says("/top")
    assert group.chat.from_bot[-1].button("Рейтинг")
