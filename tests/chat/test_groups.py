"""The many shapes that a real group takes."""

import pytest

from gopnichky_bot.sandbox.methods import call
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES

NEW_ID = -1002471352452


@on_sqlite
async def test_the_bot_says_hello_once_and_its_button_opens_a_table(world, group, olya):
    group.chat.bot_status = "left"
    group.chat.set_bot_status("member")
    await olya.says("/start@gopnichky_bot true")
    group.chat.set_bot_status("member")
    await world.wait(10)
    [hello] = group.chat.from_bot
    assert "/gra@gopnichky_bot" in hello.text
    await olya.taps("Грати")
    await world.wait(40)
    await group.people[1].taps("Грати")
    await world.wait(4)
    assert "1. Оля\n2. Іван" in group.lobby.text


@on_sqlite
async def test_every_command_and_alias_answers(world, group, olya):
    group.chat.privacy_mode = False
    for command, words in {
        "/start": "Додай мене в групу",
        "/help": "/gra@gopnichky_bot",
        "/privacy": "Що я зберігаю",
        "/pravyla": "згорає",
        "/RULES": "згорає",
        "/баланс": "1 000 фішок",
        "/Топ@gopnichky_bot": "Найбагатші",
        "/skasuvaty": "немає відкритого столу",
        "/slovo кіт": "немає відкритого столу",
        "/perevirka": "жодної партії",
        "/perevirka 7": "таким номером",
        "/perevirka сім": "Потрібен номер",
    }.items():
        assert words in await olya.says(command), command
    for command in ("/hra 7", "/game@gopnichky_bot 7", "/гра 7"):
        await world.wait(30)
        assert "ставка 7" in await olya.says(command)
    assert "/gra" in await olya.in_private().says("привіт")


@on_sqlite
async def test_other_bots_commands_edits_and_forwards_are_ignored(world, group, olya):
    group.chat.privacy_mode = False
    for words in ("/gra@other_bot", "/grand", "/гравець", "давай /gra"):
        assert await olya.says(words) == ""
    command = olya.member.say("/gra").to_json(group.chat.to_json())
    world.telegram.pending.clear()
    origin = {"type": "user", "date": 1, "sender_user": olya.member.user}
    await world.handle({"update_id": 1, "edited_message": command})
    await world.handle({"update_id": 2, "message": command | {"forward_origin": origin}})
    await world.wait(4)
    assert group.chat.from_bot == []


@on_sqlite
async def test_anonymous_senders_get_no_wallet_but_an_anonymous_admin_may_cancel(
    world, group, olya
):
    async def reply_to(member, words):
        member.say(words)
        await world.wait(4)
        return group.chat.from_bot[-1].text

    for ghost in (group.chat.anonymous_admin(), group.chat.channel()):
        for command in ("/gra", "/balans", "/bonus"):
            assert "обери свій профіль" in await reply_to(ghost, command)
    assert await group.balances() == {"pot": 0}
    await olya.says("/gra")
    assert "господар або адмін" in await reply_to(group.chat.channel(), "/skasuvaty")
    assert "Стіл скасовано" in await reply_to(group.chat.anonymous_admin(), "/skasuvaty")


async def test_ids_need_64_bits(world):
    group = world.group(chat_id=NEW_ID)
    group.people[0] = group.person("Велетень", 8_000_000_000)
    world.keys = [GAMES[0]["key"]]
    await group.deal(2)
    await group.play()
    assert "1 050 фішок" in await group.people[0].says("/balans")
    assert "1 перемога" in await group.people[0].says("/stat")


async def test_hostile_names_stay_text_and_can_be_told_apart(world, group):
    names = [
        "<b>_&amp;",
        " ",
        "\u200b\u3164",
        "\u202eשלום",
        "Я" * 128,
        "Оля",
        "Оля",
        "/gra\x00\n@all",
    ]
    group.people = [group.person(name) for name in names]
    await group.deal(8)
    rows = [line for line in group.board.text.splitlines() if line.endswith("⏳")]
    assert [row[:-6] for row in rows] == [
        "<b>_&amp;",
        "Гравець (2)",
        "Гравець (3)",
        "\u2068שלום\u2069",
        "Я" * 19 + "…",
        "Оля (6)",
        "Оля (7)",
        "/\u2060gra @\u2060all",
    ]
    await world.wait(200)
    assert group.result.photo
    standings = (await group.people[0].says("/top")).splitlines()[2:]
    assert len({line.split(" ", 1)[1].split(" — ")[0] for line in standings}) == 8


@on_sqlite
async def test_every_message_of_a_game_goes_to_its_topic(world, group, olya):
    topic = group.chat.open_topic("Карти")
    await group.gather(2, topic=topic)
    await world.wait(300)
    assert group.result
    await olya.taps("Реванш")
    await world.wait(4)
    assert [message.topic for message in group.chat.from_bot] == [topic] * 4


@on_sqlite
async def test_a_reply_thread_is_not_a_topic(group, olya, ivan):
    assert "партія 1" in await olya.says("/gra", reply_to=ivan.member.say("граємо?"))
    assert group.world.errors(400) == []


@on_sqlite
async def test_a_game_whose_topic_is_deleted_goes_on_in_general(world, group):
    topic = group.chat.open_topic("Карти")
    await group.deal(2, topic=topic)
    group.chat.delete_topic(topic)
    await world.wait(35)
    assert group.board.topic is None
    await group.play()
    assert group.result.topic is None


@on_sqlite
async def test_general_is_home_to_a_game_that_has_lost_its_topic(world, group, olya, taras):
    lost, only = map(group.chat.open_topic, ("Карти", "Ігри"))
    await group.gather(2, topic=lost)
    await group.admin.says("/nalashtuvannya", topic=only)
    for label in ("Чат", "Лише ця тема"):
        await group.admin.taps(label)
        await world.wait(4)
    group.chat.closed_topics = {lost}
    await olya.taps("Почати")
    await world.wait(8)
    before = group.board
    assert "лише в одній темі" not in await taras.says("/pravyla")
    await group.play(1)
    await world.wait(4)
    assert group.board is not before, "the long reply has buried it"
    await group.play()
    assert "лише в одній темі" in await taras.says("/pravyla")


@on_sqlite
async def test_a_closed_topic_sends_new_messages_to_general(world, group, olya):
    topic = group.chat.open_topic("Карти")
    await group.gather(2, topic=topic)
    group.chat.closed_topics = {topic, None}
    await olya.taps("Почати")
    await world.wait(60)
    assert not group.board
    group.chat.closed_topics = {topic}
    await world.wait(16)
    assert (group.board.topic, group.round) == (None, 1)


@on_sqlite
async def test_a_message_for_a_closed_topic_holds_up_no_other(world, group, olya):
    topic, other = group.chat.open_topic("Карти"), group.chat.open_topic("Інше")
    await group.deal(2, topic=topic)
    group.chat.closed_topics = {topic, None}
    await world.wait(100)
    assert not group.board and not group.result

    await group.deal(2, topic=other)
    group.admin.member.say("/help")
    olya.member.say("/balans", topic=other)
    await world.wait(31)
    assert "💰 Оля" in group.chat.from_bot[-2].text
    assert (group.board.topic, group.round) == (other, 2)
    group.chat.closed_topics = {None}
    await world.wait(200)
    assert {m.topic for m in group.chat.from_bot if m.button("Реванш")} == {topic, other}


@pytest.mark.parametrize("order", [1, -1], ids=["old chat first", "new chat first"])
async def test_wallets_and_the_table_follow_an_upgrade(world, order):
    world.keys, group = [GAMES[0]["key"]], world.group(chat_id=-400, kind="group")
    await group.deal(2)
    await group.play(3)
    late = group.people[0].member.tap("Покласти карту").update
    del world.telegram.pending[late["update_id"]]
    first, second = group.chat.upgrade(NEW_ID)[::order]
    group.chat.announce(first)
    await world.deliver()
    await world.handle(late)
    group.chat.announce(second)
    await world.wait(8)
    assert group.round == 4 and group.state_of("Оля") == "✅"
    await group.play()
    assert await group.balances() == {"Оля": 1050, "Іван": 950, "pot": 0}


@on_sqlite
async def test_a_list_left_behind_does_not_write_over_its_number_in_the_new_chat(world):
    group = world.group(chat_id=-400, kind="group")
    await group.gather(2)
    olya = group.people[0]
    await olya.says("/top")
    await world.wait(8)
    old = group.chat.showing("Тиждень")
    group.chat.announce(*group.chat.upgrade(NEW_ID))
    await world.wait(8)
    while old.id not in group.chat.messages:
        call(world.telegram, "sendMessage", {"chat_id": str(NEW_ID), "text": "інше"})
        await world.wait(5)
    olya.member.tap("Тиждень", old)
    await world.wait(8)
    assert group.chat.messages[old.id].text == "інше"
    assert group.chat.from_bot[-1].text.startswith("📅 Тиждень")


async def test_a_second_group_under_the_new_id_is_settled_and_retired(world):
    group = world.group(chat_id=-400, kind="group")
    await group.deal(2, "/gra 100")
    announcements = group.chat.upgrade(NEW_ID)
    await group.people[2].says("/gra 700")
    group.chat.announce(*announcements)
    await world.wait(20)
    assert await group.balances() == {"Оля": 900, "Іван": 900, "pot": 200}
    assert group.round == 1 and not group.lobby
    assert await world.sql("SELECT balance FROM accounts WHERE name = 'Тарас'") == [(1000,)]


async def test_a_failed_send_is_news_of_an_upgrade_too(world):
    group = world.group(chat_id=-400, kind="group")
    await group.gather(2)
    await group.people[0].taps("Почати")
    group.chat.upgrade(NEW_ID)
    await world.wait(8)
    assert group.round == 1
    assert await group.balances() == {"Оля": 950, "Іван": 950, "pot": 100}


@on_sqlite
async def test_an_old_chat_that_the_bot_never_knew_takes_nothing_over(world):
    group = world.group(chat_id=-400, kind="group")
    announcements = group.chat.upgrade(NEW_ID)
    await group.gather(2)
    group.chat.announce(*announcements)
    await world.wait(8)
    assert await group.balances() == {"Оля": 950, "Іван": 950, "pot": 100}


@on_sqlite
async def test_a_tap_on_an_orphaned_board_takes_its_buttons_off(world, group, olya):
    await group.deal(2)
    board = group.board
    sent = next(c for c in reversed(world.telegram.calls) if c.method == "sendMessage")
    await world.wait(2)
    twin = group.chat.messages[call(world.telegram, "sendMessage", sent.params)["message_id"]]
    await world.wait(2)
    assert "Твоя карта" in await olya.taps("Покласти карту", twin)
    await world.wait(8)
    assert not twin.keyboard and board.keyboard
