"""A person's own data: seeing it, and being erased."""

import json

import pytest
from sqlalchemy.exc import IntegrityError

from gopnichky_bot.admin import people
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.services.people.erasure import erase
from tests.support.erasing import DAY, asks_to_be_erased, days_pass, exported
from tests.support.marks import on_sqlite
from tests.support.worked import GAMES, olya_wins


@pytest.fixture
def olya(group):
    group.people[0] = group.person("Оля", 7_654_321_987)
    return group.people[0]


@on_sqlite
async def test_the_notice_names_the_contact_and_offers_the_data_only_in_private(world, olya):
    await world.boot(contact="<b>@pan")
    assert "власником бота: <b>@pan" in await olya.says("/privacy")
    assert "особистому" in await olya.sends("me:sure")
    [link] = olya.group.chat.from_bot[-1].buttons
    me = olya.in_private()
    assert "/slovo" in await me.says(f"/start {link['url'].rpartition('=')[2]}")
    assert me.group.chat.showing("Мої дані") and me.group.chat.showing("Стерти мене")


async def test_my_data_is_a_file_with_no_one_elses_id_and_no_live_key(world, group, olya):
    group.people[1] = ivan = group.person("Іван", 7_111_222_333)
    await olya_wins(group, 100)
    await group.deal(2)
    me = olya.in_private()
    await me.says("/privacy")
    assert "Збираю" in await me.taps("Мої дані") and "вже замовлено" not in await me.says("/stat")
    assert "уже замовлено" in await me.taps("Мої дані")
    [file] = [message.file.decode() for message in me.group.chat.from_bot if message.file]
    [(live,)] = await world.sql("SELECT live FROM groups WHERE id = 1")
    assert str(ivan.id) not in file and json.loads(live)["data"]["table"]["key"] not in file
    held = json.loads(file)["chats"][0]
    assert held["title"] == "Двір" and held["wallet"] == [{"name": "Оля", "balance": 1050}]
    assert [line["change"] for line in held["transfers"]] == [1000, -100, 200, -50]
    assert held["tables"][0]["score"] == GAMES[0]["scores"][0] and held["live_table"]["seat"] == 1
    assert held["rivalries"] == [{"rival": "Іван", "games": 1, "ahead": 1, "behind": 0}]


async def test_an_erasure_leaves_neither_name_nor_id_and_everyone_elses_past(
    world, group, olya, ivan, taras
):
    await olya_wins(group, 800)
    await olya.says("/perekaz 10", reply_to=ivan.member.say("дай"))
    await olya.says("/klych")
    await world.wait(7 * DAY)
    await group.deal(2, "/gra 0 стратегія")
    await world.wait(300)
    await ivan.says("/gra дуель 0", reply_to=olya.member.say("ні"))
    await olya.taps("Відмовитися")
    passing = world.group("Сусіди")
    guest = passing.person("Оля", olya.id)
    await guest.says("/gra 0")
    await olya.in_private().says("/gra")
    await world.wait(600)
    await group.admin.says("/vyhnaty", reply_to=olya.member.say("бувайте"))
    me = await asks_to_be_erased(olya)
    assert "Зітру твої дані 12 березня" in me.group.chat.from_bot[-1].text

    await days_pass(world, 2.99)
    assert "Оля" in await world.dump()
    await ivan.says("/gra 10")
    await taras.taps("Приєднатися")
    group.chat.set_bot_status("restricted")  # so that messages about her are still waiting
    await olya.says("/stat")
    await ivan.says("/stat", reply_to=olya.last)
    await group.admin.says("/povernuty")
    world.clock.time += 0.01 * DAY
    await world.app.erase_due(world.clock.time)
    me.group.chat.set_bot_status("kicked")
    await world.deliver()
    left = await world.dump()
    assert "Оля" not in left and str(olya.id) not in left

    group.chat.set_bot_status("member")
    await world.wait(700)
    assert "переказ (Хтось)" in await ivan.says("/istoriya")
    assert GAMES[0]["key"] in (proof := await ivan.says("/perevirka 1")) and "Хтось" in proof
    for view in ("", "тиждень", "рейтинг"):
        assert "Хтось" not in await ivan.says(f"/top {view}")
    assert (await group.balances())["Хтось"] == 0
    assert "1 000 фішок" in await olya.says("/balans") and "Ще жодної" in await olya.says("/stat")


@on_sqlite
async def test_playing_again_or_a_second_thought_calls_it_off(world, group, olya, ivan):
    await olya_wins(group, 100)
    await asks_to_be_erased(olya)
    his = await asks_to_be_erased(ivan)
    await his.taps("Не стирати")
    await olya.in_private().says("/gra")
    await days_pass(world, 4)
    assert await group.balances() == {"Оля": 1100, "Іван": 900, "pot": 0}


@on_sqlite
async def test_nobody_is_erased_from_a_seat_and_a_rematch_challenges_no_stand_in(
    world, group, olya, ivan
):
    await group.gather(2, "/gra дуель")
    before = await world.dump()
    with pytest.raises(CannotRun, match="sit at a table"):
        await people.erase(world.app.groups, olya.id)
    assert await world.dump() == before
    await world.wait(300)
    await people.erase(world.app.groups, olya.id)
    await ivan.taps("Реванш")
    await world.wait(4)
    assert "може будь-хто" in group.lobby.text and "Хтось" not in group.lobby.text


@on_sqlite
async def test_a_second_thought_counts_while_the_eraser_is_on_its_way(world, group, olya):
    await olya_wins(group, 100)
    await (await asks_to_be_erased(olya)).taps("Не стирати")
    await erase(world.app.groups, olya.id, "Хтось", as_asked=True)
    assert (await group.balances())["Оля"] == 1100


@on_sqlite
async def test_someone_who_only_queued_is_erased_and_costs_nobody_a_reply(world, group, olya):
    dot = group.person(".", 7_111_222_333)
    await group.deal(2)
    await dot.taps("Граю наступну")
    await world.wait(500)
    assert "in_the_last_queue" in await exported(world, dot.id)
    await dot.says("/klych")
    olya.member.say("/pravyla")
    await world.deliver()
    await people.erase(world.app.groups, dot.id)
    await world.wait(4)
    assert str(dot.id) not in await world.dump() and "Правила" in group.chat.from_bot[-1].text


@on_sqlite
async def test_an_unsent_result_calls_no_erased_person_to_the_table(world, group, taras):
    await group.deal(2)
    await taras.taps("Граю наступну")
    group.chat.set_bot_status("restricted")
    await world.wait(700)
    await people.erase(world.app.groups, taras.id)
    group.chat.set_bot_status("member")
    await world.wait(30)
    assert "Наступні" not in group.result.text


@pytest.mark.breaks_things
@on_sqlite
async def test_a_damaged_group_holds_up_no_other_groups_erasure(world, group, olya):
    other = world.group("Сусіди")
    for person in (olya, other.person("Оля", olya.id)):
        await person.says("/istoriya")
    await group.people[1].says("/gra")
    await world.sql("UPDATE groups SET live = '{' WHERE id = 1")
    with pytest.raises(CannotRun, match=r"cannot be read \(1\)"):
        await people.erase(world.app.groups, olya.id)
    assert "Оля" in await group.balances() and "Оля" not in await other.balances()


async def test_history_takes_a_stand_in_and_no_other_change(world, group, olya, ivan):
    await olya_wins(group, 100)
    await people.erase(world.app.groups, olya.id)
    his = f"'wallet:{ivan.id}'"
    for statement in (
        f"UPDATE transfers SET target = {his} WHERE reason = 'payout'",
        f"UPDATE transfers SET source = 'wallet:-1', amount = 1 WHERE source = {his}",
        "UPDATE transfers SET source = 'wallet:-1' WHERE source = 'pot:1'",
        "UPDATE transfers SET key = key || 'again'",
        "UPDATE outcomes SET player = player - 100, payout = 5 WHERE player < 0",
        "UPDATE outcomes SET player = 5 WHERE player < 0",
        "UPDATE past_tables SET document = replace(document, '100', '900')",
    ):
        with pytest.raises(IntegrityError, match="history is final"):
            await world.sql(statement)
