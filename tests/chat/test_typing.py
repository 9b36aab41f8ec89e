"""Commands as people type them."""

import pytest

from gopnichky_bot.handlers.routes import SPELLINGS
from gopnichky_bot.outbox import heights
from gopnichky_bot.views.commands import guide
from tests.support.marks import on_sqlite
from tests.support.worked import olya_wins
from tests.support.world import plain

pytestmark = on_sqlite


async def test_the_table_that_was_meant_opens(world, group, olya):
    group.chat.privacy_mode = False
    for command, stake in {
        **dict.fromkeys(["/gra!", "/gra 50 грн", "/gra @gopnichky_bot", "/гра!!!"], 50),
        **dict.fromkeys(["/gra 100.", "/gra на 100", "/gra100", "/gra100@gopnichky_bot"], 100),
        **dict.fromkeys(["/гра100", "/gra @Gopnichky_Bot 100", "/gra ставка 100!"], 100),
        **dict.fromkeys(["/gra,100", "/gra:100", "/gra100грн", "/gra 100,наосліп"], 100),
        **dict.fromkeys(["/gra пів", "/gra 50%", "/gra на половину"], 500),
        **dict.fromkeys(["/gra all", "/gra 100 %", "/gra1k"], "1 000"),
    }.items():
        assert f"ставка {stake} ·" in await olya.says(command), command
        await olya.taps("Скасувати")
        await world.wait(10)
    assert "ставка 100 ·" in await olya.says("/gra 100", photo=b"jpeg")


async def test_a_command_that_is_only_quoted_is_not_run(world, group, olya):
    quoted = olya.member.say("/gra 100")
    quoted.entities[0]["type"] = "code"
    await world.wait(4)
    assert group.chat.from_bot == []


@pytest.mark.parametrize(
    ("command", "named", "offered"),
    [
        ("/gra хто зі мною?", "«хто зі мною?»", "Наосліп · ставка 50"),
        ("/gra стратгія 20", "«стратгія»", "Стратегія · ставка 20"),
        ("/gra <b>пів</b> пів туз14", "«<b>пів</\u2060b>»", "Наосліп · туз 14 · ставка 500"),
        ("/gra 150% @all", "«150% @\u2060all»", "Наосліп · ставка 50"),
        ("/gra через 5 хв", "«через 5 хв»", "Наосліп · ставка 50"),
        ("/gra усі!", "«усі!»", "Наосліп · ставка 50"),
        ("/gra без ставки, хто?", "«хто?»", "Наосліп · без ставки"),
    ],
    ids=range(7),
)
async def test_an_ambiguous_table_is_offered_and_not_opened(
    world, group, olya, ivan, command, named, offered
):
    assert f"Не розумію {named}" in await olya.says(command)
    assert await group.state() == [[], []]
    for person in (olya, ivan):
        assert "Ти за столом" in await person.taps(offered)
    await world.wait(4)
    assert offered in group.lobby.text and "2. Іван" in group.lobby.text


async def test_a_gift_with_extra_words_waits_for_its_givers_tap(world, group, olya, ivan, taras):
    await olya_wins(group, 300)
    before = await group.state()
    said = await olya.says("/perekaz 100 на каву", reply_to=taras.member.say("кави б"))
    offer = group.chat.from_bot[-1]
    assert "Не розумію «на каву»" in said and [b["text"] for b in offer.buttons] == ["💸 Тарас"]
    assert "чужий" in await ivan.taps("Тарас")
    assert "не працює" in await olya.sends(offer.buttons[0]["callback_data"][:-1] + "5")
    assert await group.state() == before

    assert "Тарас отримує 100 фішок" in await olya.taps("Тарас")
    assert "уже зроблено" in await olya.taps("Тарас", offer)
    await world.wait(8)
    assert await group.balances() == {"Оля": 1200, "Іван": 700, "Тарас": 1100, "pot": 0}
    assert offer.id not in group.chat.messages and "Оля пригощає" in group.chat.from_bot[-1].text


@pytest.mark.parametrize("command", ["/perekaz @taras_test 100", "/perekaz 100"])
async def test_a_gift_to_someone_whom_telegram_hides_offers_the_recent_players(world, command):
    group = world.group(kind="group")
    olya, _, taras = group.people[:3]
    await taras.says("/balans")
    await olya_wins(group, 300)
    assert "Кому переказати 100 фішок" in await olya.says(command, reply_to=taras.last)
    assert [b["text"] for b in group.chat.from_bot[-1].buttons] == ["💸 Іван", "💸 Тарас"]
    await olya.says("/gra 250")
    assert "щонайбільше 50 фішок" in await olya.taps("Тарас")
    await olya.taps("Скасувати")
    assert "отримує 100" in await olya.taps("Тарас")

    await olya.says(command)
    await world.wait(3600)
    assert "час минув" in await olya.taps("Іван")


async def test_gifts_stop_while_too_many_receipts_are_unsent(world, group, olya, ivan):
    await olya_wins(group, 100)
    for _ in range(60):
        olya.member.say("/perekaz 1", reply_to=ivan.member.say("ще"))
    await world.wait(60)
    said = "\n".join(message.text for message in group.chat.from_bot)
    assert (await group.balances())["Оля"] == 1050 == 1100 - said.count("Іван отримує 1 фішку")
    assert "Зачекай" in said


async def test_every_command_has_a_cyrillic_spelling(group, olya):
    assert not any(names.isascii() for names in SPELLINGS.values())
    group.chat.privacy_mode = False
    for command, words in {
        "/бонус": "й так",
        "/правила": "згорає",
        "/переказ": "Скільки",
        "/settings": "тільки адміни",
        "/stats": "статистика",
        "/Історія": "стартові",
    }.items():
        assert words in await olya.says(command)


async def test_stat_in_reply_is_about_that_person(group, olya, ivan):
    await olya_wins(group, 100)
    assert "Іван: статистика\n\n1 партія, 0 п" in await olya.says(
        "/stat", reply_to=ivan.member.say("а я?")
    )
    assert "Оля: статистика" in await olya.says("/stat", reply_to=group.result)


async def test_in_private_examples_work_there_and_stat_says_what_it_covers(group, olya):
    await olya_wins(group, 100)
    me = olya.in_private()
    assert "лише партії зі мною" in await me.says("/stat")
    assert "в групі" in await me.says("/slovo кіт")
    for mistake in ("/gra -1", "/gra 5 ой", "/gra ой"):
        assert "Наприклад: /gra наосліп, /gra важко або /gra 3 боти" in await me.says(mistake)
    assert "Раунд 1" in await me.says("/gra наосліп")


async def test_a_new_name_shows_from_its_owners_next_command(group, olya):
    await olya_wins(group, 100)
    olya.member.user["first_name"] = "Аня 👩\u200d💻"
    assert "🥇 Аня 👩\u200d💻 — 1 100" in plain(await olya.says("/top"))


async def test_beside_a_lone_host_an_offer_does_what_its_command_would(world, group, olya, ivan):
    await olya.says("/gra пів")
    await world.wait(30)
    assert "Стіл уже відкрито" in await olya.says("/gra пів")
    assert "Стіл уже відкрито" in await ivan.says("/gra хто зі мною?")
    await world.wait(10)
    await ivan.says("/gra стратгія 20")
    assert "Ти за столом" in await ivan.taps("Стратегія · ставка 20")


async def test_a_receipt_counts_staked_chips_as_kept(group, olya, ivan):
    await olya_wins(group, 300)
    olya.member.say("/perekaz 30", reply_to=ivan.member.say("дай"))
    assert "лишає собі 1 270 фішок" in await olya.says("/gra все")


async def test_a_refund_or_a_bonus_needs_all_of_its_words_understood(world, group, olya, ivan):
    await olya_wins(group, 1000)
    await olya.says("/gra")
    await world.wait(125)
    await olya.says("/gra 70")
    before = await group.state()
    assert "Не розумію «500»" in await ivan.says("/bonus 500")
    assert "Не розумію «переказ»" in await olya.says("/skasuvaty переказ")
    assert await group.state() == before
    assert "забрано" in await olya.says("/skasuvaty запрошення") and group.lobby
    assert "Стіл скасовано" in await olya.says("/skasuvaty стіл!")


async def test_help_fits_a_screen_and_the_menus_are_short(group, olya):
    await olya.says("/help")
    message = group.chat.from_bot[-1]
    [fold] = [entity for entity in message.entities if entity["type"] == "expandable_blockquote"]
    assert heights.lines_of(message.text[: fold["offset"]]) + 3 + 4 <= 22  # the fold, the frame
    assert all(f"/{name} " in message.text for name in guide.COMMANDS)
    assert max(len(guide.menu(admin=admin)) for admin in (False, True)) == 6


@pytest.mark.parametrize(
    "words", ["/gra_стратегія_70", "/gra стратегія — 70", "/gra_70 - стратегія"]
)
async def test_dashes_and_underscores_only_set_words_apart(olya, words):
    assert await olya.says("/game_stats") == ""
    assert "Стратегія · ставка 70" in await olya.says(words)
