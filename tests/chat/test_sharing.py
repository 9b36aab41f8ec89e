"""A game and a conversation in one chat, at Telegram's own limits."""

import pytest

from gopnichky_bot.sandbox import scripted
from gopnichky_bot.sandbox.errors import too_many_requests
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES, olya_wins
from tests.support.world import mentioned, plain

pytestmark = on_sqlite

ANSWERS = {"/balans": "💰", "/top": "Найбагатші", "/pravyla": "Правила", "/stat": "статистика"}


class BriskGame:
    """Four people who lay their cards the moment that they see a round."""

    def __init__(self, group):
        self.group, self.world = group, group.world
        self.sent, self.reveal_delays, self._last_card = [], [], None
        self.world.telegram.on_write = self._written

    def _written(self, _, message):
        now = self.world.clock.time
        self.sent.append((now, plain(message.text)))
        stage = (scripted.round_on(message) or 14) if "із 13" in message.text else 0
        if self._last_card and stage > self._last_card[0]:
            self.reveal_delays.append(now - self._last_card[1])
            self._last_card = None

    async def goes_on(self, seconds):
        for _ in range(round(seconds * 4)):
            if (board := self.group.board) and not self._last_card:
                for person in self.group.people[:4]:
                    if scripted.is_awaited(person.member, board):
                        person.member.tap("Покласти карту", board)
                        self._last_card = scripted.round_on(board), self.world.clock.time
            await self.world.wait(0.25)

    def wait_for(self, words, since):
        return min(at for at, text in self.sent if at >= since and words in text) - since


@pytest.fixture
async def game(world, group):
    await group.deal(4)
    yield BriskGame(group)
    assert world.errors(429) == []


@pytest.mark.parametrize("command", ANSWERS)
async def test_a_command_alone_is_answered_within_8_seconds_at_any_moment(world, game, command):
    for _ in range(8):  # the last two fall on the game's end
        asked = world.clock.time
        game.group.people[0].member.say(command)
        await game.goes_on(9.25)
        assert game.wait_for(ANSWERS[command], asked) <= 8
    assert game.group.result


async def test_four_commands_at_once_are_all_answered_within_30_seconds(world, game, olya):
    await game.goes_on(12)
    asked = world.clock.time
    for command in ANSWERS:
        olya.member.say(command)
    await game.goes_on(30)
    assert all(game.wait_for(words, asked) <= 30 for words in ANSWERS.values())
    assert max(game.reveal_delays) <= 8


async def test_a_command_every_2_seconds_delays_no_reveal_past_8(game):
    commands = list(ANSWERS)
    for number in range(55):
        game.group.people[number % 7].member.say(commands[number % 4])
        await game.goes_on(2)
    assert len(game.reveal_delays) == 13 and max(game.reveal_delays) <= 8


async def test_a_flooder_costs_the_game_nothing_and_others_are_still_answered(world, game, taras):
    for number in range(25):
        for variant in range(10):
            game.group.admin.member.say(f"/perevirka {number + 1}{variant}")
        await game.goes_on(2)
        if number == 10:
            asked, undisturbed = world.clock.time, list(game.reveal_delays)
            taras.member.say("/balans")
    assert max(undisturbed) <= 4.5 and game.wait_for("💰 Тарас", asked) <= 8


async def test_answers_are_as_of_their_sending_and_receipts_as_of_their_gift(
    world, group, olya, ivan, taras
):
    await olya_wins(group, 100)
    world.fail("send", too_many_requests(20))
    await olya.says("/perekaz 30", reply_to=taras.member.say("мені"))
    for person, command in [(ivan, "/top"), (ivan, "/gra 950"), (olya, "/perekaz 71")]:
        person.member.say(command, reply_to=taras.member.say("!"))
    taras.member.say("/balans")
    taras.member.say("/bonus")
    olya.member.say("/perekaz 60", reply_to=ivan.member.say("і мені"))
    taras.member.say("/perekaz 5", reply_to=ivan.member.say("ще"))
    await world.wait(40)
    said = plain("\n".join(message.text for message in group.chat.from_bot[3:]))
    for words in (
        "Тарас отримує 30 фішок. Оля пригощає й лишає собі 1 070 фішок",
        "Тарас — 1 025 фішок\n🥈 Оля — 1 010 фішок\n🥉 Іван — 965 фішок",
        "Іван отримує 60 фішок. Оля пригощає й лишає собі 1 010 фішок",
        "тепер уже вистачає",
        "щонайбільше 10 фішок",
        "💰 Тарас: 1 025 фішок",
        "й так 1 025 фішок",
    ):
        assert words in said


async def test_a_table_that_has_ended_meanwhile_is_not_called_taken(world, group, olya, taras):
    await group.gather(2)
    taras.member.say("/gra")
    await olya.taps("Скасувати")
    await world.wait(10)
    assert "вже вільний" in group.chat.from_bot[-1].text


async def test_a_receipt_and_a_result_wait_out_a_week_of_silence(world, group, olya, taras):
    await olya_wins(group, 100)
    await group.deal(2)
    group.chat.set_bot_status("restricted")
    for _ in range(2):
        olya.member.say("/perekaz 5", reply_to=taras.member.say("мені"))
    for number in range(30):
        olya.member.say(f"/perevirka {number}")
    await world.wait(700)
    world.clock.time += 7 * 86400
    await world.wait(1)
    group.chat.set_bot_status("member")
    await world.wait(30)
    said = plain("\n".join(message.text for message in group.chat.from_bot))
    assert said.count("Тарас отримує 5 фішок") == 2 and "Партія 2" in group.result.text


async def test_a_refund_is_reported_even_if_the_lobby_was_deleted(world, group, olya):
    await olya.says("/gra")
    del group.chat.messages[group.lobby.id]
    await world.wait(125)
    assert "Ставку спишу" in group.chat.from_bot[-1].text


# Staying in sight


def boards(group):
    return [message for message in group.chat.from_bot if "із 13" in message.text]


async def test_a_first_miss_is_mentioned_once_with_the_way_back(world, group, olya, ivan):
    world.keys = [GAMES[0]["key"]]
    await group.deal(2)
    first = group.board
    await olya.taps("Покласти карту")
    await world.wait(28)
    second = group.board
    assert boards(group) == [second] != [first] and mentioned(second) == ["Іван"]
    assert "Щоб повернутися, тисни «Покласти карту»" in second.text
    assert "Д  Оля" in plain(second.text) and "9* Іван" in second.text

    await group.play(1)
    await olya.taps("Покласти карту")
    await world.wait(16)
    assert (group.board, group.round, mentioned(second)) == (second, 4, [])
    assert "* карту покладено за гравця" in second.text


async def test_a_table_opened_under_a_channels_post_stays_in_its_comments(world, group, olya, ivan):
    post = group.chat.channel_post("Новина")
    await group.deal(2, reply_to=post)
    olya.member.say("/balans", reply_to=post)
    ivan.member.say("/balans", reply_to=group.board)
    group.admin.member.say("/balans")
    await world.wait(200)
    await olya.taps("Реванш")
    await world.wait(4)
    outside = [message for message in group.chat.from_bot if message.root is not post]
    assert [message.text[:7] for message in outside] == ["💰 Адмін"] and group.lobby


async def test_a_button_on_an_ordinary_reply_opens_a_table_that_quotes_nothing(world, group, olya):
    await olya.says("/help")
    await olya.taps("Грати")
    await world.wait(4)
    assert group.lobby.reply_to is None


async def test_comments_under_another_post_are_told_where_the_table_is(group, olya, ivan, taras):
    await olya_wins(group, 100)
    await ivan.says("/gra", reply_to=group.chat.channel_post("Перша"))
    second = group.chat.channel_post("Друга")
    assert "в іншій темі чи гілці" in await taras.says("/gra", reply_to=second)
    await group.world.wait(10)
    assert "Кому переказати" in await olya.says("/perekaz 5", reply_to=second)


async def test_deep_in_a_thread_the_table_replies_to_its_command(world, group, olya, ivan, taras):
    await group.deal(2, reply_to=ivan.member.say("я!", reply_to=taras.member.say("хто грає?")))
    assert [message.reply_to for message in group.chat.from_bot] == [olya.last] * 2


async def test_a_game_on_autoplay_follows_the_conversation_too(world, group, olya, ivan, taras):
    group.chat.privacy_mode = False
    await group.deal(2)
    for person in (olya, ivan):
        await person.taps("Автогра")
    await world.wait(4)
    talk = [taras.member.say("бла") for _ in range(12)]
    await world.wait(8)
    assert [board.id > talk[-1].id for board in boards(group)] == [True]
