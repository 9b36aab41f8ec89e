"""/vyhnaty, /povernuty, «Дограти» and «Почати з нуля»."""

import pytest

from tests.support.marks import on_sqlite
from tests.support.worked import GAMES, olya_wins
from tests.support.world import mentioned, plain


async def test_a_troll_is_unseated_refunded_and_kept_out_for_a_day(world, group, olya, ivan):
    await ivan.says("/klych")
    await group.gather(2)
    taunt = ivan.member.say("ха")
    assert "тільки адміни" in await olya.says("/vyhnaty", reply_to=taunt)
    assert "Ставку повернуто" in await group.admin.says("/vyhnaty", reply_to=taunt)
    assert await group.balances() == {"Оля": 950, "Іван": 1000, "pot": 50}
    assert "буде 3 березня о 12:00" in await ivan.taps("Приєднатися")
    await world.wait(1800)
    assert "не пускають тебе" in await ivan.says("/gra")
    assert "не пускають цю людину" in await olya.says("/gra дуель", reply_to=taunt)
    await olya.says("/gra")
    assert mentioned(group.lobby) == []
    await world.wait(24 * 3600)
    assert "ставка 50" in await ivan.says("/gra")


@on_sqlite
async def test_buttons_choose_whom_and_for_how_long_and_undo_it(world, group, olya, ivan):
    assert "Кого вигнати" in await group.admin.says("/vyhnaty")
    assert "Повертати нікого" in await group.admin.says("/povernuty")
    await group.gather(2, "/gra 0")
    group.chat.privacy_mode = False
    await group.admin.says("/вигнати")
    assert "тільки адміни" in await olya.taps("Іван")
    for label in ("Іван", "Назавжди"):
        await group.admin.taps(label)
        await world.wait(8)
    await world.wait(30 * 24 * 3600)
    assert await ivan.says("/gra") == "Адміни не пускають тебе за стіл."
    await group.admin.says("/povernuty")
    await group.admin.taps("Іван")
    assert "й так може" in await group.admin.taps("Іван")
    assert "Ти за столом" in await ivan.sends("play")


@on_sqlite
async def test_a_ban_clears_the_queue_and_a_challenge(world, group, olya, taras):
    await olya.says("/gra дуель", reply_to=(taunt := taras.member.say("ха")))
    await group.admin.says("/vyhnaty", reply_to=taunt)
    assert not group.lobby and await group.balances() == {"Оля": 1000, "pot": 0}
    await group.admin.says("/povernuty", reply_to=taunt)
    await world.wait(10)
    await group.deal(2)
    await taras.taps("Граю наступну")
    assert "назавжди" in await group.admin.says("/vyhnaty назавжди", reply_to=taunt)
    assert "не пускають" in await taras.taps("Граю наступну")
    await group.play()
    assert "Тарас" not in group.result.text


async def test_no_admin_reaches_a_dealt_game_with_a_stake(world, group, olya):
    await world.boot(turn_seconds=600)
    world.keys = [GAMES[0]["key"]]
    await group.deal(2, "/gra 100")
    tag = GAMES[0]["commitment"][:8]
    assert "не стосується" in await group.admin.says("/vyhnaty", reply_to=olya.member.say("ха"))
    del group.chat.messages[group.board.id]
    assert "ще триває" in await olya.says("/gra")
    await world.wait(4)
    before = await group.state()
    assert "втрутитися не може" in await group.admin.sends(f"finish:{tag}")
    assert "Пізно" in await group.admin.says("/skasuvaty")
    assert "відкрито стіл" in await group.sets("Почати з нуля")
    assert await group.state() == before and not group.chat.showing("Дограти")
    await group.play()
    assert await group.balances() == {"Оля": 1100, "Іван": 900, "pot": 0}


@on_sqlite
async def test_an_admin_plays_out_a_game_with_no_stake(world, group, olya):
    await group.deal(2, "/turnir 0 стратегія")
    assert "можу дограти" in await group.admin.says("/skasuvaty")
    assert "тільки адміни" in await olya.taps("Дограти")
    assert "Дограю" in await group.admin.taps("Дограти")
    assert "вже зіграно" in await group.admin.taps("Дограти")
    await world.wait(30)
    assert "У турнірі перемагає" in group.result.text and not group.board
    await group.deal(2, "/gra 0")
    assert "Дограю" in await group.sets("Дограти")


async def test_the_owner_starts_afresh_by_transfers_that_history_shows(world, group, olya, ivan):
    deputy = group.person("Зам", admin=True)
    await olya_wins(group, 300)
    await group.sets("Почати з нуля")
    assert "власник групи" in await deputy.taps("Так, почати з нуля")
    await world.wait(300)
    assert "застаріло" in await group.admin.taps("Так, почати з нуля")
    assert await group.balances() == {"Оля": 1300, "Іван": 700, "pot": 0}

    group.chat.members_hidden = True
    await group.sets("Почати з нуля")
    for _ in range(2):
        await group.admin.taps("Так, почати з нуля", group.menu)
    await world.wait(8)
    assert await group.balances() == {"Оля": 1000, "Іван": 1000, "pot": 0}
    assert "знову 1 000 фішок" in plain(group.chat.from_bot[-1].text)
    assert group.menu not in group.chat.from_bot
    assert "−300 група починає з нуля → 1 000" in await olya.says("/istoriya")


@on_sqlite
async def test_a_ban_outlasts_an_upgrade_even_where_nobody_has_played(world):
    group = world.group("Мала", chat_id=-4, kind="group")
    group.chat.privacy_mode, troll = False, group.people[0]
    await group.admin.says("/vyhnaty", reply_to=troll.member.say("ха"))
    group.chat.announce(*group.chat.upgrade(-1002471352452))
    assert "не пускають" in await troll.says("/gra")


async def bans(world):
    """Seconds to go, by name."""
    rows = await world.sql("SELECT name, until FROM bans")
    return {name: until and round(until - world.clock.time, -1) for name, until in rows}


@on_sqlite
@pytest.mark.parametrize(
    ("words", "hours"),
    [
        ("на тиждень", 168),
        ("7д", 168),
        ("на годину", 1),
        ("30 хв", 0.5),
        ("на півгодини", 0.5),
        ("На Два Дні!", 48),
        ("на 3 доби", 72),
        ("на місяць", 720),
        ("навічно", None),
        ("на завжди.", None),
    ],
)
async def test_a_ban_lasts_as_long_as_it_was_told(world, group, ivan, words, hours):
    await ivan.says("/gra")
    await group.admin.says(f"/vyhnaty {words}")
    assert await bans(world) == {}
    await group.admin.taps("Іван")
    assert await bans(world) == {"Іван": hours and hours * 3600}
    await group.admin.says("/povernuty", reply_to=(taunt := ivan.member.say("ха")))
    await group.admin.says(f"/vyhnaty {words}", reply_to=taunt)
    assert await bans(world) == {"Іван": hours and hours * 3600}


@on_sqlite
@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("не назавжди", "Не розумію «не»"),
        ("7", "Не розумію «7»"),
        ("5м", "Не розумію «5м»"),
        ("0 хв", "Не розумію «0»"),
        ("на добу за спам", "Не розумію «за спам»"),
        ("на добу назавжди", "кілька варіантів"),
        ("@someone_else", "Не знаю, хто це"),
    ],
)
async def test_ambiguous_words_ban_nobody(world, group, ivan, words, why):
    assert why in await group.admin.says(f"/vyhnaty {words}", reply_to=ivan.member.say("ха"))
    assert await bans(world) == {}


@on_sqlite
async def test_a_name_counts_when_it_is_certain(world, group, olya, ivan):
    ivan.member.user["username"] = "Ivan_Test"
    taunt = ivan.member.say("ха")
    await group.admin.says("/vyhnaty @ivan_test назавжди", reply_to=taunt)
    assert "Не знаю, хто це" in await group.admin.says("/povernuty @olya", reply_to=taunt)
    assert "Не розумію «на добу»" in await group.admin.says("/povernuty на добу", reply_to=taunt)
    for reply_to, banned in ((taunt, {}), (None, {"Оля": 3600})):
        group.admin.member.say("/vyhnaty Оля на годину", reply_to=reply_to)
        *_, waiting = world.telegram.pending.values()
        name = {"type": "text_mention", "offset": 9, "length": 3, "user": olya.member.user}
        waiting.update["message"]["entities"].append(name)
        await world.wait(4)
        assert await bans(world) == {"Іван": None} | banned


@on_sqlite
async def test_a_ban_changes_only_on_purpose(world, group, ivan):
    await ivan.says("/gra 0")
    await group.admin.says("/vyhnaty")
    choice, taunt = group.chat.from_bot[-1], ivan.member.say("ха")
    await group.admin.says("/vyhnaty назавжди", reply_to=taunt)
    await group.admin.taps("Іван", choice)
    assert "і так поза грою назавжди" in await group.admin.says("/vyhnaty", reply_to=taunt)
    assert await bans(world) == {"Іван": None}
    await group.admin.taps("На добу")
    assert await bans(world) == {"Іван": 24 * 3600}
    await world.wait(8)
    await group.admin.says("/povernuty", reply_to=taunt)
    assert "вже немає" in await group.admin.taps("Назавжди")
    assert await bans(world) == {}
    assert "2 березня 2027 року" in await group.admin.says("/vyhnaty на рік", reply_to=taunt)
    assert "2027 року" in await ivan.says("/gra")


@on_sqlite
async def test_an_admin_neither_bans_the_owner_nor_lifts_their_own_ban(world, group):
    owner, deputy = group.admin, group.person("Зам", admin=True)
    await owner.says("/gra 0")
    assert "Власника" in await deputy.says("/vyhnaty", reply_to=owner.last)
    assert "Кого вигнати" in await deputy.says("/vyhnaty")
    await owner.says("/vyhnaty", reply_to=deputy.last)
    assert "іншого адміна" in await deputy.taps("Повернути")
    assert "іншого адміна" in await deputy.says("/povernuty")
    assert "іншого адміна" in await deputy.says("/povernuty", reply_to=deputy.last)
    assert list(await bans(world)) == ["Зам"]
    owner.member.admin = False  # which makes the deputy the owner
    assert "знову може" in await deputy.says("/povernuty", reply_to=deputy.last)


@on_sqlite
async def test_a_late_tap_changes_no_ban_but_the_one_that_it_saw(world, group, ivan):
    await ivan.says("/balans")
    await group.admin.says("/vyhnaty_7д", reply_to=ivan.last)
    notice = group.chat.from_bot[-1]
    await group.admin.says("/vyhnaty 30 хв", reply_to=ivan.last)
    assert "вже немає" in await group.admin.taps("Назавжди", notice)
    await group.admin.says("/vyhnaty назавжди", reply_to=ivan.last)
    await group.admin.says("/vyhnaty")
    choice = group.chat.from_bot[-1]
    for data in [choice.button("Іван")["callback_data"]] * 2:
        await group.admin.sends(data, choice)
        await world.wait(8)
    assert await bans(world) == {"Іван": None}


@on_sqlite
async def test_a_ban_and_its_lifting_hold_in_their_own_group_only(world, group, ivan):
    other = world.group("Сусіди")
    there = other.person("Іван", ivan.id)
    await group.admin.says("/vyhnaty", reply_to=ivan.member.say("ха"))
    assert "ставка 50" in await there.says("/gra")
    for command in ("/vyhnaty", "/povernuty"):
        await other.admin.says(command, reply_to=there.last)
    assert "не пускають" in await ivan.says("/gra") and "ставка 50" in await there.says("/gra")
