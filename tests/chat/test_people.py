"""How people are shown, listed and pointed at."""

import re

import pytest

from tests.support import duels
from tests.support.marks import on_sqlite
from tests.support.world import Group

DAY = duels.DAY


def everything_shown(*chats):
    messages = (message for chat in chats for message in chat.from_bot)
    return "\n".join(f"{it.text} {[button['text'] for button in it.buttons]}" for it in messages)


def choices(group):
    return [button["text"][2:] for button in group.chat.from_bot[-1].buttons]


@on_sqlite
async def test_a_crown_in_a_name_is_shown_nowhere(world, group, olya):
    yurko = group.person("👑 Юрко")
    shown = []
    await yurko.says("/gra")
    await world.wait(130)
    shown.append(everything_shown(group.chat))
    await olya.taps("Прийняти")
    await world.wait(400)
    for person in yurko, olya:
        for command in "/balans", "/top", "/stat", "/istoriya", "/perekaz 1", "/top рейтинг":
            await person.says(command)
    mine, his = await duels.friends(yurko, olya)
    await his.says("/dueli")
    shown.append(everything_shown(group.chat, mine.group.chat, his.group.chat))
    assert all("Юрко" in words and not re.search("👑 ?Юрко", words) for words in shown)


@on_sqlite
async def test_namesakes_are_told_apart_wherever_they_meet(world, group):
    one, other = group.person("Саша", 7001111), group.person("Саша", 7002222)
    lobby = await one.says("/gra дуель", reply_to=other.member.say("ну?"))
    assert "Виклик: Саша (…2222)" in lobby and "прийме Саша (…2222)" in lobby
    await other.taps("Приєднатися")
    while not group.result:
        await world.wait(4)
        for person in (one, other) if group.board else ():
            await person.taps("Покласти карту")
    giver, receiver = (one, other) if "Саша (1)!" in group.result.text else (other, one)
    told_apart = f"Саша (…{receiver.id % 10000})"
    await giver.says("/perekaz 5")
    assert choices(group) == [told_apart] and told_apart in await giver.taps(told_apart)
    await world.wait(8)
    assert told_apart in await giver.says("/istoriya") and told_apart in await giver.says("/stat")


@pytest.mark.parametrize("how", ["leaves", "leaves unannounced", "deletes the account"])
@pytest.mark.parametrize("command", ["/top", "/perekaz 1", "/vyhnaty", "/gra дуель @x", "/stat @x"])
@on_sqlite
async def test_someone_who_is_gone_is_in_no_list(world, how, command):
    chat = world.telegram.group("Двір")
    chat.bot_status = "member"
    group = Group(world, chat, ["Оля", "Іван", "Тарас"])
    await group.deal(3)
    await group.play()
    chips = await group.balances()
    winner = max(group.people, key=lambda person: chips[person.name])
    gone, stays = (person for person in group.people if person is not winner)
    chat.members_hidden = how != "leaves"
    if how == "deletes the account":
        gone.member.user["first_name"] = ""
    else:
        gone.member.leave()
    chat.members_hidden = False
    await world.wait(4 * DAY)
    await (group.admin if command == "/vyhnaty" else winner).says(command)
    listed = f"{chat.from_bot[-1].text} {choices(group)}"
    assert stays.name in listed and gone.name not in listed


async def test_only_those_who_have_played_take_medals(group, taras):
    await taras.says("/balans")
    await group.deal(2)
    await group.play()
    top = await taras.says("/top")
    assert "\n2. Тарас — 1 000" in top and "🥇" in top and "🥉" in top


@on_sqlite
@pytest.mark.parametrize("words", ["Іван на тиждень", "на тиждень івана", "Івана на 7 днів 😡"])
async def test_a_ban_by_name_asks_about_that_person_for_that_term(world, group, ivan, words):
    await group.gather(3, "/gra 0")
    assert "7 діб" in await group.admin.says(f"/vyhnaty {words}") and choices(group) == ["Іван"]
    await group.admin.taps("Іван")
    [(until,)] = await world.sql("SELECT until FROM bans WHERE player = :id", id=ivan.id)
    assert until == world.clock.time + 7 * DAY


@on_sqlite
async def test_a_reply_may_name_its_person_too_but_not_another(group, taras):
    said = taras.member.say("гей")
    assert "Не розумію «Іван»" in await group.admin.says("/vyhnaty Іван", reply_to=said)
    assert "Тарас поза грою" in await group.admin.says("/vyhnaty Тараса", reply_to=said)
    assert "знову може" in await group.admin.says("/povernuty Тарас", reply_to=said)


@on_sqlite
async def test_statistics_are_of_whoever_was_meant_or_buttons_ask(world, group, olya, taras):
    await group.gather(3)
    await olya.says("/skasuvaty")
    olya.member.user["username"] = "olya"
    assert "Тарас: статистика" in await olya.says("/stat Тараса")
    assert "Оля: статистика" in await olya.says("/stat @Olya")
    assert "Не знаю, хто це" in await olya.says("/stat @taras") and "Тарас" in choices(group)
    question = group.chat.from_bot[-1]
    for _ in range(2):
        await olya.taps("Тарас", question)
    await world.wait(8)
    [answer] = [it for it in group.chat.from_bot if it.id >= question.id]
    assert "Тарас: статистика" in answer.text
    for command in "/balans", "/istoriya":
        assert "лише твої" in await olya.says(f"{command} @taras")
        assert "Оля: " in await olya.says(f"{command} @olya")


@on_sqlite
@pytest.mark.parametrize("old", ["notice", "list"])
async def test_an_old_button_does_not_lift_a_newer_ban(world, group, taras, old):
    said = taras.member.say("гей")
    await group.admin.says("/vyhnaty", reply_to=said)
    if old == "list":
        await group.admin.says("/povernuty")
    message = group.chat.from_bot[-1]
    await group.admin.says("/vyhnaty назавжди", reply_to=said)
    label = "Тарас" if old == "list" else "Повернути"
    assert "застаріла" in await group.admin.taps(label, message)
    assert await world.sql("SELECT until FROM bans") == [(None,)]
    await group.admin.says("/povernuty")
    await group.admin.taps("Тарас")
    assert "1. Тарас" in await taras.says("/gra")


@on_sqlite
@pytest.mark.parametrize("typed", ["50 👍", "👍🏽50", "🇺🇦 50 ❤️‍🔥", "50🙂🙂"])
async def test_an_emoji_is_not_a_word(group, olya, typed):
    await group.sets("Ставки", "💰 10")
    assert "ставка 50" in await olya.says(f"/gra {typed}") and group.lobby


@on_sqlite
async def test_taking_the_bonus_brings_its_message_up_to_date(world, group):
    await group.deal(2, "/gra все")
    await group.play()
    winner, loser = sorted(group.people[:2], key=lambda it: it.name not in group.result.text[:20])
    assert ": 0 фішок" in await loser.says("/balans")
    message = group.chat.from_bot[-1]
    assert "й так" in await winner.taps("Забрати бонус")
    assert "Тримай бонус" in await loser.taps("Забрати бонус")
    await world.wait(8)
    assert ": 300" in message.text and not message.keyboard


@on_sqlite
async def test_a_button_on_a_message_that_telegram_withholds_is_answered_in_a_new_one(world, group):
    await group.deal(2, "/gra все")
    await group.play()
    _, loser = sorted(group.people[:2], key=lambda it: it.name not in group.result.text[:20])
    await loser.says("/balans")
    old = group.chat.from_bot[-1]
    data = old.button("Забрати бонус")["callback_data"]
    assert "Тримай бонус" in await loser.sends(data, old, inaccessible=True)
    await world.wait(8)
    assert ": 0 фішок" in old.text and ": 300" in group.chat.from_bot[-1].text


@on_sqlite
async def test_during_a_pause_nobody_is_advised_to_queue(group, olya, taras):
    await group.deal(2, "/gra стратегія")
    await group.sets("Пауза")
    for person in olya, taras:
        said = await person.says("/gra")
        assert "ще триває. Нових столів поки немає" in said
    assert "Граю наступну" not in await taras.taps("5", group.board)
