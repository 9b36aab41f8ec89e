"""A board that talk has pushed off the screen comes down."""

import pytest

from benchmarks import sight
from tests.support import duels
from tests.support.marks import on_sqlite
from tests.support.world import mentioned


def talk(group, messages, words="бла", **options):
    for _ in range(messages):
        group.people[2].member.say(words, **options)


@on_sqlite
@pytest.mark.parametrize(
    ("kind", "privacy", "messages", "moves"),
    [
        ("supergroup", True, 5, True),
        ("supergroup", True, 4, False),
        ("group", True, 30, False),
        ("group", False, 5, True),
        ("group", False, 4, False),
        ("forum", True, 30, False),
        ("forum", False, 5, True),
    ],
)
async def test_six_short_messages_bury_it_where_the_bot_can_tell(
    world, kind, privacy, messages, moves
):
    group = world.group(kind="group" if kind == "group" else "supergroup")
    group.chat.privacy_mode = privacy
    topic = group.chat.open_topic("Карти") if kind == "forum" else None
    await group.deal(2, topic=topic)
    before = group.board
    talk(group, messages, topic=topic)
    talk(group, 1, "/weather", topic=topic)  # any command is heard, though not answered
    await world.wait(5)
    assert (group.board is not before) == moves and group.round == 1


@on_sqlite
@pytest.mark.parametrize("tall", [{"words": "бла " * 80}, {"photo": b"photo"}])
async def test_two_tall_messages_bury_it(world, group, tall):
    group.chat.privacy_mode = False
    await group.deal(2)
    talk(group, 2, **tall)
    await world.wait(5)
    assert group.board.id == max(group.chat.messages)


async def test_it_comes_down_silently_whenever_it_is_buried_and_the_clock_runs_on(
    world, group, olya
):
    group.chat.privacy_mode = False
    await group.deal(2, "/gra 0 стратегія")
    for number in range(1, 6):
        old, deadline = group.board, await world.sql("SELECT deadline FROM groups")
        talk(group, 6)
        await world.wait(6)
        new = group.board
        assert new.silent and not mentioned(new) and old.id not in group.chat.messages
        assert await world.sql("SELECT deadline FROM groups") == deadline and group.round == number
        await group.play(1)
    for _ in range(4):
        old = group.board
        talk(group, 6)
        await world.wait(6)
        assert group.board is not old and group.round == 6
    assert "Твої карти" in await olya.taps("Мої карти", old)


@on_sqlite
async def test_a_buried_lobby_comes_down_and_calls_nobody_again(world, group, olya, ivan):
    group.chat.privacy_mode = False
    await ivan.says("/klych")
    await olya.says("/gra")
    assert mentioned(group.lobby) == ["Іван"]
    for _ in range(3):
        old = group.lobby
        talk(group, 10)
        await world.wait(6)
        assert group.lobby.id == max(group.chat.messages) and old.id not in group.chat.messages
        assert group.lobby.silent and not mentioned(group.lobby)
    assert "Ти за столом" in await ivan.taps("Приєднатися", old)
    await world.wait(6)
    assert "2. Іван" in group.lobby.text


@on_sqlite
async def test_quick_players_do_not_leave_the_lobby_its_buttons(world, group):
    await group.gather(2)
    await group.people[0].taps("Почати")
    while not group.board or group.round < 3:
        for person in group.people[:2] if group.board else ():
            await person.taps("Покласти карту")
        await world.wait(0.25)
    assert not group.lobby


@on_sqlite
async def test_in_private_it_follows_a_long_answer_but_not_a_duel(world, olya, ivan):
    mine, his = await duels.friends(olya, ivan)
    await mine.says("/gra")
    await mine.says("/pravyla")
    assert mine.group.board is mine.group.chat.from_bot[-1]
    await duels.play(mine, his, (1, 2))
    await world.wait(600)
    assert duels.duel_message(mine) is mine.group.chat.from_bot[-1]


@on_sqlite
async def test_a_long_reply_brings_it_down_however_often(world, group, taras):
    await group.deal(2, "/gra стратегія")
    for command in "/pravyla", "/help", "/privacy", "/pravyla":
        await taras.says(command)
        await world.wait(4)
        assert group.board is group.chat.from_bot[-1] and group.round == 1


@on_sqlite
async def test_talk_costs_no_transaction_until_it_buries_a_board(world, group):
    group.chat.privacy_mode, commits = False, []
    await group.gather(2)
    world.app.groups.on_commit = commits.append
    talk(group, 4)
    await world.deliver()
    assert commits == []
    await group.people[0].taps("Почати")
    await world.wait(8)
    commits.clear()
    talk(group, 30)
    await world.deliver()
    assert len(commits) == 1


@on_sqlite
@pytest.mark.parametrize(
    ("kind", "messages", "again"),
    [("supergroup", 2, True), ("supergroup", 0, False), ("group", 0, True)],
)
async def test_in_privacy_mode_half_a_silent_turn_brings_it_down(world, kind, messages, again):
    group = world.group(chat_id=-4, kind=kind) if kind == "group" else world.group()
    await group.deal(2)
    first = group.board
    talk(group, messages)
    await world.wait(8)
    assert group.board is first
    await world.wait(10)
    second = group.board
    assert second is not first and second.silent and group.round == 1
    assert "· 30\xa0с" in first.text and "· 15\xa0с" in second.text
    await group.play(1)
    await world.wait(7)
    assert (group.board is not second) == again and group.round == 2


@on_sqlite
async def test_a_bot_that_hears_the_talk_makes_no_guess(world, group):
    group.chat.privacy_mode = False
    talk(group, 1)
    await group.deal(2)
    first = group.board
    await world.wait(22)
    assert group.board is first


@on_sqlite
async def test_a_first_miss_is_mentioned_aloud_after_any_number_of_moves(world, group, olya):
    group.chat.privacy_mode = False
    await group.deal(2, "/gra 0 стратегія")
    for _ in range(4):
        talk(group, 6)
        await world.wait(6)
        await group.play(1)
    number = group.round
    while group.round == number:
        await world.wait(1)
    assert mentioned(group.board) == ["Оля", "Іван"] and not group.board.silent


@pytest.mark.slow
async def test_in_a_chatty_group_it_is_in_sight_nearly_all_the_time():
    count = await sight.measure(5, 4, privacy_mode=False)
    assert count["in sight"] >= sight.AIM * count["awaited"] > 0
    assert count["replies"] and not (count["late replies"] or count["429"])


@on_sqlite
async def test_talk_in_a_forums_topic_shows_that_the_bot_hears_everything(world, group, olya):
    group.chat.privacy_mode = False
    topic = group.chat.open_topic("Карти")
    await olya.says("бла", topic=topic)
    await group.deal(2, topic=topic)
    first = group.board
    await world.wait(22)
    assert group.board is first


@on_sqlite
@pytest.mark.parametrize("privacy_mode", [True, False])
async def test_in_a_basic_group_only_an_admin_takes_a_bare_message_for_talk(world, privacy_mode):
    group = world.group(chat_id=-4, kind="group")
    group.chat.privacy_mode = privacy_mode
    await group.people[0].says("/balans")
    await group.people[0].says("дякую", reply_to=group.chat.from_bot[-1] if privacy_mode else None)
    await group.deal(2)
    first = group.board
    await world.wait(22)
    assert (group.board is not first) == privacy_mode
