"""A lone lobby's invitation: how it is made, accepted, found again and ended."""

import asyncio
import json
import re

import pytest

from core.deal import commitment
from gopnichky_bot.admin import people
from gopnichky_bot.services.subscribers.invitations import MOST_IN_A_GROUP
from tests.support.duels import labels
from tests.support.erasing import exported
from tests.support.invitations import commitment_in, invites
from tests.support.marks import on_postgres, on_sqlite
from tests.support.tables import key_in_seat_order, plays
from tests.support.worked import olya_wins
from tests.support.world import mentioned, plain

DAY = 24 * 3600


async def test_a_lone_lobby_frees_the_table_and_stays_as_an_invitation(world, group, olya):
    await olya.says("/gra 70 туз14")
    lobby, promised = group.lobby, commitment_in(group.lobby)
    assert "лишу запрошення на добу" in lobby.text and "зіграю за тебе" in lobby.text
    await olya.says("/slovo кіт")
    messages = len(group.chat.from_bot)
    await world.wait(125)
    assert "Оля шукає суперника" in lobby.text and "«кіт»" in lobby.text
    assert "Наосліп · туз 14 · ставка 70 · до 3 березня, 12:02" in lobby.text
    assert labels(lobby) == [["Прийняти · 70"], ["🤖 Зіграти з ботом", "Забрати запрошення"]]
    assert commitment_in(lobby) != promised and len(group.chat.from_bot) == messages
    assert await group.balances() == {"Оля": 1000, "pot": 0}
    assert await world.sql("SELECT live FROM groups") == [(None,)]
    assert "Твоє запрошення: Наосліп · туз 14 · ставка 70" in await olya.says("/balans")
    assert "запрошення чекає" in await olya.in_private().says("/balans")


@pytest.mark.parametrize("host_wins", [True, False])
async def test_a_blind_game_is_dealt_at_once_and_its_host_is_mentioned_once(
    world, group, olya, ivan, host_wins
):
    keys = [key_in_seat_order(2), "1" * 64]
    world.keys = ["a" * 64, keys[not host_wins]]
    notice = await invites(olya)
    promised = commitment_in(notice)
    await world.boot()
    assert "Роздаю карти" in await ivan.taps("Прийняти")
    assert await group.balances() == {"Оля": 950, "Іван": 950, "pot": 100}
    await world.wait(4)
    assert (group.state_of("Оля"), group.state_of("Іван")) == ("💤", "⏳")
    assert "прийнято" in notice.text and promised in notice.text and not notice.keyboard
    assert mentioned(group.board) == ["Іван"]
    await group.play()
    result = group.result
    assert commitment(commitment_in(result)) == promised and "Дуель" not in result.text
    assert f"Перемагає {'Оля' if host_wins else 'Іван'}" in result.text and "📖" in result.text
    assert mentioned(result).count("Оля") == 1 and len(group.chat.from_bot) == 3
    assert (await group.balances())["Оля"] == (1050 if host_wins else 950)


@on_sqlite
async def test_the_host_takes_over_by_laying_a_card_and_their_word_is_dealt(
    world, group, olya, ivan
):
    await olya.says("/gra")
    await olya.says("/slovo кіт")
    await world.wait(125)
    await ivan.taps("Прийняти")
    await world.wait(4)
    assert "знову в грі" in await olya.taps("Покласти карту")
    await group.play(1)
    assert group.state_of("Оля") == "⏳"
    await group.play()
    assert "Слова: кіт," in await ivan.says("/perevirka")


@on_sqlite
async def test_a_game_that_neither_plays_counts_for_both_and_is_no_duel(world, group, olya, ivan):
    await invites(olya, "/gra дуель")
    await ivan.taps("Прийняти")
    await world.wait(300)
    for person in (olya, ivan):
        assert "1 партія" in await person.says("/stat")
    assert "Дуель" not in group.result.text


@on_sqlite
async def test_two_people_who_never_meet_keep_a_series_going(world, group, olya, ivan, taras):
    await invites(olya, "/gra 10")
    for guest in (ivan, olya, ivan):
        await guest.taps("Прийняти")
        await world.wait(4)
        await group.play()
        await guest.taps("Реванш")
        await world.wait(3 * 3600)
        assert "для іншої людини" in await taras.taps("Прийняти")
        assert "твоє запрошення" in await guest.taps("Прийняти")
    assert sum(map(int, re.search(r"(\d):(\d)", group.result.text).groups())) == 3


@on_sqlite
async def test_a_named_challenge_waits_for_its_rival_alone(world, group, olya, ivan, taras):
    notice = await invites(olya, "/gra дуель", reply_to=ivan.member.say("ну?"))
    assert "Суперник — Іван" in notice.text
    assert "для іншої людини" in await taras.taps("Прийняти")
    assert "Прийняти" not in str(labels(await lobby_of(taras)))
    await taras.taps("Скасувати")
    assert "Роздаю" in await ivan.taps("Прийняти", notice)


async def lobby_of(person, command="/gra"):
    await person.says(command)
    return person.group.lobby


@on_sqlite
async def test_only_an_opener_who_was_told_leaves_one(world, group, olya, ivan):
    await group.gather(2)
    await world.wait(4)
    await olya.taps("Вийти")
    await world.wait(4)
    assert "стіл закриється" in (lobby := group.lobby).text
    await world.wait(125)
    assert not lobby.keyboard and not re.search("[0-9a-f]{64}", lobby.text)

    group.chat.write_forbidden = True
    await olya.says("/gra")
    await world.wait(700)
    group.chat.write_forbidden = False
    assert "запрошення" not in await olya.says("/balans")


async def withdrawn(group, olya):
    await olya.taps("Забрати запрошення")


async def by_an_admin(group, olya):
    assert "чуже" in await group.people[2].taps("Забрати запрошення")
    await group.admin.taps("Забрати запрошення")


async def by_command(group, olya):
    assert "забрано" in await olya.says("/skasuvaty")


async def replaced(group, olya):
    await invites(olya, "/gra 20")


async def expired(group, olya):
    await group.world.wait(DAY - 20)
    assert group.chat.showing("Прийняти")
    await group.world.wait(20)


async def played(group, olya):
    await plays(group.people[2], olya)


async def left(group, olya):
    olya.member.leave()


async def banned(group, olya):
    await group.admin.says("/vyhnaty", reply_to=olya.last)


async def to_be_erased(group, olya):
    alone = olya.in_private()
    await alone.says("/privacy")
    await alone.sends("me:sure")


async def erased(group, olya):
    await people.erase(group.world.app.groups, olya.id)
    assert "Оля" not in await group.world.dump()


async def reset(group, olya):
    await people.adjust(group.world.app.groups, group.chat.id, olya.id, 1, "так")
    await group.sets("Почати з нуля", "Так, почати з нуля")


async def upgraded(group, olya):
    group.chat.announce(*group.chat.upgrade(-1007))


async def switched_off(group, olya):
    await group.sets("Чат", "Запрошення")


ENDS = {
    **dict.fromkeys((withdrawn, by_an_admin, by_command), "забрано"),
    **dict.fromkeys((left, banned, to_be_erased, erased), "зараз не грає"),
    replaced: "є новіше",
    expired: "Час минув",
    played: "за іншим столом",
    reset: "з нуля",
    upgraded: "супергрупою",
    switched_off: "вимкнено",
}


@on_sqlite
@pytest.mark.parametrize("end", ENDS)
async def test_when_it_ends_its_buttons_go_and_a_late_tap_is_told_why(world, end):
    group = world.group(chat_id=-7, kind="group")
    group.chat.privacy_mode, (olya, ivan) = False, group.people[:2]
    notice = await invites(olya)
    accept = notice.button("Прийняти")["callback_data"]
    await end(group, olya)
    await world.wait(10)
    assert ENDS[end] in notice.text and not notice.keyboard
    before = await group.state()
    assert ENDS[end] in await ivan.sends(accept, notice)
    assert await group.state() == before and world.errors(400) == []


@on_sqlite
@pytest.mark.parametrize("end", [left, to_be_erased, switched_off])
async def test_a_lobby_takes_its_promise_back(world, group, olya, end):
    await lobby_of(olya)
    await end(group, olya)
    await world.wait(8)
    lobby = group.lobby
    assert "стіл закриється" in lobby.text
    await world.wait(125)
    assert "Компанія не зібралася" in lobby.text and not group.chat.showing("Прийняти")
    if end is not left:
        assert "лишу запрошення" not in await olya.says("/gra")


@on_sqlite
async def test_a_request_to_be_erased_holds_even_if_a_crash_keeps_it_from_the_group(
    world, group, olya, ivan
):
    await invites(olya)
    await world.sql("INSERT INTO erasures (player, due) VALUES (:who, :due)", who=olya.id, due=2e9)
    assert "зараз не грає" in await ivan.taps("Прийняти")


@on_sqlite
async def test_taps_meant_for_the_lobby_do_no_harm(world, group, olya, ivan):
    lobby = await lobby_of(olya)
    join, cancel = (lobby.button(x)["callback_data"] for x in ("Приєднатися", "Скасувати"))
    await world.wait(112)
    late = ivan.member.send_data(join, lobby)
    del world.telegram.pending[late.update["update_id"]]
    await world.wait(6)
    await world.handle(late.update)
    await world.wait(8)
    assert "став запрошенням" in late.answer and lobby.button("Прийняти")
    assert "забрано" in await olya.sends(cancel, lobby)


@on_sqlite
async def test_a_tidy_group_keeps_it_while_it_is_open(world, group, olya):
    await group.sets("Чат", "Прибирати")
    notice = await invites(olya)
    await world.wait(3600)
    assert notice.id in group.chat.messages
    await olya.taps("Забрати запрошення")
    await world.wait(310)
    assert notice.id not in group.chat.messages


@on_sqlite
async def test_the_house_rules_of_the_moment_apply(world, group, olya, ivan):
    topic = group.chat.open_topic("Карти")
    notice = await invites(olya, "/gra 100", topic=topic)
    for change, undo, why in [
        (("Пауза",), ("Пауза",), "на паузу"),
        (("Ставки", "🔝 50"), ("Ставки", "🔝 ∞"), "Найвища ставка"),
        (("Чат", "Лише ця тема"), ("Чат", "Лише ця тема"), "лише в одній темі"),
    ]:
        await group.sets(*change)
        assert why in await ivan.taps("Прийняти", notice)
        await group.sets(*undo)
    await group.admin.says("/vyhnaty", reply_to=ivan.member.say("гей"))
    assert "не пускають" in await ivan.taps("Прийняти", notice)
    await group.people[2].taps("Прийняти", notice)
    await world.wait(4)
    assert group.board.topic == topic


@on_sqlite
async def test_while_the_table_is_taken_the_advice_works(world, group, olya, ivan, taras):
    notice = await invites(olya)
    await taras.says("/gra 0")
    advice = await ivan.taps("Прийняти", notice)
    assert "Запрошення почекає" in advice and "«Приєднатися» там: Наосліп, без ставки" in advice
    await group.people[3].taps("Приєднатися")
    await taras.taps("Почати")
    assert "коли стіл звільниться" in await ivan.taps("Прийняти", notice)
    await world.wait(4)
    await group.play()
    assert "Роздаю" in await ivan.taps("Прийняти", notice)


@on_sqlite
async def test_an_invitation_does_not_jump_the_queue(world, group, olya, ivan, taras):
    notice = await invites(group.people[4])
    await group.deal(2)
    await taras.taps("Граю наступну")
    await group.play()
    assert "місця для черги" in await ivan.taps("Прийняти", notice)
    assert "місця для черги" in await group.people[4].taps("Зіграти з ботом", notice)
    assert "Роздаю" in await taras.taps("Прийняти", notice)


async def test_a_lone_lobby_offers_the_newest_that_its_host_can_accept(world, group, olya, ivan):
    taras, solomiya = group.people[2:4]
    await olya_wins(group, 900)
    await invites(taras, "/gra 20")
    await invites(solomiya, "/gra 30 стратегія")
    await invites(olya, "/gra 101")
    own = await invites(ivan, "/gra 5")
    lobby = await lobby_of(ivan, "/gra 100")
    assert labels(lobby)[0] == ["Прийняти: Соломія · 30 · Дуель без поспіху"]
    await solomiya.says("/skasuvaty")
    await world.wait(8)
    assert labels(lobby)[0] == ["Прийняти: Тарас · 20"]
    await ivan.says("/slovo пес")
    assert "Роздаю" in await ivan.taps("Прийняти", lobby)
    assert '"word":"пес"' in (await world.sql("SELECT live FROM groups"))[0][0]
    await world.wait(12)
    assert "Ставку повернуто" in lobby.text and not (lobby.keyboard or own.keyboard)
    assert await group.balances() == {
        "Оля": 1900,
        "Іван": 80,
        "Тарас": 980,
        "Соломія": 1000,
        "pot": 40,
    }


@on_sqlite
async def test_a_lone_lobby_offers_none_above_the_highest_stake(group, olya, ivan, taras):
    await invites(taras, "/gra 50")
    await invites(olya, "/gra 51")
    await group.sets("Ставки", "🔝 50")
    assert labels(await lobby_of(ivan, "/gra 10"))[0] == ["Прийняти: Тарас · 50"]


@on_postgres
async def test_of_two_who_accept_at_once_in_two_processes_one_plays(world, group, olya):
    notice, older = await invites(olya), world.app
    taps = [person.member.tap("Прийняти", notice) for person in group.people[1:3]]
    apps = older, await world.boot()
    await asyncio.gather(*map(world.handle, [tap.update for tap in taps], apps))
    assert sorted("Роздаю" in tap.answer for tap in taps) == [False, True]
    assert (await group.balances())["pot"] == 100


async def test_a_game_with_a_bot_makes_way_for_whoever_accepts(world, group, olya, ivan):
    lobby = await lobby_of(olya)
    assert "господар" in await ivan.taps("Зіграти з ботом")
    assert "запрошення чинне" in await olya.taps("Зіграти з ботом")
    assert "ще триває" in await olya.taps("Зіграти з ботом", lobby)
    await world.wait(8)
    board = group.board
    assert "без ставки" in board.text and "Наосліп" in board.text and lobby.button("Прийняти")
    assert await group.balances() == {"Оля": 1000, "pot": 0}
    await group.play(2)
    await group.people[2].taps("Граю наступну")
    advice = await ivan.says("/gra")
    assert "Ти в черзі" in advice and "«Прийняти» перерве" in advice
    assert "Роздаю" in await ivan.taps("Прийняти")
    await world.wait(12)
    assert any("не рахується" in message.text for message in group.chat.from_bot)
    assert (group.state_of("Оля"), group.state_of("Іван")) == ("💤", "⏳")
    assert "Черга: Тарас\n" in group.board.text
    await group.play()
    statistics = await olya.says("/stat")
    assert "1 партія" in statistics and "З ботами" not in statistics
    assert "Розбір партії 2" in await olya.says("/rozbir 2")


@on_sqlite
async def test_a_finished_game_with_a_bot_leaves_the_invitation_open(world, group, olya, ivan):
    notice = await invites(olya)
    assert "чуже" in await ivan.taps("Зіграти з ботом")
    await olya.taps("Зіграти з ботом")
    await world.wait(4)
    await group.play()
    assert "З ботами: 1 партія" in await olya.says("/stat")
    assert labels(group.result)[0] == ["Прийняти: Оля · 50"]
    assert "Роздаю" in await ivan.taps("Прийняти", group.result) and notice.keyboard


async def test_my_data_and_erasure_cover_a_host_and_a_rival(world, group, olya, ivan):
    world.keys = ["a" * 64, "b" * 64]
    notice = await invites(olya, "/gra дуель 30", reply_to=ivan.member.say("ну?"))
    for person, other in ((olya, ivan), (ivan, olya)):
        held = await exported(world, person.id)
        [invitation] = json.loads(held)["chats"][0]["invitations"]
        assert (invitation["host"], invitation["rival"], invitation["stake"]) == ("Оля", "Іван", 30)
        assert "b" * 64 not in held and f": {other.id}" not in held
    await people.erase(world.app.groups, ivan.id)
    assert "Іван" not in await world.dump()
    await world.wait(4)
    assert "Суперник більше не грає" in plain(notice.text)


@on_sqlite
async def test_my_data_leaves_out_an_invitation_that_has_expired(world, olya):
    async def exported_invitations():
        return json.loads(await exported(world, olya.id))["chats"][0].get("invitations", [])

    await invites(olya)
    assert len(await exported_invitations()) == 1
    world.clock.time += DAY  # with no commit, so the group's row still holds the invitation
    assert await exported_invitations() == []


@on_sqlite
async def test_no_invitation_waits_for_a_rival_who_has_left(world, group, olya, ivan, taras):
    await plays(olya, ivan)
    await olya.taps("Реванш")
    await world.wait(130)
    notice = group.chat.showing("Прийняти")
    ivan.member.leave()
    await world.wait(4)
    assert "Суперник більше не грає" in notice.text
    await olya.taps("Реванш")
    await world.wait(130)
    assert "Роздаю" in await taras.taps("Прийняти")


@on_sqlite
async def test_a_host_who_was_never_shown_alone_has_been_promised_nothing(world, group, olya, ivan):
    for person in (olya, ivan):
        await person.sends("play", group.chat.add(world.telegram.bot, "Грати"))
    await world.wait(120.1)
    await ivan.taps("Вийти")
    await world.wait(10)
    assert not group.chat.showing("Прийняти")


@on_sqlite
async def test_a_tidy_group_deletes_no_namesake_of_a_message_in_its_former_chat(world):
    group = world.group(chat_id=-7, kind="group")
    await group.sets("Чат", "Прибирати")
    await invites(group.people[0])
    await world.wait(600)
    await upgraded(group, None)
    said = [group.people[1].member.say("бла") for _ in range(9)]
    world.telegram.calls.clear()
    await world.wait(600)
    assert [call.method for call in world.telegram.calls if "Message" in call.method] == [
        "editMessageText"
    ]
    assert all(message.id in group.chat.messages for message in said)


@on_sqlite
async def test_a_clock_set_back_leaves_it_its_day(world, group, olya, ivan):
    notice = await invites(olya)
    world.clock.time -= 3600
    await olya.says("/balans")
    await world.wait(DAY + 10)
    assert not notice.keyboard
    assert "Час минув" in await ivan.sends(f"accept:{await tag_of(world)}", notice)


async def tag_of(world):
    return (await world.app.groups.past_table(1, 1)).tag


@on_sqlite
async def test_a_large_blind_stake_is_left_at_a_quarter_and_the_lobby_says_so(
    world, group, olya, ivan
):
    lobby = await lobby_of(olya, "/gra 600")
    assert "зіграю за тебе зі ставкою 250: це чверть твоїх фішок" in lobby.text
    await world.wait(125)
    await people.adjust(world.app.groups, group.chat.id, olya.id, -751, "так")
    before = await group.state()
    assert "бракує фішок" in await ivan.taps("Прийняти") and await group.state() == before
    await people.adjust(world.app.groups, group.chat.id, olya.id, 1, "так")
    assert "Роздаю" in await ivan.taps("Прийняти")
    assert await group.balances() == {"Оля": 0, "Іван": 750, "pot": 500}


@on_sqlite
async def test_no_invitation_stakes_more_than_the_quarter_that_its_host_has(world, group, olya):
    await lobby_of(olya, "/gra 250")
    await people.adjust(world.app.groups, group.chat.id, olya.id, -1, "так")
    await world.wait(125)
    assert not group.chat.showing("Прийняти")


@on_sqlite
async def test_a_tournaments_lobby_leaves_an_invitation_for_one_game(world, group, olya, ivan):
    assert "запрошення на добу на одну партію" in await olya.says("/turnir")
    await world.wait(125)
    await ivan.taps("Прийняти")
    await world.wait(4)
    await group.play()
    assert "Турнір" not in group.result.text and (await group.balances())["pot"] == 0


@on_sqlite
async def test_a_lone_lobby_that_another_member_replaces_leaves_its_invitation(
    world, group, olya, ivan
):
    lobby = await lobby_of(olya)
    await world.wait(30)
    await ivan.says("/gra 100")
    await world.wait(8)
    assert "Оля шукає суперника" in lobby.text and "ставка 100" in group.lobby.text


@on_sqlite
@pytest.mark.parametrize("button", ["Реванш", "Турнір"])
@pytest.mark.parametrize("dealt", [False, True])
async def test_any_table_with_only_the_host_and_bots_makes_way(
    world, group, olya, ivan, button, dealt
):
    notice = await invites(olya)
    await olya.taps("Зіграти з ботом")
    await world.wait(4)
    await group.play()
    await olya.taps(button)
    await world.wait(8)
    if dealt:
        await olya.taps("Почати")
        await world.wait(8)
    assert labels(group.board or group.lobby)[0] == ["Прийняти: Оля · 50"]
    assert "Роздаю" in await ivan.taps("Прийняти", notice)


@on_sqlite
async def test_a_named_rival_can_decline_after_the_lobby_has_closed(
    world, group, olya, ivan, taras
):
    lobby = await olya.says("/gra дуель", reply_to=ivan.member.say("ну?")) and group.lobby
    late = lobby.button("Відмовитися")["callback_data"]
    await world.wait(125)
    assert "лише той, кого викликали" in await taras.taps("Відмовитися", lobby)
    assert "відхилено" in await ivan.sends(late, lobby)
    await world.wait(4)
    assert "Виклик відхилено" in lobby.text and "відхилено" in await ivan.sends(late, lobby)


@on_sqlite
@pytest.mark.parametrize("mode", ["наосліп", "стратегія"])
async def test_two_who_tap_rematch_hours_apart_get_their_game(world, group, olya, ivan, mode):
    await group.deal(2, f"/gra {mode}")
    await group.play()
    result = group.result
    await olya.taps("Реванш", result)
    await world.wait(3 * 3600)
    await ivan.taps("Реванш", result)
    await world.wait(8)
    assert group.board if mode == "наосліп" else group.chat.showing("Зробити хід")
    assert not group.chat.showing("Прийняти")


@on_sqlite
async def test_skasuvaty_withdraws_an_admins_invitation_and_spares_other_peoples_lobby(
    world, group, olya
):
    own = await invites(group.admin, "/gra 10")
    await olya.says("/gra 0")
    assert "запрошення лишається" in await group.admin.says("/skasuvaty стіл")
    lobby = await lobby_of(olya, "/gra 0")
    assert "Запрошення забрано" in await group.admin.says("/skasuvaty")
    await world.wait(8)
    assert lobby.button("Приєднатися") and not own.keyboard


@on_sqlite
async def test_a_host_who_cancels_their_lobby_withdraws_their_invitation_too(world, group, olya):
    await invites(olya)
    await olya.says("/gra")
    assert "Стіл скасовано. Ставку повернуто. Запрошення забрано." in await olya.says("/skasuvaty")


@on_sqlite
async def test_a_group_holds_only_so_many(world, group, olya):
    for number in range(MOST_IN_A_GROUP):
        await group.person(f"Гість{number}").says("/gra без поспіху")
    assert f"вже {MOST_IN_A_GROUP} запрошень" in await olya.says("/gra без поспіху")
    assert "стіл закриється" in await olya.says("/gra")


@on_sqlite
async def test_a_reset_with_nothing_to_reset_leaves_it_standing(world, group, olya):
    notice = await invites(olya)
    assert "й так" in await group.sets("Почати з нуля", "Так, почати з нуля")
    assert notice.button("Прийняти")
