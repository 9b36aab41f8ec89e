"""A person's home, and the solo games that begin there."""

import json
from urllib.parse import parse_qsl, urlencode

import pytest
from sqlalchemy import event

from benchmarks.history import add_groups
from gopnichky_bot.admin.switches import block
from gopnichky_bot.runtime.jobs import dealer
from gopnichky_bot.runtime.outbound.profile import Profile
from gopnichky_bot.sandbox.launch import launch, signed
from tests.support.marks import on_sqlite
from tests.support.pages import launch_data_of
from tests.support.tables import has_played
from tests.support.worked import olya_wins

DAY = 24 * 3600


def writes(world):
    return [x.method for x in world.telegram.calls if x.method.startswith(("send", "edit", "del"))]


async def win(world, tab):
    """One above the lowest card in every round."""
    for card in range(2, 14):
        assert await tab.lays(card) == ""
        await world.wait(3)
        await tab.until(lambda card=card: tab.round >= card)
    await world.wait(3)
    await tab.until(lambda: tab.frame["result"])


async def test_home_shows_tables_groups_and_games(world, group, olya, ivan, homes):
    await group.deal(2)
    await group.play()
    family = world.group("Сім’я")
    await family.person("Оля", olya.id).says("/balans")
    await family.people[2].says("/gra 20")
    await world.wait(3600)
    await group.deal(2, "/gra 30 стратегія")
    await olya.taps("К", group.board)

    home, chips = await homes.of(olya), (await group.balances())["Оля"]
    [table], [inviting, own], [game] = home["tables"], home["groups"], home["games"]
    assert (table["title"], table["turn"], table["due"]) == ("Двір", "Думає Іван", False)
    assert (await homes.of(ivan))["tables"][0]["turn"] == "Твій хід!"
    assert (await homes.goes_to(olya, table)).frame["pick"] == 13
    place = 1 if chips > 1000 else 2
    assert (
        own["about"].replace("1 0", "10")
        == f"{chips} фішок, ще 30 у грі\nМісце цього тижня: {place}"
    )
    assert own["link"] == f"https://t.me/c/{str(group.chat.id)[4:]}/{group.board.id}"
    assert inviting["invitation"] == "✉️ На тебе чекає запрошення\nНаосліп · ставка 20"
    assert inviting["link"].endswith(f"/{family.chat.showing('Прийняти').id}")
    assert ("Перемога" if place == 1 else "Поразка") in game["title"] and "Іван" in game["about"]
    assert group.result.button("Повтор")["url"].endswith(f"/replay/{game['replay']}")
    assert "Тарас" not in json.dumps(home, ensure_ascii=False) and not home["intro"]
    assert "Твоє запрошення" in (await homes.of(family.people[2]))["groups"][0]["invitation"]


@on_sqlite
@pytest.mark.parametrize("why", ["expired", "banned", "for another", "bot removed"])
async def test_no_invitation_is_shown_that_could_not_be_taken(world, group, olya, ivan, homes, why):
    await olya.says("/balans")
    if why == "for another":
        await ivan.says("/gra дуель", reply_to=group.people[2].member.say("гей"))
    else:
        await ivan.says("/gra")
    await world.wait(3600)
    assert group.chat.showing("Прийняти")
    if why == "banned":
        await group.admin.says("/vyhnaty", reply_to=olya.member.say("гей"))
    elif why == "bot removed":
        group.chat.set_bot_status("kicked")
        await world.wait(4)
    world.clock.time += DAY * (why == "expired")
    assert (await homes.of(olya))["groups"][0]["invitation"] == ""


async def test_a_group_is_hidden_while_they_have_left_it(world, olya, homes):
    group = world.group("Таємна", kind="group", chat_id=-77)
    group.people[1] = she = group.person("Оля", olya.id)
    await group.gather(2, "/gra 0")
    assert [(x["title"], x["link"]) for x in (await homes.of(she))["groups"]] == [("Таємна", None)]
    await group.people[0].taps("Почати")
    await world.wait(4)
    await group.play()
    await world.wait(60)
    await group.deal(2, "/gra 0")
    she.member.leave()
    await world.wait(1)
    home = await homes.of(she)
    assert home["tables"] == home["groups"] == home["games"] == []
    she.member.come_back()
    await world.wait(1)
    assert len((await homes.of(she))["games"]) == 1


async def test_someone_who_has_left_takes_no_place_in_the_week(world, group, olya, ivan, homes):
    await has_played(group, olya, ivan)
    assert (await homes.of(ivan))["groups"][0]["about"].endswith("Місце цього тижня: 2")
    olya.member.leave()
    await world.wait(1)
    assert (await homes.of(ivan))["groups"][0]["about"].endswith("Місце цього тижня: 1")


@on_sqlite
async def test_a_game_shows_the_chips_won_or_lost_net_of_the_stake(group, olya, ivan, homes):
    await olya_wins(group, 30)
    [won], [lost] = (await homes.of(olya))["games"], (await homes.of(ivan))["games"]
    assert won["title"].endswith(" · +30") and lost["title"].endswith(" · −30")


@on_sqlite
async def test_only_their_own_fresh_launch_data_shows_a_home(world, group, olya, taras, homes):
    await group.deal(2)
    hers, his = (dict(parse_qsl(homes.launch_data(person))) for person in (olya, taras))
    del hers["hash"]
    before = await world.dump()
    for forged in (
        "",
        urlencode(hers),
        urlencode(his | {"user": hers["user"]}),
        signed(hers, "1:another-bot"),
        signed(hers | {"auth_date": str(int(world.clock.time) - DAY - 1)}, world.telegram.token),
    ):
        for request in (("/home",), ("/home/tables",), ("/home/play", "POST")):
            assert await homes.ask(forged, *request) == 403
    home = await homes.of(taras, f"?player={olya.id}")
    assert home["tables"] == home["groups"] == home["games"] == [] and len(home["intro"]) == 3
    assert [await homes.of(olya, query) for query in ("?page=-1", "?page=x")] == [400, 400]
    assert (await homes.of(olya, f"?page={10**30}"))["groups"] == []
    assert await world.dump() == before
    assert [await homes.of(olya) for _ in range(70)][-1] == 429


async def test_one_in_500_groups_gets_a_page_for_the_same_queries(world, homes):
    queries = []
    engine = world.app.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *made: queries.append(made[2]))
    await add_groups(world.url, 500, games=0)
    group = world.group()
    await group.people[0].says("/balans")
    costs = []
    for person in (group.people[0], everywhere := group.person("Скрізь", 1)):
        queries.clear()
        home = await homes.of(person)
        costs.append(len(queries))
    assert costs == [7, 7] and len(home["groups"]) == 10 and home["more"]
    last = await homes.of(everywhere, "?page=49")
    assert len(last["groups"]) == 10 and not last["more"]


@on_sqlite
async def test_one_damaged_group_hides_no_other(world, group, olya, homes):
    await group.deal(2)
    await (other := world.group("Ціла")).person("Оля", olya.id).says("/balans")
    [(live,)] = await world.sql("SELECT live FROM groups WHERE chat_id != :id", id=other.chat.id)
    change = "UPDATE groups SET live = :live WHERE live IS NOT NULL"
    await world.sql(change, live=live[:-9])
    assert [x["title"] for x in (await homes.of(olya))["groups"]] == ["Ціла"]
    await world.sql(change, live=live)


@pytest.mark.parametrize("chat", ["never started", "blocked"])
async def test_solo_games_climb_the_ladder_and_write_nothing(world, olya, homes, chat, monkeypatch):
    monkeypatch.setattr(dealer, "choose_at", lambda rung, game, seat, _: game.hand(seat)[0])
    if chat == "blocked":
        olya.in_private().group.chat.set_bot_status("kicked")
        await world.wait(1)
    assert "ще не відкрито" in (await homes.asks_to_play(olya, "?rung=2"))["words"]
    assert await homes.asks_to_play(olya) == await homes.asks_to_play(olya)
    tab = await homes.plays(olya)
    await win(world, tab)
    assert "Ще одна перемога" in tab.frame["result"]["note"]
    assert (await homes.of(olya))["ladder"]["rungs"][0]["mark"] == "🏆 1 із 2"
    await tab.does("rematch")
    await tab.until(lambda: not tab.frame["result"])
    await win(world, tab)
    assert "Новий суперник" in tab.frame["result"]["note"]
    assert tab.frame["result"]["solo"] == {"words": "Далі — 🤖 Барига", "rung": 2}
    home = await homes.of(olya)
    assert [x["open"] for x in home["ladder"]["rungs"]] == [True, True, False, False]
    assert len(home["games"]) == 2 and home["groups"] == []
    assert (await homes.plays(olya)).frame["felt"]["seats"][1]["name"] == "🤖 Барига"
    await world.wait(3 * DAY)
    assert writes(world) == []
    if chat == "never started":
        assert "Рівень 2 з 4: 🤖 Барига" in await olya.in_private().says("/stat")


@on_sqlite
async def test_a_closed_page_waits_a_day_and_its_result_until_it_is_seen(world, olya, homes, tabs):
    tab = await homes.plays(olya)
    await tab.lays()
    await world.wait(3)
    await tabs.leave(tab)
    await world.wait(DAY - 60)
    [table] = (await homes.of(olya))["tables"]
    assert table["about"].startswith("Раунд 2 із 13") and table["due"]
    await world.wait(2 * DAY)
    home = await homes.of(olya)
    assert home["tables"] == [] and [x["token"] for x in home["unseen"]] == [table["token"]]
    tab = await homes.goes_to(olya, table)
    assert tab.frame["result"]["unseen"] and (await homes.of(olya))["unseen"]
    await tab.does("seen")
    assert (await homes.of(olya))["unseen"] == [] and writes(world) == []


@on_sqlite
async def test_gra_gives_a_solo_game_a_board_and_it_goes_on_there(world, olya, homes, tabs):
    tab, me = await homes.plays(olya), olya.in_private()
    await tab.lays()
    await world.wait(3)
    await tabs.leave(tab)
    await me.says("/stat")
    assert not me.group.board
    await me.says("/gra")
    assert me.group.round == 2
    await me.group.play()
    assert me.group.result and (await homes.of(olya))["unseen"] == []


@on_sqlite
async def test_a_first_game_teaches_and_can_be_given_up(world, olya, homes):
    tab = await homes.plays(olya)
    assert "Туз — наймолодша" in tab.frame["prompt"]
    await tab.lays(13)
    await world.wait(3)
    await tab.until(lambda: tab.round == 2)
    assert "лише раз" in tab.frame["notice"] and "приз лишається на кону" in tab.frame["notice"]
    await tab.does("resign")
    await tab.until(lambda: tab.frame["result"])
    assert tab.frame["result"]["title"] == "🏳 Оля здається в раунді 2"
    record = await homes.ask("", f"/replay/{tab.frame['result']['replay']}/record")
    assert record["ending"] == tab.frame["result"]["title"]
    await tab.does("rematch")
    await tab.until(lambda: not tab.frame["result"])
    await tab.lays(13)
    await world.wait(3)
    await tab.until(lambda: tab.round == 2)
    assert tab.frame["notice"] == "" and writes(world) == []


@on_sqlite
async def test_someone_whom_the_operator_has_blocked_gets_no_game(world, olya, homes):
    await (await homes.plays(olya)).does("resign")
    await block(world.app.groups, olya.id)
    assert "token" not in await homes.asks_to_play(olya)


@on_sqlite
async def test_the_menu_button_opens_home_while_there_are_pages(world, olya, homes):
    telegram, bot = world.telegram, world.app.bot
    for _ in range(2):
        await Profile(bot, world.address).step(1)
    assert [x.method for x in telegram.calls].count("setChatMenuButton") == 1
    address = launch(telegram, olya.member, telegram.menu_button)
    assert address.startswith(f"{world.address}/#")
    assert (await homes.ask(launch_data_of(address)))["intro"]
    await Profile(bot, None).step(1)
    assert telegram.menu_button == {"type": "commands"}
    own = telegram.menu_button = {
        "type": "web_app",
        "text": "Сайт",
        "web_app": {"url": "https://a.b"},
    }
    await Profile(bot, None).step(1)
    assert telegram.menu_button == own


@on_sqlite
async def test_a_table_that_names_them_but_seats_them_not_is_none_of_theirs(
    group, olya, ivan, homes
):
    await ivan.says("/balans")
    await olya.says("/gra дуель", reply_to=ivan.member.say("гей"))
    assert len((await homes.of(olya))["tables"]) == 1 and (await homes.of(ivan))["tables"] == []


@on_sqlite
@pytest.mark.parametrize("autoplay", [False, True])
async def test_a_solo_game_with_no_choice_left_ends_though_its_page_has_closed(
    world, olya, homes, tabs, autoplay
):
    tab = await homes.plays(olya)
    if autoplay:
        await tab.does("away")
    else:
        await tabs.play(tab, rounds=11)
        await tab.lays()
    await tabs.leave(tab)
    await world.wait(10)
    home = await homes.of(olya)
    assert not home["tables"] and len(home["unseen"]) == 1


@on_sqlite
async def test_home_tells_of_an_open_lobby_and_the_page_says_where_to_join_it(
    world, group, olya, ivan, taras, homes, tabs
):
    await group.deal(2)
    hello = tabs.hello(olya)
    await group.play()
    await taras.says("/gra 10")
    assert "У чаті відкрито стіл" in (await homes.of(olya))["groups"][0]["invitation"]
    said = await (await tabs.open(**hello)).does("rematch")
    assert "«Приєднатися»" in said and said.endswith("в чаті.")
