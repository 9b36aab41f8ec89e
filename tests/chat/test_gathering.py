"""Calls, more time, the queue and duels."""

import random

import pytest

from gopnichky_bot.sandbox.demo_members import DemoMembers
from gopnichky_bot.sandbox.scripted import ScriptedPlayers
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES, olya_wins
from tests.support.world import mentioned, plain


async def called_by(person, command="/gra"):
    """Whom a new lobby mentions. It is cancelled once they have had time to answer."""
    await person.says(command)
    names = mentioned(person.group.lobby)
    await person.group.world.wait(30)
    await person.taps("Скасувати")
    await person.group.world.wait(10)
    return names


async def test_a_lobby_calls_five_of_the_willing_in_turn(world, group, olya):
    for person in group.people[:8]:
        assert "Кликатиму" in await person.says("/klych")
    names, before = [person.name for person in group.people], len(group.chat.from_bot)
    assert await called_by(olya) == names[1:6]
    assert await called_by(olya) == names[6:8]
    assert await called_by(olya) == []
    await world.wait(1800)
    assert await called_by(group.people[1]) == [names[0], *names[2:6]]
    assert len(group.chat.from_bot) == before + 4
    assert await called_by(world.group("Сусіди").people[0]) == []


async def test_the_half_hour_counts_from_when_a_held_up_call_arrived(world, group, olya, ivan):
    await ivan.says("/klych")
    group.chat.write_forbidden = True
    await olya.says("/gra")
    await world.wait(400)
    group.chat.write_forbidden = False
    await world.wait(70)
    lobby = group.lobby
    assert mentioned(lobby) == ["Іван"]
    await world.wait(30)
    await olya.taps("Скасувати")
    await world.wait(lobby.date + 1790 - world.clock.time)
    assert await called_by(olya) == []
    assert await called_by(olya) == ["Іван"]


@on_sqlite
async def test_nobody_is_called_to_a_stake_that_they_cannot_pay(world, group, olya, ivan, taras):
    await olya_wins(group, 100)
    for person in (ivan, taras):
        await person.says("/klych")
    assert await called_by(olya, "/gra 901") == ["Тарас"]
    assert await called_by(olya, "/gra 900") == ["Іван"]


@on_sqlite
async def test_calls_stop_after_five_ignored_and_sitting_down_resets_that(world, group, olya, ivan):
    async def calls(times):
        heard = []
        for _ in range(times):
            heard += await called_by(olya)
            await world.wait(1800)
        return len(heard)

    await ivan.says("/klych")
    assert await calls(4) == 4
    await olya_wins(group, 1)
    await world.wait(1800)
    assert await calls(7) == 5
    assert "поки не кличу. Кликати знову: /klych" in await ivan.says("/balans")
    assert "без відповіді" in await ivan.says("/klych")
    assert await calls(1) == 1


@on_sqlite
async def test_the_button_only_ever_switches_calls_on(world, group, olya, ivan):
    await olya.says("/gra")
    for _ in range(2):
        assert "Кликатиму" in await ivan.taps("Клич мене")
    await world.wait(3)
    assert "Вимкнути: /klych" in await ivan.taps("Клич мене")
    assert "не кличу" in await ivan.says("/klych")
    await olya.taps("Скасувати")
    await world.wait(10)
    assert await called_by(olya) == []
    assert "для групи" in await olya.in_private().says("/klych")


async def test_a_rematch_calls_the_last_players_first_and_only_once(world, group, olya, ivan):
    await olya_wins(group, 10)
    await group.admin.says("/klych")
    await olya.taps("Реванш")
    await world.wait(4)
    assert mentioned(group.lobby) == ["Іван", "Адмін"]
    await ivan.taps("Приєднатися")
    await group.people[2].says("/gra")
    assert "Кличу: Адмін\n" in group.lobby.text and mentioned(group.lobby) == []


@on_sqlite
async def test_the_host_adds_five_minutes_twice_at_most(world, group, olya, ivan):
    await group.gather(2)
    assert "господар" in await ivan.taps("+5 хв")
    for second_tap in ("уже додано", "лише двічі"):
        assert "ще 5 хвилин" in await olya.taps("+5 хв")
        assert second_tap in await olya.taps("+5 хв")
        await world.wait(4)
    assert "Роздача о 12:12" in group.lobby.text
    await world.wait(707)
    assert not group.board
    await world.wait(2)
    assert group.round == 1


async def finish(group):
    """Up to the moment when the result appears."""
    for member in list(group.chat.members.values())[:8]:
        member.tap("Автогра")
    while not group.result:
        await group.world.wait(0.5)


async def test_the_queue_is_called_by_the_result_and_moves_no_chips(world, group, olya, taras):
    world.keys, solomiya = [GAMES[0]["key"]], group.people[3]
    await group.deal(2)
    before = await group.balances()
    for _ in range(2):
        assert "Ти в черзі" in await taras.taps("Граю наступну")
    assert "Ти в черзі" in await solomiya.says("/gra 100")
    assert "Ти граєш за цим столом" in await olya.taps("Граю наступну")
    await world.wait(4)
    assert "Черга: Тарас, Соломія" in group.board.text and await group.balances() == before
    await world.boot()
    await finish(group)
    assert mentioned(group.result) == ["Оля", "Тарас", "Соломія"]


@on_sqlite
async def test_the_last_players_cannot_shut_the_queue_out_for_30_seconds(world, group, olya, ivan):
    world.keys, taras = [GAMES[0]["key"]], group.people[2]
    await group.deal(2)
    await taras.taps("Граю наступну")
    await finish(group)
    assert "Спершу черга" in await olya.says("/gra 1001")
    assert "Спершу черга" in await olya.says("/gra дуель", reply_to=ivan.member.say("ще!"))
    await olya.says("/gra дуель")
    assert "тримаю місця" in await ivan.taps("Приєднатися")
    await olya.taps("Скасувати")
    for person in (olya, ivan):
        await person.taps("Реванш")
    await world.wait(17)
    assert "тримаю місця" in await olya.taps("Почати") and mentioned(group.lobby) == []
    await world.wait(2)
    assert "Роздаю" in await olya.taps("Почати")


@on_sqlite
async def test_bots_hurry_for_the_queue_and_leave_it_a_seat(world, group, olya, ivan):
    await olya.says("/gra 0 стратегія")
    for _ in range(7):
        await olya.taps("Посадити бота")
        await world.wait(4)
    await ivan.taps("Граю наступну")
    await world.wait(4)
    assert "Люди чекають" in group.board.text and "· 10 с" in plain(group.board.text)
    await world.wait(7)
    assert group.round == 2
    await finish(group)
    await olya.taps("Реванш")
    await world.wait(8)
    assert "тримаю місця" in await olya.taps("Посадити бота")
    assert "тримаю місця" in await group.admin.taps("Приєднатися")
    assert "Роздаю" in await ivan.taps("Приєднатися")


@on_sqlite
async def test_the_queue_holds_seven(group):
    await group.deal(2)
    answers = [await person.taps("Граю наступну") for person in group.people[2:]]
    assert ["в черзі" in answer for answer in answers] == [True] * 7 + [False]


async def test_a_duel_deals_when_it_is_accepted_and_its_rematch_is_a_challenge(
    world, group, olya, ivan, taras
):
    world.keys = [GAMES[0]["key"]]
    assert "Дуель · Наосліп · ставка 70" in await olya.says("/gra дуель 70")
    assert "Роздаю" in await ivan.taps("Приєднатися")
    assert "Стіл повний" in await taras.taps("Приєднатися")
    await world.wait(4)
    await group.play()
    assert await group.balances() == {"Оля": 1070, "Іван": 930, "pot": 0}
    await ivan.taps("Реванш")
    await world.wait(4)
    assert mentioned(group.lobby) == ["Оля"] and "кого викликали" in await taras.taps("Реванш")
    assert "Роздаю" in await olya.taps("Реванш")


@pytest.mark.parametrize(("declines", "words"), [(True, "відхилено"), (False, "Суперник — Іван")])
@on_sqlite
async def test_a_challenge_keeps_its_seat_and_frees_the_table_within_a_minute(
    world, group, olya, ivan, taras, declines, words
):
    await taras.says("/klych")
    await olya.says("/gra дуель", reply_to=ivan.member.say("слабо?"))
    lobby = group.lobby
    assert mentioned(lobby) == ["Іван"] and await group.balances() == {"Оля": 950, "pot": 50}
    assert "кого викликали" in await taras.taps("Приєднатися")
    assert "кого викликали" in await taras.taps("Відмовитися")
    if declines:
        await ivan.taps("Відмовитися")
    await world.wait(4 if declines else 55)
    assert words in lobby.text and await group.balances() == {"Оля": 1000, "pot": 0}


@on_sqlite
async def test_only_a_duel_is_a_challenge_and_only_to_someone_who_can_pay(group, olya, ivan):
    await olya_wins(group, 100)
    taunt = ivan.member.say("слабо?")
    assert "Суперникові бракує" in await olya.says("/gra дуель 901", reply_to=taunt)
    await olya.says("/gra", reply_to=taunt)
    assert mentioned(group.lobby) == []


@on_sqlite
async def test_a_duellists_rematch_never_seats_them_against_an_onlooker(world, group, olya, ivan):
    await group.gather(2, "/gra дуель")
    await world.wait(4)
    await finish(group)
    await group.people[2].taps("Реванш")
    await world.wait(8)
    assert mentioned(group.lobby) == [] and "може будь-хто" in group.lobby.text
    before = await group.balances()
    assert "Стіл уже відкрито" in await olya.taps("Реванш")
    assert await group.balances() == before and not group.board


@on_sqlite
async def test_an_onlookers_rematch_leaves_a_seat_for_whoever_played(world, group, olya, ivan):
    await olya.says("/gra 0")
    for _ in range(7):
        await olya.taps("Посадити бота")
        await world.wait(4)
    await finish(group)
    await ivan.taps("Реванш")
    await world.wait(8)
    assert "Роздаю" in await olya.taps("Приєднатися")


@on_sqlite
async def test_those_whom_the_queues_own_duel_leaves_out_keep_their_turn(world, group, olya):
    await group.admin.says("/klych")
    await group.deal(2)
    taras, solomiya, bohdan = group.people[2:5]
    for person in (taras, solomiya, bohdan):
        await person.taps("Граю наступну")
    await finish(group)
    await taras.says("/gra дуель")
    assert mentioned(group.lobby) == []
    await solomiya.taps("Приєднатися")
    await world.wait(8)
    assert "Черга: Богдан" in group.board.text


@on_sqlite
async def test_a_challenge_gives_way_to_no_other_table(world, group, olya, ivan, taras):
    await olya.says("/gra дуель", reply_to=ivan.member.say("слабо?"))
    await world.wait(30)
    assert "Прийняти її може Іван" in await taras.says("/gra 20")
    await world.wait(4)
    assert "Тебе вже викликали" in await ivan.says("/gra дуель")
    assert "Роздаю" in await ivan.taps("Приєднатися")


@on_sqlite
async def test_an_offer_says_what_its_button_would_really_open(group, olya, ivan):
    offer = await olya.says("/gra дуель негайно", reply_to=ivan.member.say("слабо?"))
    assert "зможе прийняти будь-хто" in offer
    assert "3 або 5. Наприклад: /turnir" in await olya.says("/turnir 4 партії")


@on_sqlite
async def test_the_demos_members_use_all_of_it(world, group, olya):
    scripted, seen = ScriptedPlayers(group.chat, random.Random(1), think=(0, 0.5)), set()
    scripted.members, scripted.size = [person.member for person in group.people[1:6]], 3
    demo_members = DemoMembers(group.chat, scripted)
    world.telegram.on_write = lambda _, message: seen.add(message.text)
    olya.member.say("привіт")
    for _ in range(650):
        for actor in (scripted, demo_members):
            actor.step(world.clock.time)
        await world.wait(1)
    for words in (
        "шукає суперника",
        "Виклик: Оля",
        "Кличу: Ярина",
        "Черга: ",
        "Наступні за стіл",
        "У турнірі перемагає",
    ):
        assert any(words in text for text in seen), words


@on_sqlite
async def test_the_demos_members_accept_a_newcomers_invitation(world, group, olya):
    await olya.says("/gra")
    await world.wait(125)
    scripted = ScriptedPlayers(group.chat, random.Random(1), think=(0, 0))
    scripted.members = [group.people[1].member]
    scripted.step(world.clock.time)
    await world.wait(4)
    assert group.state_of("Оля") == "💤"


@on_sqlite
async def test_nobody_is_called_who_has_left_with_or_without_a_wallet(world, olya, ivan, taras):
    await ivan.says("/balans")
    for person in (ivan, taras):
        await person.says("/klych")
        person.member.leave()
    assert await called_by(olya) == []
    taras.member.come_back()
    assert await called_by(olya) == ["Тарас"]
