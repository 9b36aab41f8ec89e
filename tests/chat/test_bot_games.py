"""«Ігри з ботами»: admins can keep games with no second person out of their chat."""

import pytest

from tests.support.marks import on_sqlite

pytestmark = on_sqlite


async def switch_off(group):
    assert "«Ігри з ботами»: вимкнено" in await group.sets("Чат", "Ігри з ботами")


@pytest.mark.parametrize("command", ["/gra 3 боти", "/gra важко", "/turnir з ботом"])
async def test_a_command_is_pointed_to_the_private_chat_where_the_game_begins(group, olya, command):
    await switch_off(group)
    before = await group.state()
    assert "в особистому чаті" in await olya.says(command) and await group.state() == before
    me = await olya.follows(group.chat.from_bot[-1].button("Зіграти з ботом")["url"])
    assert me.group.round == 1


async def test_a_lone_lobbys_button_leads_there_and_the_lobby_stays(world, group, olya):
    await switch_off(group)
    await olya.says("/gra 0")
    assert not group.lobby.button("Посадити бота")
    await olya.taps("Зіграти з ботом")
    assert (await olya.follows()).group.round == 1 and group.lobby and not group.board


async def test_two_people_may_still_seat_a_bot_but_one_left_with_it_is_not_dealt(
    world, group, olya, ivan
):
    await switch_off(group)
    await group.gather(2, "/gra 0")
    await world.wait(4)
    assert "Бот сідає" in await olya.taps("Посадити бота")
    await ivan.taps("Вийти")
    assert "потрібна ще одна людина" in await olya.taps("Почати")
    await world.wait(4)
    assert "Без суперника стіл закриється" in group.lobby.text
    await world.wait(130)
    assert not (group.lobby or group.board or group.result)


async def test_a_game_under_way_goes_on_but_has_no_rematch(world, group, olya):
    await group.deal(1, "/gra бот")
    await switch_off(group)
    await group.play()
    assert "в особистому чаті" in await olya.taps("Реванш")
    await group.sets("Чат", "Ігри з ботами")
    assert "Ти за столом" in await olya.taps("Реванш")
