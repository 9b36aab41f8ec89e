import random
from datetime import datetime

import pytest

from core.seats import Player
from gopnichky_bot.admin.people import adjust
from gopnichky_bot.clock import KYIV
from gopnichky_bot.services.queries.records import statistics
from tests.support.marks import on_sqlite
from tests.support.worked import olya_wins
from tests.support.world import plain


async def test_balances_and_standings_count_staked_chips_as_their_owners(group, olya, ivan, taras):
    await olya_wins(group, 21)
    await olya.says("/gra 500")
    assert await olya.says("/balans") == "💰 Оля: 521 фішка, ще 500 у грі · місце 1 із 2"
    assert "💰 Тарас: 1 000 фішок · місце 2 із 3\n" in await taras.says("/balance")
    assert "🥇 Оля — 1 021 фішка\n2. Тарас — 1 000 фішок\n🥉 Іван — 979 фішок" in await ivan.says(
        "/top"
    )


async def test_in_private_the_balance_is_a_line_per_group(world, group, olya):
    assert "поки немає" in await olya.in_private().says("/balans")
    await olya.says("/gra 100")
    await world.group("<Робота>").person("Оля", olya.id).says("/balans")
    reply = await olya.in_private().says("/balans")
    assert "Двір — 900 фішок, ще 100 у грі\n<Робота> — 1 000 фішок" in reply
    for command in ("/top", "/bonus", "/perekaz 5", "/istoriya"):
        assert "для групи" in await olya.in_private().says(command)


async def test_a_broke_player_claims_one_bonus_a_day_with_a_button(world, group, ivan):
    await olya_wins(group, 1000)
    reply = await ivan.says("/gra все")
    assert "/bonus" in reply and "/gra 0" in reply
    assert "300 фішок" in await ivan.taps("Забрати бонус")
    await world.boot()
    assert "після півночі" in await ivan.taps("Забрати бонус")
    assert "після півночі" in await ivan.says("/bonus")
    assert (await group.balances())["Іван"] == 300


@on_sqlite
async def test_staked_chips_count_against_the_bonus(group, olya, ivan):
    await olya_wins(group, 779)
    await ivan.says("/gra 200")
    assert "79 фішок" in await ivan.says("/bonus")
    assert "й так 1 779 фішок" in await olya.says("/bonus")


@pytest.mark.parametrize("day", [(2026, 3, 29), (2026, 10, 25), (2026, 12, 30)])
@on_sqlite
async def test_the_bonus_day_is_kyivs_even_when_the_clocks_change(world, group, ivan, day):
    await olya_wins(group, 1000)
    world.clock.time = datetime(*day, 0, 0, 1, tzinfo=KYIV).timestamp()
    assert "Тримай" in await ivan.says("/bonus")
    await olya_wins(group, 300)
    world.clock.time = datetime(*day, 23, 59, 58, tzinfo=KYIV).timestamp()
    assert "після півночі" in await ivan.says("/bonus")
    assert "Тримай" in await ivan.says("/bonus")


async def test_a_gift_comes_out_of_winnings_only(world, group, olya, ivan, taras):
    await olya_wins(group, 100)
    hello = taras.member.say("привіт")
    before = await group.state()
    for command, target, cause in [
        ("/perekaz -5", hello, "від’ємною"),
        ("/perekaz - 5", hello, "від’ємною"),
        ("/perekaz 0", hello, "Нуль"),
        ("/perekaz", hello, "Скільки"),
        ("/perekaz 101", hello, "щонайбільше 100 фішок"),
        ("/perekaz 5000", hello, "щонайбільше 100 фішок"),
        ("/perekaz 5", None, "Кому"),
        ("/perekaz 5", olya.last, "Собі"),
        ("/perekaz 5", group.result, "Боти"),
        ("/perekaz 5", group.chat.anonymous_admin().say("тихо"), "анонімні"),
    ]:
        assert cause in await olya.says(command, reply_to=target)
    olya.member.say("/perekaz 5", reply_to=hello)
    world.clock.time += 301
    await world.wait(4)
    assert await group.state() == before

    assert "Тарас отримує 21 фішку" in await olya.says("/perekaz 21", reply_to=hello)
    assert "Тарас отримує 79 фішок" in await olya.says("/perekaz все", reply_to=hello)
    assert await group.balances() == {"Оля": 1000, "Іван": 900, "Тарас": 1100, "pot": 0}


@on_sqlite
async def test_in_a_topic_a_gift_that_replies_to_nobody_pays_nobody(group, olya, ivan, taras):
    await olya_wins(group, 100)
    topic = group.chat.open_topic("Карти")
    group.chat.topics[topic].sender = ivan.member.user
    before = await group.state()
    assert "Кому" in await olya.says("/perekaz 50", topic=topic)
    assert await group.state() == before
    asked = taras.member.say("мені", topic=topic)
    assert "Тарас отримує" in await olya.says("/perekaz 50", topic=topic, reply_to=asked)


@on_sqlite
async def test_bonuses_and_opening_chips_cannot_be_pooled_by_gifts(world, group, olya, ivan, taras):
    await olya_wins(group, 900)
    people = [olya, ivan, taras, group.people[3]]
    rng, said = random.Random(3), [person.member.say("я тут") for person in people]
    for _ in range(150):
        command = rng.choice(["/bonus", "/perekaz все", f"/perekaz {rng.randint(1, 300)}"])
        rng.choice(people).member.say(command, reply_to=rng.choice(said))
        await world.wait(rng.choice([10, 86400]))
        chips = await group.balances()
        # Whatever anyone holds above 1 000 is Оля's winnings, passed on.
        assert sum(max(0, held - 1000) for held in chips.values()) <= 900
        assert min(chips.get(person.name, 1000) for person in people if person != ivan) >= 1000
    made = dict(await world.sql("SELECT reason, count(*) FROM transfers GROUP BY reason"))
    assert made["gift"] > 3 and made["bonus"]


@pytest.mark.parametrize(("lost", "answer"), [(700, "й так 300 фішок"), (701, "бонус: 1 фішку")])
@on_sqlite
async def test_the_bonus_is_for_those_below_300_and_not_at_it(group, ivan, lost, answer):
    await olya_wins(group, lost)
    assert ("/bonus" in await ivan.says("/balans")) == (lost > 700)
    assert answer in await ivan.says("/bonus")


@on_sqlite
async def test_the_result_shows_what_each_player_gained_or_lost(group):
    await olya_wins(group, 70)
    assert "Оля — 58 очок · +70\nІван — 33 очки · −70" in plain(group.result.text)


async def test_history_runs_a_balance_across_its_pages(world, group, olya, ivan):
    await olya_wins(group, 100)
    for _ in range(9):
        await olya.says("/perekaz 1", reply_to=ivan.member.say("дай"))
    first = await olya.says("/istoriya")
    assert "−1 переказ (Іван) → 1 091" in first and "+200 банк, партія 1 → 1 100" in first
    assert "чужа" in await ivan.taps("Далі ▶️")
    await olya.taps("Далі ▶️")
    await world.wait(8)
    lines = plain(group.chat.from_bot[-1].text).splitlines()[-2:]
    assert [line[6:] for line in lines] == [
        "−100 ставка, партія 1 → 900",
        "+1 000 стартові фішки → 1 000",
    ]
    assert [b["text"] for b in group.chat.from_bot[-1].buttons] == ["◀️ Назад"]


@on_sqlite
async def test_one_persons_paging_leaves_half_of_the_budget(world, group, olya, ivan):
    for number in range(25):
        group.person(f"Гравець {number}").member.say("/balans")
    await world.wait(60)
    await olya.says("/top")
    standings, began = group.chat.from_bot[-1], world.clock.time
    for tap in range(120):
        await olya.sends(f"top:{tap % 3}", standings)
        await world.wait(0.5)
    edits = [c for c in world.telegram.calls if c.method == "editMessageText" and c.at >= began]
    assert 3 <= len(edits) <= 12
    ivan.member.say("/gra")
    await world.wait(1.1)
    assert group.lobby


async def test_statistics_count_games_wins_and_streaks(group, olya, ivan):
    assert "Ще жодної партії" in await olya.says("/stat")
    await olya_wins(group, 100)
    await olya_wins(group, 11)
    reply = await olya.says("/stat")
    assert "2 партії, 2 перемоги (100%)" in reply and "+111" in reply
    assert "виграш: 100 фішок" in reply and "поспіль: 2, рекорд — 2" in reply
    assert group.chat.from_bot[-1].photo
    assert "0 перемог (0%)\nПідсумок усіх партій: −111" in await ivan.says("/stat")


@on_sqlite
async def test_the_chart_does_not_count_a_live_stake_as_lost(world, group, olya):
    await olya_wins(group, 100)
    await olya.says("/gra 60")
    await olya.says("/perekaz 10", reply_to=group.people[1].member.say("дай"))
    async with world.app.groups.by_chat(group.chat.id) as tx:
        found = await statistics(tx, Player(olya.id, olya.name))
    assert found.chart.balances == (1000, 1100, 1090)


async def leave_with(group, person, chips):
    await person.says("/balans")
    await adjust(group.world.app.groups, group.chat.id, person.id, chips - 1000, "так треба")


@on_sqlite
async def test_a_stake_on_the_table_counts_toward_the_bonus(group, olya):
    await leave_with(group, olya, 280)
    await olya.says("/gra 100")
    assert "20 фішок" in await olya.says("/bonus")
    assert await group.balances() == {"Оля": 200, "pot": 100}


@on_sqlite
async def test_exactly_enough_chips_by_the_time_of_the_reply_are_enough(group, olya):
    await leave_with(group, olya, 0)
    olya.member.say("/gra 300")
    assert "тепер уже вистачає" in await olya.says("/bonus")


@on_sqlite
async def test_a_share_is_named_and_waits_for_a_tap(world, group, olya, taras):
    await olya_wins(group, 900)
    asked = await olya.says("/perekaz пів", reply_to=taras.member.say("мені"))
    assert "понад стартові" in asked and "450 фішок" in asked
    assert (await group.balances())["Оля"] == 1900
    await olya.taps("Тарас")
    assert (await group.balances())["Оля"] == 1450


@on_sqlite
async def test_a_button_that_stakes_chips_shows_how_many(world, group, olya, ivan):
    await olya.says("/pravyla")
    rules = group.chat.from_bot[-1]
    await olya_wins(group, 300)
    labels = [button["text"] for button in (*rules.buttons, *group.result.buttons)]
    assert labels == ["🃏 Грати · 50", "🔁 Реванш · 300", "🏆 Турнір · 300"]
    assert "лишають свої умови" in await group.sets("Ставки", "100")
    assert "50 фішок" in await ivan.taps("Грати", rules)


async def test_history_calls_a_tournament_a_tournament(world, group, olya):
    await olya_wins(group, 10)
    await group.deal(2, "/turnir_70")
    assert "−70 ставка, турнір 2" in await olya.says("/istoriya")
    await world.wait(400)
    assert sum("Бал — за" in message.text for message in group.chat.from_bot) == 1
    history = await olya.says("/istoriya")
    assert "−70 ставка, турнір 2" in history and "−10 ставка, партія 1" in history
