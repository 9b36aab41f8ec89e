from datetime import datetime

import pytest

from gopnichky_bot.sandbox.errors import too_many_requests
from tests.support.marks import on_sqlite
from tests.support.worked import olya_wins
from tests.support.world import plain


async def test_house_rules_apply_from_the_next_table(world, group, olya):
    await group.gather(2)
    await group.sets("Ставки", "💰 100", "🔝 500", "Назад", "Гра", "Стратегія", "🃏 Туз 14")
    assert "наступного столу" in await group.sets("Чат", "Картинки")
    await group.sets("Час", "🧠 120", "Назад")
    menu = group.menu
    await olya.taps("Почати")
    await world.wait(10)
    assert "· 30 с" in plain(group.board.text) and "Типова ставка 100, найвища 500" in menu.text
    await group.play()
    assert group.result.photo

    assert "Найвища ставка тут — 500 фішок" in await olya.says("/gra 501")
    await group.deal(2)
    assert "банк 200 фішок" in group.board.text and "Стратегія · туз 14" in group.board.text
    await group.play(1)
    await world.wait(115)
    assert group.round == 2
    await group.play()
    assert group.result.photo is None and "Партія 2" in group.result.text
    await olya.says("/stat")
    assert group.chat.from_bot[-1].photo is None


@on_sqlite
async def test_rights_are_checked_at_each_tap(world, group, olya):
    assert "тільки адміни" in await olya.says("/nalashtuvannya")
    await group.sets("Ставки")
    assert "тільки адміни" in await olya.taps("💰 0")
    assert "тільки адміни" in await olya.taps("Назад")
    assert "не працює" in await group.admin.sends("set:stake:7")
    assert "не працює" in await group.admin.sends("set:owner:1")
    world.fail("getChatMember", too_many_requests(5))
    assert "Не вдалося перевірити" in await group.admin.taps("💰 0")
    group.admin.member.admin = False
    assert "тільки адміни" in await group.admin.taps("💰 0")
    assert "ставка 50" in await olya.says("/gra")


@on_sqlite
async def test_the_usual_stake_never_exceeds_the_highest_and_the_admin_is_told(group, olya):
    assert "знизити, до 100" in await group.sets("Ставки", "💰 500", "🔝 100")
    assert "ставка 100" in await olya.says("/gra")
    assert "підняти, до 500" in await group.admin.taps("💰 500")
    assert "довелося" not in await group.admin.taps("💰 10")


@on_sqlite
async def test_the_menu_is_short_and_a_released_menus_buttons_still_work(world, group, olya):
    await group.admin.says("/nalashtuvannya")
    menu = group.chat.from_bot[-1]
    assert len(menu.buttons) == 6
    menu.keyboard = [[{"text": "🖼 Вимкнено", "callback_data": "set:pictures:False"}]]
    await group.admin.taps("Вимкнено")
    await world.wait(8)
    assert "Картинки: вимкнено" in menu.text and menu.button("Назад")


@on_sqlite
async def test_a_lobby_waits_as_long_as_the_admins_chose(world, group, olya):
    await group.sets("Час", "⏳ 300")
    await olya.says("/gra")
    await world.wait(290)
    assert group.lobby
    await world.wait(10)
    assert not group.lobby


@on_sqlite
async def test_a_pause_stops_new_tables_and_lets_the_live_one_finish(group, olya):
    await group.gather(2)
    assert "увімкнено" in await group.sets("Пауза")
    await olya.taps("Почати")
    await group.world.wait(4)
    assert "на паузу" in await group.admin.taps("Граю наступну")
    await group.play()
    assert "на паузу" in await olya.taps("Реванш") and "на паузу" in await olya.says("/turnir")
    await group.sets("Пауза")
    assert "Ти за столом" in await olya.taps("Реванш")


@on_sqlite
async def test_elsewhere_than_its_topic_the_bot_only_gives_a_link(world, group, olya):
    await group.sets("Чат")
    assert not group.menu.button("Лише ця тема")
    topic, _ = map(group.chat.open_topic, ("Карти", "Балачки"))
    await olya.says("/help")
    await group.admin.says("/nalashtuvannya", topic=topic)
    for label in ("Чат", "Лише ця тема"):
        await group.admin.taps(label)
        await world.wait(8)
    before = await group.state()
    assert "лише в одній темі" in await olya.taps("Грати")
    assert "лише в одній темі" in await olya.says("/gra")
    [link] = group.chat.from_bot[-1].entities
    assert link["url"] == f"https://t.me/c/{-group.chat.id - 10**12}/{topic}"
    assert await group.state() == before and "ставка 50" in await olya.says("/gra", topic=topic)

    await group.sets("Чат", "Перенести в цю тему")
    assert "і ти за ним" in await olya.says("/gra", topic=topic)
    await group.admin.taps("Лише ця тема", group.menu)
    assert "💰" in await olya.says("/balans")


@pytest.mark.parametrize(
    ("time", "silent"), [("22:59", False), ("23:00", True), ("07:59", True), ("08:00", False)]
)
@on_sqlite
async def test_nights_are_quiet_by_kyivs_summer_time_too(world, group, olya, time, silent):
    world.clock.time = datetime.fromisoformat(f"2026-07-01T{time}+03").timestamp()
    await olya.says("/gra")
    assert group.lobby.silent == silent
    await group.sets("Чат", "Тиша вночі")
    await olya.says("/gra без поспіху")
    assert not group.chat.showing("Прийняти").silent


async def test_a_tidy_group_keeps_only_results_and_receipts(world, group, olya, ivan):
    await group.sets("Чат", "Прибирати")
    await olya_wins(group, 100)
    await olya.says("/perekaz 10", reply_to=ivan.member.say("дай"))
    for command in ("/top", "/gra"):
        await ivan.says(command)
    await ivan.taps("Скасувати")
    await world.wait(200)
    await olya.taps("Тиждень")
    await world.wait(200)
    assert [message.text[0] for message in group.chat.from_bot] == ["🏆", "💸", "📅"]
    await world.wait(110)
    assert len(group.chat.from_bot) == 2
