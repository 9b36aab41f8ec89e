import random

import pytest

from gopnichky_bot.sandbox.scripted import ScriptedPlayers
from tests.support.marks import on_sqlite
from tests.support.worked import olya_wins
from tests.support.world import plain


async def test_joining_moves_the_stake_into_the_pot_and_leaving_returns_it(group, olya, ivan):
    assert "ставка 100 · банк 100 фішок" in await olya.says("/gra 100")
    for _ in range(2):
        assert "Ти за столом" in await ivan.taps("Приєднатися")
        assert await group.balances() == {"Оля": 900, "Іван": 900, "pot": 200}
        assert "Повертаю 100 фішок" in await ivan.taps("Вийти")
        assert await group.balances() == {"Оля": 900, "Іван": 1000, "pot": 100}


@on_sqlite
async def test_the_next_seat_hosts_and_an_empty_lobby_closes(world, group, olya, ivan, taras):
    await group.gather(3)
    lobby = group.lobby
    await olya.taps("Вийти")
    assert "господар" in await taras.taps("Почати")
    await taras.taps("Вийти")
    assert "двоє" in await ivan.taps("Почати")
    await ivan.taps("Вийти")
    await world.wait(4)
    assert "Усі розійшлися" in lobby.text and not lobby.keyboard
    assert set((await group.balances()).values()) == {1000, 0}


async def test_a_vanished_host_is_refunded_and_the_next_gra_works(world, group, olya, ivan):
    world.keys = ["ab" * 32]
    await olya.says("/gra")
    lobby = group.lobby
    await world.wait(115)
    assert lobby.keyboard and "ab" * 32 not in lobby.text
    await world.wait(2)
    assert "Ставку спишу" in lobby.text and "ab" * 32 not in lobby.text
    assert await group.balances() == {"Оля": 1000, "pot": 0}
    assert "партія 2" in await ivan.says("/gra")


@on_sqlite
async def test_when_the_lobby_runs_out_two_players_are_dealt_in(world, group):
    await group.gather(2)
    await world.wait(120)
    assert group.round == 1


@on_sqlite
async def test_a_second_gra_brings_the_table_down_at_most_every_30_seconds(world, group, taras):
    await group.gather(2)
    first = group.lobby
    assert "Стіл уже відкрито" in await taras.says("/gra")
    second = group.lobby
    await world.wait(10)
    assert second.id > taras.last.id and first.id not in group.chat.messages
    assert "Стіл уже відкрито" in await taras.says("/gra")
    assert group.lobby is second
    await world.wait(20)
    await taras.says("/gra")
    assert group.lobby.id > taras.last.id


async def test_a_host_alone_for_30_seconds_gives_way(world, group, olya, ivan):
    await olya.says("/gra 100")
    await world.wait(27)
    assert "Бракує фішок" in await ivan.says("/gra 5000")
    assert await group.balances() == {"Оля": 900, "pot": 100}
    assert "партія 2" in await ivan.says("/gra 10")
    assert await group.balances() == {"Оля": 1000, "Іван": 990, "pot": 10}


@on_sqlite
async def test_nobody_is_seated_on_terms_that_they_did_not_see(world, group, olya, ivan):
    await olya.says("/gra")
    await olya.taps("Стратегія")
    assert "Умови щойно змінилися" in await ivan.taps("Приєднатися")
    await world.wait(2)
    assert "Стратегія · ставка" in group.lobby.text
    await ivan.taps("Приєднатися")
    assert "умови не змінюються" in await olya.taps("Туз 14")


async def test_a_ninth_player_is_refused_and_keeps_their_chips(group):
    await group.gather(8)
    before = await group.state()
    assert "Стіл повний" in await group.people[8].taps("Приєднатися")
    assert await group.state() == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/gra -5", "від’ємною"),
        ("/gra 2.5", "ціле число"),
        ("/gra abc", "Не розумію"),
        ("/gra 1001", "Бракує фішок"),
        ("/gra 1000000001", "Забагато"),
        ("/gra " + "1" * 201, "200 символів"),
    ],
    ids=lambda value: value[:16],
)
@on_sqlite
async def test_a_bad_stake_gets_a_cause_and_an_example(group, olya, command, cause):
    reply = await olya.says(command)
    assert cause in reply and "/gra " in reply
    assert await group.state() == [[], []]


async def test_too_few_chips_to_join_changes_nothing(world, group, olya, ivan):
    await group.deal(2, "/gra все")
    await group.play()
    chips = await group.balances()
    rich, poor = (olya, ivan) if chips["Оля"] else (ivan, olya)
    await rich.says("/gra 1 500")
    before = await group.state()
    answer = await poor.taps("Приєднатися")
    assert "скінчилися фішки" in answer and "/bonus" in answer and "/gra 0" in answer
    await world.wait(4)
    assert group.chat.showing("Забрати бонус").text.startswith(poor.name)
    assert "ставка 1 500, а в тебе 1 000 фішок" in await group.people[2].taps("Приєднатися")
    assert await group.state() == before


@on_sqlite
async def test_only_the_host_or_an_admin_cancels(world, group, olya, ivan):
    await group.gather(2)
    assert "господар або адмін" in await ivan.says("/skasuvaty")
    assert "господар або адмін" in await ivan.taps("Скасувати")
    assert "Ставки повернуто" in await group.admin.taps("Скасувати")
    await world.wait(10)
    await group.gather(2)
    assert "Ставки повернуто" in await olya.says("/cancel")
    assert await group.balances() == {"Оля": 1000, "Іван": 1000, "pot": 0}


@on_sqlite
async def test_a_command_that_spends_is_not_carried_out_when_late(world, group, olya):
    olya.member.say("/gra 100")
    world.clock.time += 301
    await world.wait(1)
    assert "запізненням" in group.chat.from_bot[-1].text
    assert await group.state() == [[], []]


async def test_a_rematch_opens_on_the_same_terms_and_seats_whoever_taps(world, group, olya, ivan):
    await group.deal(2, "/gra 70 туз14")
    await group.play()
    result = group.result
    await ivan.taps("Реванш", result)
    assert "вже за столом" in await ivan.taps("Реванш", result)
    await olya.taps("Реванш", result)
    await world.wait(8)
    assert "туз 14 · ставка 70 · банк 140 фішок" in plain(group.lobby.text)
    assert "1. Іван\n2. Оля" in group.lobby.text


@pytest.mark.parametrize("other", ["/gra 500", "/gra 70 стратегія", "/gra 70 туз14"])
@on_sqlite
async def test_a_rematch_never_joins_a_table_on_other_terms(group, ivan, taras, other):
    await olya_wins(group, 70)
    await taras.says(other)
    before = await group.balances()
    assert "Стіл уже відкрито" in await ivan.taps("Реванш")
    assert await group.balances() == before


@on_sqlite
async def test_a_lone_host_is_shown_to_those_who_name_no_other_terms(world, group, olya, ivan):
    await olya_wins(group, 70)
    await olya.says("/help")
    await olya.says("/gra 100 стратегія")
    for attempt in (
        lambda: ivan.taps("Грати"),
        lambda: ivan.taps("Реванш"),
        lambda: ivan.says("/gra"),
        lambda: ivan.says("/gra 100"),
        lambda: olya.says("/gra стратегія"),
    ):
        await world.wait(31)
        old = group.lobby
        await world.sql("UPDATE groups SET deadline = deadline + 40")
        assert "Стіл уже відкрито" in await attempt()
        await world.wait(4)
        assert group.lobby.id > old.id and "партія 2" in group.lobby.text
    assert "партія 3" in await ivan.says("/gra наосліп")


@on_sqlite
async def test_bots_keep_a_table_and_come_back_for_the_rematch(world, group, olya, ivan):
    await olya.says("/gra 0")
    for _ in range(2):
        await olya.taps("Посадити бота")
        await world.wait(20)
    assert "Стіл уже відкрито" in await ivan.says("/gra 10")
    await world.wait(300)
    await olya.taps("Реванш")
    await ivan.taps("Реванш")
    await world.wait(4)
    assert "1. Оля\n2. 🤖 Барига\n3. 🤖 Штир\n4. Іван" in group.lobby.text


def places(message):
    """Counted from the foot, where a chat is anchored."""
    rows = enumerate(reversed(message.keyboard))
    return {it["text"]: (n, row.index(it), len(row)) for n, row in rows for it in row}


@pytest.mark.parametrize("command", ["/gra", "/gra 0"])
@on_sqlite
async def test_buttons_stay_put_when_a_second_person_joins(world, group, olya, ivan, command):
    await olya.says(command)
    before = places(group.lobby)
    await ivan.taps("Приєднатися")
    await world.wait(4)
    after = places(group.lobby)
    assert before.keys() - after.keys() == {"🔄 Стратегія", "🔄 Туз 14", "🤖 Зіграти з ботом"}
    assert all(before[label] == after[label] for label in before.keys() & after.keys())


@on_sqlite
async def test_leaving_says_that_the_word_goes_too(group, ivan):
    await group.gather(2)
    await ivan.says("/slovo кіт")
    assert "Слово «кіт» вилучено" in await ivan.taps("Вийти")


@on_sqlite
async def test_a_broke_member_is_offered_the_bonus_in_public_once(world, group, ivan):
    await olya_wins(group, 1000)
    for _ in range(10):
        assert "/bonus" in await ivan.taps("Реванш")
        await world.wait(5)
    assert sum(bool(m.button("Забрати бонус")) for m in group.chat.from_bot) == 1


@pytest.mark.parametrize(("stake", "second"), [(100, "Іван"), (500, "Тарас")])
@on_sqlite
async def test_a_broke_automatic_member_takes_the_bonus_or_makes_way(
    world, group, olya, stake, second
):
    await olya_wins(group, 1000)
    scripted = ScriptedPlayers(group.chat, random.Random(1), think=(0, 0.5))
    scripted.members, scripted.size = [person.member for person in group.people[1:3]], 2
    await olya.says(f"/gra {stake}")
    for _ in range(20):
        scripted.step(world.clock.time)
        await world.wait(1)
    assert f"2. {second}" in group.lobby.text


@on_sqlite
async def test_a_newcomer_meets_four_buttons_and_then_three(world, group, olya, ivan):
    await olya.says("/help")
    await olya.taps("Грати")
    await world.wait(4)
    assert len(group.lobby.buttons) == 4 and len(group.lobby.text.split()) < 55
    await ivan.taps("Приєднатися")
    await olya.taps("Почати")
    await world.wait(8)
    assert len(group.board.buttons) == 3
    assert "Перша партія ще триває" in await olya.says("/stat")
    await group.play()
    await olya.taps("Грати")
    await world.wait(8)
    assert group.lobby.button("Стратегія")


@on_sqlite
async def test_cancelling_a_table_with_no_stake_claims_no_refund(olya):
    await olya.says("/gra 0")
    assert await olya.taps("Скасувати") == "Стіл скасовано."
