"""Getting a game going: what a newcomer sees, and every way of asking for company."""

import pytest

from tests.support.marks import on_sqlite
from tests.support.tables import plays
from tests.support.world import mentioned

pytestmark = on_sqlite


def labels(message):
    return [[button["text"] for button in row] for row in message.keyboard]


async def test_whoever_adds_the_bot_learns_the_game_and_plays_at_once(world, group, olya):
    await olya.says("/start new")
    await olya.taps("Грати")
    await world.wait(4)
    assert "найстарша карта бере приз, туз наймолодший" in group.lobby.text
    assert labels(group.lobby) == [
        ["Приєднатися · 50", "🤖 Зіграти з ботом"],
        ["Як грати?", "Скасувати"],
    ]
    before = await group.state()
    assert "«Покласти карту»" in await olya.taps("Як грати?") and await group.state() == before
    await olya.taps("Зіграти з ботом")
    await world.wait(8)
    await group.play()
    assert group.result


async def test_a_lobby_shows_only_what_can_be_used_and_its_foot_stays_put(world, group, olya, ivan):
    for _ in range(3):
        await olya.says("/gra")
        await olya.taps("Скасувати")
        await world.wait(10)
    await olya.says("/gra")
    foot = ["+5 хв", "🔔 Клич мене", "Скасувати"]
    assert "13 раундів" not in group.lobby.text
    assert labels(group.lobby)[1:] == [["Приєднатися · 50", "🤖 Зіграти з ботом"], foot]
    solo = group.lobby.button("Зіграти з ботом")["callback_data"]
    await ivan.taps("Приєднатися")
    assert "тисни «Почати»" in await olya.sends(solo, group.lobby)
    await world.wait(4)
    assert labels(group.lobby) == [["Вийти"], ["Приєднатися · 50", "Почати"], foot]


@pytest.mark.parametrize("players", [2, 8])
async def test_strategy_says_that_the_ace_is_lowest_before_the_first_move(group, players):
    await group.deal(players, "/gra стратегія")
    assert "Туз — наймолодша карта" in group.board.text


async def test_a_guest_may_start_after_half_a_minute(world, group, olya, ivan, taras):
    await olya.says("/gra")
    await olya.taps("+5 хв")
    await world.wait(60)
    await ivan.taps("Приєднатися")
    await world.wait(29)
    assert "За пів хвилини" in await ivan.taps("Почати")
    await world.wait(1)
    assert "Тебе немає" in await taras.taps("Почати")
    assert "Роздаю" in await ivan.taps("Почати")


async def test_a_hosts_change_of_mind_applies_at_once(world, group, olya, ivan):
    await olya.says("/gra")
    assert "уже відкрито" in await ivan.says("/gra бот")
    assert "2. 🤖" in await olya.says("/gra бот")
    assert "ти за ним" in await olya.says("/gra бот")
    await world.wait(8)
    assert "Виклик: Іван" in await olya.says("/gra дуель 0", reply_to=ivan.last)
    assert await group.balances() == {"Оля": 1000, "pot": 0}


@pytest.mark.parametrize("command", ["/gra дуель @ivan_test 30", "/gra 30 @ivan_test"])
async def test_a_challenge_by_username_offers_recent_players(world, group, olya, ivan, command):
    await plays(ivan, olya)
    assert "Кого викликати" in await olya.says(command)
    choice = group.chat.from_bot[-1]
    assert labels(choice) == [["⚔️ Іван · 30"], ["🃏 Будь-кого · 30"]]
    assert "Себе викликати" in await ivan.taps("Іван", choice)
    await olya.taps("Іван", choice)
    await world.wait(4)
    assert mentioned(group.lobby) == ["Іван"] and "Дуель · Наосліп · ставка 30" in group.lobby.text


@pytest.mark.parametrize("command", ["/gra з друзями", "/gra @ivan_test"])
async def test_asking_for_a_friend_in_private_shows_the_way_to_a_group(olya, command):
    alone = olya.in_private()
    assert "додай мене в групу" in await alone.says(command)
    assert "startgroup" in alone.group.chat.showing("Додати в групу").buttons[0]["url"]


async def test_a_challenge_that_is_not_made_or_is_declined_says_so(world, group, olya, ivan, taras):
    await group.deal(2)
    assert "не передано" in await taras.says("/gra дуель", reply_to=olya.last)
    await group.play()
    await taras.says("/gra дуель", reply_to=olya.last)
    lobby = group.lobby
    await olya.taps("Відмовитися")
    await world.wait(8)
    assert "Тарас — Оля. Виклик відхилено" in lobby.text


async def test_only_a_call_that_could_be_answered_counts(world, group, olya, ivan):
    async def called(command="/gra", seconds=0):
        await olya.says(command)
        names = mentioned(group.lobby)
        await world.wait(seconds)
        await olya.taps("Скасувати")
        await world.wait(10)
        return bool(names)

    await ivan.says("/klych")
    assert [await called("/gra бот"), await called(), await called(seconds=30)] == [0, 1, 1]
    assert not await called()
    await world.wait(1800)
    assert [await called() for _ in range(6)] == [1, 1, 1, 1, 0, 0], "or a host could nag for ever"


async def test_someone_who_has_said_no_is_not_called_to_a_rematch(world, group, olya, ivan):
    await plays(olya, ivan)
    await ivan.says("/klych")
    assert "Більше не кличу" in await ivan.says("/klych")
    await olya.taps("Реванш")
    await world.wait(4)
    assert mentioned(group.lobby) == []


async def test_a_lobby_names_the_queue_and_frees_a_leavers_seat(world, group, olya, ivan, taras):
    await group.deal(2)
    await taras.taps("Граю наступну")
    await group.play()
    for person in (olya, ivan):
        await person.taps("Реванш")
    await world.wait(4)
    assert "місця для черги: Тарас" in group.lobby.text
    assert "місця для черги" in await olya.taps("Почати")
    taras.member.leave()
    await world.wait(4)
    assert "Тарас" not in group.lobby.text and "Роздаю" in await olya.taps("Почати")
