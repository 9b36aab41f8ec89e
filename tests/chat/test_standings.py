"""The week, its crown, /top's views, and who is listed in them."""

import re

from core.seats import Mode
from gopnichky_bot.sandbox.errors import ApiError
from tests.support.marks import on_sqlite
from tests.support.tables import has_played, plays
from tests.support.world import plain

DAY = 24 * 3600
WEEK = 7 * DAY
CROWNING = "👑 Чемпіон тижня 2–8 березня — Оля: 1 бал"


def rows(text):
    return re.findall(r"(?m)^(?:[🥇🥈🥉]|\d+\.) .*", plain(text))


def in_bold(message):
    units = message.text.encode("utf-16-le")
    spans = [(2 * e["offset"], 2 * e["length"]) for e in message.entities if e["type"] == "bold"]
    return [units[start : start + size].decode("utf-16-le") for start, size in spans]


async def test_the_champion_is_announced_in_the_next_message_and_crowned_for_a_week(
    world, group, olya, ivan
):
    await plays(olya, ivan)
    before = len(group.chat.from_bot)
    await world.wait(WEEK)
    assert len(group.chat.from_bot) == before
    assert (await ivan.says("/balans")).startswith(f"{CROWNING}\n\n💰 Іван")
    assert "👑" not in await ivan.says("/balans")
    await group.gather()
    assert group.lobby.text.startswith("🃏") and "1. 👑 Оля" in group.lobby.text
    await olya.taps("Скасувати")
    result = await plays(ivan, olya)
    assert "\n👑 Оля — " in result and "Тиждень" not in result
    await world.wait(WEEK)
    result = await plays(ivan, olya)
    assert "Перемагає 👑 Іван" in result and "👑 Оля" not in result
    fame = "Зала слави\n9–15 березня: Іван — 1 бал\n2–8 березня: Оля — 1 бал"
    assert (await olya.says("/top тиждень")).endswith(fame)
    await world.wait(2 * WEEK)
    assert "👑 Іван" not in await plays(ivan, olya)


@on_sqlite
async def test_a_lobby_keeps_the_announcement_through_a_failed_write_and_its_edits(
    world, group, olya, ivan
):
    await has_played(group, olya, ivan)
    await world.wait(WEEK)
    world.fail("sendMessage", ApiError(502, "Bad Gateway"))
    await olya.says("/gra")
    await world.wait(20)
    await ivan.taps("Приєднатися")
    await world.wait(4)
    assert group.lobby.text.startswith(CROWNING) and "2. Іван" in group.lobby.text
    await olya.taps("Почати")
    await world.wait(4)
    assert "👑 Оля · 0" in group.board.text
    await group.play()
    assert [CROWNING in message.text for message in group.chat.from_bot] == [True, False, False]


@on_sqlite
async def test_a_game_across_midnight_counts_for_the_new_week_and_its_result_crowns(
    world, group, olya, ivan
):
    await plays(olya, ivan)
    await world.wait(WEEK - 12 * 3600 - 30 - world.clock.time % 3600)  # to Sunday, 23:59:30
    assert CROWNING in await plays(ivan, olya)
    assert rows(await olya.says("/top тиждень")) == ["🥇 Іван — 1 бал", "🥈 Оля — 0 балів"]


@on_sqlite
async def test_equals_share_the_crown_and_a_name_cannot_fake_it(world, group, olya, ivan):
    pretender = group.person("👑 Жора")
    await has_played(group, olya, ivan)
    await has_played(group, ivan, olya)
    await world.wait(WEEK)
    assert "березня — Оля та Іван: 1 бал" in await pretender.says("/gra")
    for person in (olya, ivan):
        await person.taps("Приєднатися")
    await world.wait(4)
    assert rows(group.lobby.text) == ["1. Жора", "2. 👑 Оля", "3. 👑 Іван"]


async def test_tops_buttons_turn_one_message_between_its_three_views(
    world, group, olya, ivan, taras
):
    await plays(ivan, olya, command="/gra 100")
    await has_played(group, olya, ivan, times=5, mode=Mode.STRATEGY)
    await has_played(group, olya, taras, mode=Mode.STRATEGY)
    await taras.says("/top")
    top, seen = group.chat.from_bot[-1], {}
    for label in ("Тиждень", "Рейтинг", "Фішки"):
        await taras.taps(label, top)
        await world.wait(10)
        seen[label] = plain(top.text)
    assert group.chat.from_bot[-1] is top
    assert rows(seen["Фішки"]) == ["🥇 Іван — 1 100 фішок", "🥈 Оля — 900 фішок"]
    assert "Тарас" not in seen["Фішки"]  # who has no wallet
    assert rows(seen["Тиждень"]) == ["🥇 Оля — 6 балів", "🥈 Іван — 1 бал", "🥉 Тарас — 0 балів"]
    listed = r"🥇 Оля — 10\d\d\n🥈 Іван — 9\d\d\nТарас — ≈9\d\d, до списку ще 4 партії"
    assert re.search(listed, seen["Рейтинг"])
    assert await taras.says("/top тиждень") == seen["Тиждень"]
    assert await taras.says("/top Рейтинг") == seen["Рейтинг"]

    await world.wait(30 * DAY)
    assert len(rows(await olya.says("/top рейтинг"))) == 2
    await world.wait(DAY)
    lapsed = await olya.says("/top рейтинг")
    assert rows(lapsed) == [] and "щоб повернутися в список" in lapsed


async def test_the_askers_row_is_shown_from_any_page(world, group, olya):
    last = group.person("Жора")
    for person in (*group.people, group.admin, olya):
        await has_played(group, person, last)
    week = await last.says("/top тиждень")
    assert "…\n12. Жора — 0 балів\nТвої 10 партій" in week and len(rows(week)) == 11
    top = group.chat.from_bot[-1]
    assert "Жора" in in_bold(top)
    await olya.taps("Далі ▶️", top)
    await world.wait(10)
    assert rows(top.text) == ["🥈 Адмін — 1 бал", "12. Жора — 0 балів", "🥇 Оля — 2 бали"]
    assert in_bold(top)[1:] == ["Оля"]


async def test_a_leaver_takes_no_place_and_finds_everything_waiting(world, group, olya, ivan):
    await plays(olya, ivan, command="/gra 100")
    await has_played(group, olya, ivan, times=5, mode=Mode.STRATEGY)
    commands = ("/top", "/top тиждень", "/top рейтинг", "/balans")
    before, messages = [await ivan.says(command) for command in commands], len(group.chat.from_bot)
    olya.member.leave()
    await world.wait(10)
    assert len(group.chat.from_bot) == messages
    for command in commands[:3]:
        assert [row[:6] for row in rows(await ivan.says(command))] == ["🥇 Іван"]
    assert "місце 1 із 1" in await ivan.says("/balans")
    assert "Оля" not in await ivan.says("/stat")
    olya.member.come_back()
    assert [await ivan.says(command) for command in commands] == before


async def test_whoever_is_away_as_a_week_ends_is_not_its_champion(world, group, olya, ivan, taras):
    await has_played(group, taras, olya, ivan)
    taras.member.leave()
    await world.wait(WEEK)
    taras.member.come_back()
    week = await taras.says("/top тиждень")
    assert week.endswith("2–8 березня: Оля — 1 бал")
    assert (await taras.says("/balans")).startswith(CROWNING)


@on_sqlite
async def test_leaving_from_a_seat_is_not_undone_by_the_deal(world, group, olya, ivan):
    await group.gather(2, "/gra 100")
    ivan.member.leave()
    await olya.taps("Почати")
    assert rows(await olya.says("/top")) == ["🥇 Оля — 1 000 фішок"]


@on_sqlite
async def test_a_member_check_finds_a_silent_leaver_and_a_tap_brings_them_back(
    world, group, olya, ivan
):
    def asked():
        return sum(made.method == "getChatMember" for made in world.telegram.calls)

    await plays(olya, ivan, command="/gra 100")
    group.chat.members_hidden = True
    olya.member.leave()
    await world.wait(3 * DAY)
    for _ in range(2):  # Telegram will not say, and is not pestered
        assert "🥇 Оля" in await ivan.says("/top") and asked() == 1
    group.chat.members_hidden = False
    await world.wait(DAY)
    assert rows(await ivan.says("/top")) == ["🥇 Іван — 900 фішок"]
    group.chat.members_hidden = True
    olya.member.come_back()
    await olya.taps("Тиждень")
    await world.wait(4)
    assert "🥇 Оля — 1 бал" in group.chat.from_bot[-1].text
