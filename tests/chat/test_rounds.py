import random

import pytest

from gopnichky_bot.sandbox import scripted
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES
from tests.support.world import plain


@pytest.mark.parametrize("worked", GAMES, ids=[game["name"] for game in GAMES])
@on_sqlite
async def test_a_worked_game_pays_as_written_in_the_chat(world, group, worked):
    world.keys = [worked["key"]]
    players = group.people[: len(worked["words"])]
    await group.gather(len(players), f"/gra {worked['stake']} туз {worked['ace']}")
    assert worked["commitment"] in group.lobby.text
    for person, word in zip(players, worked["words"], strict=True):
        if word:
            assert f"«{word}»" in await person.says(f"/slovo {word}")
    if len(players) < 8:
        await players[0].taps("Почати")
    await world.wait(4)
    await group.play(20)

    chips = await group.balances()
    assert [chips[p.name] - 1000 + worked["stake"] for p in players] == worked["payouts"]
    assert worked["key"] in group.result.text
    mentioned = [e["user"]["id"] for e in group.result.entities if e["type"] == "text_mention"]
    assert mentioned == [p.id for p, won in zip(players, worked["payouts"], strict=True) if won]
    assert ("🔥 Згора" in group.result.text) == bool(worked["burned"])


async def test_three_full_tables_in_a_row_keep_pace_within_the_default_limits(world, group):
    rng, players, shown = random.Random(7), group.people[:8], {}

    def note(chat, message):
        if "із 13" in message.text:
            shown.setdefault(scripted.round_on(message) or 14, world.clock.time)

    world.telegram.on_write = note
    for game in range(1, 4):
        shown.clear()
        if game == 1:
            players[0].member.say("/gra")
        else:
            await players[0].taps("Реванш")
        while not group.lobby:
            await world.wait(0.25)
        for person in players[1:]:
            await world.wait(rng.uniform(0.2, 1.5))
            await person.taps("Приєднатися")
        for number in range(1, 14):
            while number not in shown:
                await world.wait(0.25)
            awaited = [p for p in players if scripted.is_awaited(p.member, group.board)]
            for delay, person in zip(
                sorted(rng.uniform(1, 6) for _ in awaited), awaited, strict=True
            ):
                await world.wait(max(0, shown[number] + delay - world.clock.time))
                assert "Твоя карта:" in await person.taps("Покласти карту")
            last_card = world.clock.time
            while number + 1 not in shown:
                await world.wait(0.25)
            assert shown[number + 1] - last_card <= 6
            assert number == 1 or shown[number + 1] - shown[number] >= 3
        while len(group.chat.from_bot) < 3 * game:
            await world.wait(0.25)
        assert list(shown) == list(range(1, 15))
    await world.wait(60)
    assert len(group.chat.from_bot) == 9
    assert world.errors(429) == []


@on_sqlite
async def test_the_board_mentions_everyone_and_a_tap_names_the_card(world, group, olya, ivan):
    world.keys = [GAMES[0]["key"]]
    await group.deal(2)
    mentioned = [e["user"]["id"] for e in group.board.entities if e["type"] == "text_mention"]
    assert mentioned == [olya.id, ivan.id]
    assert await olya.taps("Покласти карту") == "Твоя карта: Д"
    assert await olya.taps("Покласти карту") == "Твоя карта вже на столі: Д"
    await world.wait(4)
    assert group.state_of("Оля") == "✅" and group.state_of("Іван") == "⏳"
    assert "Д" not in group.board.text


async def test_strange_and_stale_buttons_get_an_answer_and_change_nothing(
    world, group, olya, taras
):
    elsewhere = world.group("Інший двір")
    await elsewhere.deal(2)
    foreign = elsewhere.board.buttons[0]["callback_data"]
    await group.deal(2)
    first_round = group.board.buttons[0]["callback_data"]
    assert "зіграно або скасовано" in await olya.sends(foreign)
    await group.play(1)
    before = await group.state()

    assert "немає за цим столом" in await taras.taps("Покласти карту")
    assert "немає за цим столом" in await taras.taps("Автогра")
    assert "раунд уже зіграно" in await olya.sends(first_round)
    assert "раунд уже зіграно" in await olya.sends(first_round, inaccessible=True)
    assert "іншого режиму" in await olya.sends(first_round[:-1] + "2:13")
    assert "іншого режиму" in await olya.sends("hand" + first_round[3:-2])
    for made_up in (
        "x",
        "lay",
        first_round + "\n",
        "top:-1",
        "top:99999",
        "top:0",
        "wallets:0",
        "'; --",
    ):
        assert "не працює" in await olya.sends(made_up)
    assert "зіграно або скасовано" in await olya.sends("again:00000000:1")
    assert await group.state() == before
    await group.play()
    assert "зіграно або скасовано" in await olya.sends(first_round)
    assert group.result


async def test_an_update_delivered_twice_has_one_effect(world, group, olya, ivan):
    await olya.says("/gra")
    joined = ivan.member.tap("Приєднатися")
    await ivan.taps("Вийти")
    await world.handle(joined.update)
    assert await group.balances() == {"Оля": 950, "Іван": 1000, "pot": 50}


async def test_there_is_no_way_out_after_the_deal(group, olya, ivan):
    await group.gather(2, "/gra 1000")
    leave, cancel = group.data_of("Вийти"), group.lobby.button("Скасувати")["callback_data"]
    await olya.taps("Почати")
    await group.world.wait(4)
    before = await group.state()
    assert "до кінця" in await ivan.sends(leave)
    assert "до кінця" in await olya.sends(cancel)
    assert "до кінця" in await group.admin.says("/skasuvaty")
    assert "вільні фішки" in await ivan.says("/perekaz 1000", reply_to=olya.last)
    assert await group.state() == before


async def test_a_game_that_nobody_taps_shows_every_reveal_and_pays(world, group):
    world.keys, seen = [GAMES[0]["key"]], []
    await group.deal(2)
    world.telegram.on_write = lambda _, message: seen.append(message.text)
    await world.wait(30 + 15 + 11 * 3.4)
    assert [n for n in range(1, 14) if any(f"Раунд {n}: " in t for t in seen)] == [*range(1, 14)]
    assert await group.balances() == {"Оля": 1050, "Іван": 950, "pot": 0}
    assert world.errors(429) == []


@on_sqlite
async def test_the_first_round_gets_double_time(world, group):
    await group.deal(2)
    await world.wait(26.2)
    assert group.round == 1
    await world.wait(0.2)
    assert group.round == 2
    await world.wait(14.8)
    assert group.round == 2
    await world.wait(0.2)
    assert group.round == 3


@on_sqlite
async def test_an_absent_player_is_not_waited_for_until_they_tap(world, group, olya, ivan):
    world.keys = [GAMES[0]["key"]]
    await group.deal(2)
    stale = group.board.buttons[0]["callback_data"]
    for wait in (27, 16):
        await olya.taps("Покласти карту")
        await world.wait(wait)
    assert group.state_of("Іван") == "💤" and "тисни «Автогра»" in group.board.text
    await olya.taps("Покласти карту")
    await world.wait(4)
    assert group.round == 4

    assert "Ти знову в грі" in await ivan.sends(stale)
    await olya.taps("Покласти карту")
    await world.wait(4)
    assert group.round == 4 and group.state_of("Іван") == "⏳"


@on_sqlite
async def test_autoplay_tapped_twice_stays_on(world, group, olya, ivan):
    await group.deal(2)
    for person in (olya, olya, ivan):
        assert (await person.taps("Автогра")).startswith("Автогру ввімкнено")
    await world.wait(50)
    assert group.result


@on_sqlite
async def test_fifty_balances_merge_and_the_game_keeps_its_pace(world, group, olya, ivan, taras):
    await group.deal(2)
    for number in range(1, 11):
        for _ in range(5):
            taras.member.say("/balans")
            await world.wait(0.7)
        await olya.taps("Покласти карту")
        await ivan.taps("Покласти карту")
        for _ in range(2):  # a write or two, as the board may have had to come down first
            await world.wait(3.4 * (group.round == number))
        assert group.round == number + 1
    assert 1 <= sum("💰" in message.text for message in group.chat.from_bot) <= 12
    assert world.errors(429) == []


@on_sqlite
async def test_replies_that_wait_together_go_out_as_one_message(world, group):
    for person in group.people[:4]:
        person.member.say("/balans")
    group.people[4].member.say("/gra -1")
    await world.wait(10)
    [merged] = group.chat.from_bot
    assert merged.text.count("💰") == 4 and "Богдан → Сума" in merged.text


@on_sqlite
async def test_autoplay_tapped_later_brings_its_player_back(world, group, olya, ivan):
    await group.deal(2)
    await olya.taps("Автогра")
    await world.wait(3)
    for _ in range(2):
        assert "знову в грі" in await olya.taps("Автогра")
    await world.wait(4)
    assert group.state_of("Оля") == "⏳"


@on_sqlite
async def test_a_spectator_is_told_what_they_can_do_now(group, taras):
    await group.deal(2)
    answer = await taras.taps("Покласти карту")
    assert "Граю наступну" in answer and "Приєднатися" not in answer


@pytest.mark.parametrize(("usual", "short"), [(120, 30), (15, 5), (3, 3)])
@on_sqlite
async def test_turns_shorten_once_the_winner_cannot_change(world, group, olya, ivan, usual, short):
    await world.boot(turn_seconds=usual)
    world.keys = [GAMES[0]["key"]]  # Оля has 46 of 91 after round 11
    await group.gather(2)
    await olya.taps("Почати")
    await world.wait(1)
    hurried = []
    while group.round < 12:
        hurried.append("часу на хід менше" in group.board.text)
        for person in (olya, ivan):
            await person.taps("Покласти карту")
        while len(hurried) == group.round:
            await world.wait(0.1)
    assert not any(hurried) and ("часу на хід менше" in group.board.text) == (short < usual)
    assert f"· {short} с" in plain(group.board.text)
    [(deadline,)] = await world.sql("SELECT deadline FROM groups")
    assert deadline - world.clock.time == pytest.approx(short, abs=0.11)


@on_sqlite
async def test_a_table_records_how_it_ended_and_who_laid_cards_by_hand(world, group, olya):
    await group.deal(2, "/gra 0")
    await olya.taps("Покласти карту")
    await world.wait(200)
    await group.deal(2, "/gra 0")
    await group.sets("Дограти")
    await group.deal(2, "/gra 0")
    group.chat.set_bot_status("restricted")
    await world.wait(700)
    tables = [await world.app.groups.past_table(1, number) for number in (1, 2, 3)]
    assert [(table.ending, table.by_hand) for table in tables] == [
        ("played", {0}),
        ("played out", set()),
        ("unseen", set()),
    ]


@on_sqlite
async def test_a_tap_on_a_board_that_still_shows_autoplay_does_not_undo_the_return(
    world, group, olya
):
    await group.deal(2)
    await olya.taps("Автогра")
    await world.wait(4)
    stale = group.board.button("Автогра")["callback_data"]
    await olya.taps("Автогра")
    await world.wait(4)
    assert "вже знову в грі" in await olya.sends(stale, group.board)
    await world.wait(4)
    assert group.state_of("Оля") == "⏳"
    assert "Автогру ввімкнено" in await olya.taps("Автогра")
