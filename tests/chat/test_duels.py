"""An unhurried duel in a group: how it begins, is played and is told."""

import asyncio
import json

import pytest

from core.cards import RANKS
from core.deal import commitment
from core.duel import MOST_DUELS
from gopnichky_bot.admin import people, standings
from tests.support.duels import (
    DAY,
    HOUR,
    begun,
    duel_message,
    friends,
    labels,
    lay,
    met,
    play,
    resign,
)
from tests.support.erasing import exported
from tests.support.invitations import commitment_in, invites
from tests.support.marks import on_postgres, on_sqlite
from tests.support.tables import plays
from tests.support.worked import olya_wins
from tests.support.world import mentioned, plain

ONE_HIGHER = [(rank + 1, rank) for rank in RANKS[:-1]]


def sent_to(person):
    """Every new message that the bot has sent to this private chat, even if since deleted."""
    calls = person.group.world.telegram.calls
    sends = [it for it in calls if it.method == "sendMessage" and not it.error]
    return [it.params for it in sends if int(it.params["chat_id"]) == person.id]


def with_sound(person):
    return [it["text"] for it in sent_to(person) if not it.get("disable_notification")]


async def to_the_end(mine, his):
    for cards in ONE_HIGHER:
        if duel_message(mine).button("Реванш"):
            break
        await play(mine, his, cards)
    await mine.group.world.wait(8)


async def test_a_duel_from_a_lone_lobby_to_its_result_adds_two_messages(world, group, olya, ivan):
    mine, _ = await met(olya, ivan)
    assert "почнеться дуель без поспіху" in await olya.says("/gra 900 стратегія")
    await olya.says("/slovo кіт")
    await world.wait(2 * DAY)
    notice = group.chat.showing("Прийняти")
    promised = commitment_in(notice)
    assert await ivan.taps("Прийняти") == ""
    his = await ivan.follows()
    assert "Оля та Іван грають без поспіху" in notice.text and labels(notice) == [["Зробити хід"]]
    assert await group.balances() == {"Оля": 1000, "Іван": 100, "pot": 900}
    assert "спишу ставку: 900" in duel_message(mine).text
    await to_the_end(mine, his)
    result = group.result
    assert "Перемагає Оля" in result.text and "поза досяжністю" in result.text and result.photo
    assert commitment(commitment_in(result)) == promised
    assert labels(result) == [["🔎 Розбір"], ["🔁 Реванш · 900"]]
    assert await group.balances() == {"Оля": 1900, "Іван": 100, "pot": 0}
    posted = [message for message in group.chat.from_bot if "кіт" not in message.text]
    assert posted == [notice, result] and not notice.keyboard
    assert "Твоя перемога! +900" in duel_message(mine).text
    assert "Слова: кіт," in await ivan.says("/perevirka")
    assert "Розбір партії 2" in await his.says("/rozbir")
    assert "1 партія, 1 перемога" in await olya.says("/stat")
    assert await world.sql("SELECT * FROM duels") == []


@on_sqlite
@pytest.mark.parametrize("typed", ["без поспіху", "стратегія 1 день", "на добу", "з другом"])
async def test_the_command_posts_an_invitation_at_the_usual_stake_with_no_lobby(group, olya, typed):
    assert "Дуель без поспіху · ставка 50 · до 5 березня" in await olya.says(f"/gra {typed}")
    assert not group.lobby and await group.balances() == {"Оля": 1000, "pot": 0}
    assert "Твоє запрошення чекає" in await olya.says(f"/gra {typed}")


@on_sqlite
async def test_a_challenge_by_reply_calls_its_rival_and_each_rival_gets_their_own(
    world, group, olya, ivan, taras
):
    for rival in ivan, taras:
        await olya.says("/gra без поспіху 20 туз14", reply_to=rival.member.say("ну?"))
    first, second = group.chat.from_bot
    assert (mentioned(first), mentioned(second)) == (["Іван"], ["Тарас"])
    assert "для іншої людини" in await taras.taps("Прийняти", first)
    await ivan.taps("Прийняти", first)
    assert "туз 14" in plain(duel_message(await ivan.follows()).text) and second.keyboard


@on_sqlite
async def test_what_cannot_be_an_unhurried_duel_is_refused_and_a_typo_gets_a_button(
    world, group, olya
):
    for typed in "наосліп", "3 партії", "бот":
        assert "лише одну партію «Стратегії»" in await olya.says(f"/gra без поспіху {typed}")
    assert "Бракує фішок" in await olya.says("/gra без поспіху 2000")
    await olya.says("/gra без поспіху 70 абищо")
    assert "чекає в групі" in await olya.taps("Дуель без поспіху")
    await world.wait(4)
    assert "ставка 70" in group.chat.showing("Прийняти").text
    await group.sets("Чат", "Запрошення")
    assert "вимкнули" in await olya.says("/gra без поспіху")


@on_sqlite
async def test_the_notice_leads_the_two_to_their_duel_and_tells_others_how_to_get_one(
    world, group, olya, ivan, taras
):
    await olya.says("/gra без поспіху")
    accept = (notice := group.chat.showing("Прийняти")).button("Прийняти")["callback_data"]
    for _ in range(2):
        assert await ivan.sends(accept, notice) == "" and ivan.led_to
    await world.wait(8)
    assert "/gra без поспіху" in await taras.taps("Зробити хід", notice)
    assert "чужа дуель" in await taras.in_private().says(f"/start {ivan.led_to.split('=')[1]}")
    assert await olya.taps("Зробити хід", notice) == ""
    mine = await olya.follows()
    stolen = duel_message(mine).button("К")["callback_data"]
    assert "чужа дуель" in await taras.in_private().sends(stolen)
    assert "не працює" in await mine.sends("duel:999:1:00000000:1:5")


@on_sqlite
async def test_two_who_are_both_there_play_on_one_message_each_in_silence(world, olya, ivan):
    mine, his = await begun(olya, ivan)
    before = len(sent_to(mine)), len(sent_to(his))
    await to_the_end(mine, his)
    await world.wait(DAY)
    assert (len(sent_to(mine)), len(sent_to(his))) == before


@on_sqlite
async def test_someone_away_gets_one_message_for_their_turn_and_one_reminder(world, olya, ivan):
    mine, his = await begun(olya, ivan)
    await lay(mine, 8, HOUR)
    before = len(with_sound(mine))
    await lay(his, 6)
    await lay(his, 2)
    await lay(his, 3)
    message = duel_message(mine)
    assert "Раунд 1: твоя 8, у суперника 6. Береш" in message.text and "Іван чекає" in message.text
    await world.wait(DAY - 60)
    assert len(with_sound(mine)) == before + 1
    await world.wait(5 * DAY)
    assert len(with_sound(mine)) == before + 2 and with_sound(mine)[-1].startswith("⏰")
    assert [m for m in mine.group.chat.from_bot if m.button("Здатися")] == [duel_message(mine)]


@on_sqlite
async def test_reminders_that_fall_due_together_leave_half_of_the_writes_free(world, olya):
    away = []
    for number in range(6):
        mine, his = await friends(olya, world.group(f"Двір {number}").person("Друг", 900 + number))
        await lay(mine, 8)
        away.append(his)
    await world.wait(HOUR)
    schedulers = (await world.boot(bot_writes_per_second=4)).schedulers
    schedulers["courier"].close()  # or its own waits would move the clock
    due = world.clock.time = world.clock.time + DAY
    await world.sql("UPDATE downtimes SET up_at = :now", now=due)
    await schedulers["duels"].step(due)
    await schedulers["duels"].drain()
    assert int(world.clock.time - due) == 2  # two at once, two a second later, and two more
    await world.boot()
    await world.wait(60)
    assert all(duel_message(person).text.startswith("⏰") for person in away)


@on_sqlite
async def test_someone_who_left_just_before_the_reveal_is_still_called(world, olya, ivan):
    mine, his = await begun(olya, ivan)
    await play(mine, his, (8, 6))
    before = len(with_sound(mine))
    await world.wait(310)
    assert len(with_sound(mine)) == before + 1


@on_sqlite
async def test_a_rivals_card_is_nowhere_before_the_reveal(world, olya, ivan):
    async def all_that_ivan_sees():
        await his.says("/dueli")
        message = duel_message(his)
        return message.text, message.keyboard, json.loads(await exported(world, ivan.id))["chats"]

    mine, his = await begun(olya, ivan)
    await lay(mine, 13)
    first = await all_that_ivan_sees()
    world.telegram.calls.clear()
    await lay(mine, 2)
    assert {int(it.params.get("chat_id", olya.id)) for it in world.telegram.calls} == {olya.id}
    assert await all_that_ivan_sees() == first
    assert "ключ поки таємний" in await ivan.says("/perevirka 1")
    assert "лише закінчені" in await his.sends(duel_data(his, "review")) + await his.says("/help")


def duel_data(person, action):
    return duel_message(person).buttons[0]["callback_data"].rsplit(":", 2)[0] + f":{action}"


@on_sqlite
async def test_a_second_tap_lays_nothing_in_the_next_round(world, olya, ivan):
    mine, his = await begun(olya, ivan)
    await lay(mine, 8)
    card = duel_message(his).button("6")["callback_data"]
    assert "Відкриваю" in await his.sends(card) and "уже зіграно" in await his.sends(card)
    await world.wait(8)
    assert "Твій хід" in duel_message(his).text and "Твої карти: Т" in await his.taps("·")


@on_sqlite
async def test_a_deleted_message_is_replaced_and_a_stale_one_loses_its_buttons(world, olya, ivan):
    mine, his = await begun(olya, ivan)
    await play(mine, his, (8, 6))
    del mine.group.chat.messages[duel_message(mine).id]
    await lay(his, 2, 400)
    old = duel_message(mine)
    await world.wait(2 * DAY - 1000)
    await lay(mine, 3)
    await world.wait(3 * DAY)
    assert old.id not in mine.group.chat.messages
    assert [m for m in mine.group.chat.from_bot if m.button("Здатися")] == [duel_message(mine)]


@on_sqlite
async def test_a_host_who_cannot_pay_is_told_and_lays_nothing(world, group, olya, ivan):
    mine, _ = await begun(olya, ivan, "200")
    await people.adjust(world.app.groups, group.chat.id, olya.id, -900, "так")
    assert "Ставка — 200 фішок, а вільних у тебе 100" in await lay(mine, 8)
    assert "Твій хід" in duel_message(mine).text
    await olya.says("/bonus")
    assert "Твоя карта: 8" in await lay(mine, 8)
    assert await group.balances() == {"Оля": 100, "Іван": 800, "pot": 400}


async def test_chips_in_a_duel_are_shown_and_still_count_as_ones_own(world, group, olya, ivan):
    _, his = await begun(olya, ivan, "900")
    assert "100 фішок, ще 900 у дуелях · місце 1 із 2" in await ivan.says("/balans")
    assert "100 фішок, ще 900 у дуелях" in await his.says("/balans")
    assert "Іван — 1 000" in await ivan.says("/top")
    assert "й так 1 000" in await ivan.says("/bonus")
    assert "ставка 100" in await ivan.says("/gra все")


async def test_the_group_plays_on_and_games_count_once_in_the_order_of_their_ending(
    world, group, olya, ivan, taras
):
    await group.deal(2, "/turnir 10")
    mine, his = await begun(olya, ivan)
    assert "Партія 4" in group.chat.showing("Зробити хід").text
    await play(mine, his, (8, 6))
    while group.board:
        await group.play()
        await world.wait(15)
    for _ in range(6):
        await plays(taras, olya)
    await resign(his)
    await world.wait(8)
    assert "10 партій" in await olya.says("/stat")
    assert "Розбір партії 4" in await olya.says("/rozbir")
    assert "Розбір партії 4" in await mine.says("/rozbir")
    before = await world.sql("SELECT * FROM careers ORDER BY player")
    await standings.recount(world.app.groups)
    assert await world.sql("SELECT * FROM careers ORDER BY player") == before


@on_sqlite
async def test_a_duel_that_ends_under_a_lobby_for_a_tournament_that_never_starts(
    world, group, olya, ivan, taras
):
    await taras.says("/turnir")
    mine, his = await begun(olya, ivan)
    await play(mine, his, (8, 6))
    await resign(mine)
    await taras.taps("Скасувати")
    assert "Партія 5" in await plays(olya, ivan)
    assert "2 партії" in await olya.says("/stat")


@on_sqlite
async def test_a_game_with_a_bot_goes_on_beside_it_in_the_group_and_in_private(
    world, group, olya, ivan
):
    await olya.says("/gra стратегія")
    await olya.taps("Зіграти з ботом")
    await world.wait(8)
    mine = olya.in_private()
    await mine.says("/gra")
    await ivan.taps("Прийняти", group.board)
    his = await ivan.follows()
    await play(mine, his, (8, 6))
    await mine.taps("К", mine.group.board)
    await world.wait(4)
    assert mine.group.round == 2 and "раунд 2" in duel_message(mine).text
    assert "🤖" in group.board.text and not group.board.button("Прийняти")


@on_sqlite
async def test_someone_who_cannot_be_written_to_is_mentioned_at_most_once_a_day(
    world, group, olya, ivan, taras
):
    for guest in ivan, taras:
        await olya.says("/gra без поспіху")
        await guest.taps("Прийняти")
        await guest.follows()
    await world.wait(DAY - 100)

    def calls():
        return [m for m in group.chat.from_bot if mentioned(m) == ["Оля"]]

    assert len(calls()) == 1 and not calls()[0].silent
    await olya.taps("Зробити хід", calls()[0])
    assert "Твій хід" in duel_message(await olya.follows()).text
    await world.wait(DAY / 2)
    assert len(calls()) == 1


@on_sqlite
async def test_dueli_lists_first_those_that_wait_and_a_card_offers_the_next(
    world, group, olya, ivan, taras
):
    mine, _ = await begun(olya, ivan)
    await lay(mine, 8, HOUR)
    await begun(olya, taras)
    await begun(olya, group.people[3])
    listed = await mine.says("/dueli")
    assert listed.index("Тарас") < listed.index("Соломія") < listed.index("Іван")
    assert "Твій хід, ще 47 год" in listed and "Хід суперника, ще 46 год" in listed
    await lay(mine, 8)
    await mine.taps("Твій хід", duel_message(mine))
    await world.wait(4)
    assert "Дуель: Тарас" in mine.group.chat.from_bot[-1].text
    await olya.says("/dueli")
    await olya.follows(group.chat.showing("Мої дуелі").button("Мої дуелі")["url"])
    assert "Твої дуелі" in mine.group.chat.from_bot[-1].text


@on_sqlite
async def test_ten_duels_a_person_and_one_for_a_pair(world, group, olya, ivan):
    await begun(olya, ivan)
    await ivan.says("/gra без поспіху")
    assert "У вас уже є дуель" in await olya.taps("Прийняти")
    assert "У вас уже є дуель" in await olya.says("/gra без поспіху", reply_to=ivan.last)
    await olya.says("/gra без поспіху 1")
    hers = group.chat.showing("Прийняти")
    for number in range(MOST_DUELS):
        await world.wait(60)
        await group.person(f"Гість{number}").says("/gra без поспіху 1")
        answer = await olya.taps("Прийняти")
    assert "У тебе вже 10 дуелей" in answer
    assert "У суперника вже 10" in await group.people[2].taps("Прийняти", hers)
    assert "У тебе вже 10 дуелей" in await olya.in_private().says("/gra з другом")


@on_sqlite
async def test_a_rematch_from_private_invites_in_the_group_and_the_rivals_tap_accepts(
    world, group, olya, ivan
):
    topic = group.chat.open_topic("Карти")
    mine, his = await met(olya, ivan)
    await olya.says("/gra без поспіху", topic=topic)
    await ivan.taps("Прийняти")
    await ivan.follows()
    await play(mine, his, (8, 6))
    await resign(his)
    for _ in range(2):
        assert "чекає в групі" in await his.taps("Реванш")
    await world.wait(8)
    [invitation] = [message for message in group.chat.from_bot if message.button("Прийняти")]
    assert mentioned(invitation) == ["Оля"] and invitation.topic == group.result.topic == topic
    await mine.taps("Реванш")
    await world.wait(8)
    assert "За весь час 1:0" in duel_message(mine).text and invitation.button("Зробити хід")


@on_sqlite
async def test_an_invitation_to_a_duel_outlasts_its_hosts_games_and_stands_three_days(
    world, group, olya
):
    notice = await invites(olya, "/gra стратегія")
    await olya_wins(group, 10)
    await world.wait(3 * DAY - 200)
    assert notice.button("Прийняти")
    await world.wait(200)
    assert "Час минув" in notice.text


@on_postgres
async def test_both_lay_at_once_through_two_processes(world, olya, ivan):
    players, older = await begun(olya, ivan), world.app
    apps = older, await world.boot()
    taps = [
        who.member.tap(card, duel_message(who)) for who, card in zip(players, "К2", strict=True)
    ]
    await asyncio.gather(*map(world.handle, [tap.update for tap in taps], apps))
    await world.wait(8)
    assert sorted("Відкриваю" in tap.answer for tap in taps) == [False, True]
    assert all("раунд 2" in duel_message(who).text for who in players)


@on_sqlite
async def test_telling_a_player_again_after_a_crash_sends_nothing_twice(world, olya, ivan):
    mine, his = await begun(olya, ivan)
    await lay(mine, 8, HOUR)
    before = len(sent_to(mine))
    await his.taps("6", duel_message(his))
    [(group_id, document)] = await world.sql("SELECT group_id, document FROM duels")
    await world.wait(8)
    # As if the process had died after posting, and before the group noted that.
    await world.sql("UPDATE duels SET document = :it, due = 0", it=document)
    await world.sql("UPDATE groups SET duel_at = 1 WHERE id = :id", id=group_id)
    await world.wait(8)
    assert len(sent_to(mine)) == before + 1
