"""One game, played on the page and in the chat."""

import asyncio
import json

import pytest

from core.seats import Player
from gopnichky_bot.admin.switches import block
from gopnichky_bot.link_tokens import LinkTokens, TableRef
from gopnichky_bot.services.house_rules import keep_to_topic
from gopnichky_bot.store.documents import LIVE
from gopnichky_bot.views.page.table import Viewer, live_frame
from tests.support.marks import on_postgres, on_sqlite
from tests.support.pages import Tab
from tests.support.world import mentioned, plain


def writes(world, since):
    calls = [made for made in world.telegram.calls if made.at >= since]
    return [made for made in calls if made.method.startswith(("send", "edit", "delete"))]


async def missed_turns(world):
    [(live,)] = await world.sql("SELECT live FROM groups WHERE live IS NOT NULL")
    return '"laid_for":[]' not in live


async def test_a_game_wholly_on_the_page_takes_six_writes(world, group, olya, ivan, tabs):
    await group.gather(2, "/gra стратегія")
    await world.wait(10)
    dealt_at = world.clock.time
    await olya.taps("Почати")
    await world.wait(2)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    await tabs.play(hers, his, rounds=8)
    assert "оновлюю зрідка" in group.board.text and group.round < hers.round
    await tabs.play(hers, his)
    await world.wait(5)

    assert len(writes(world, dealt_at)) <= 6
    edits = [x.at for x in writes(world, dealt_at) if "Раунд" in x.params.get("text", "")[:15]]
    assert len(edits) > 1 and edits[1] - edits[0] >= 20
    result = hers.frame["result"]
    assert result["title"] in group.result.text
    chips = {
        hers.frame["felt"]["seats"][row["seat"]]["name"]: row["chips"] for row in result["rows"]
    }
    assert await group.balances() == {
        "pot": 0,
        **{name: 1000 + int(change.replace("−", "-")) for name, change in chips.items()},
    }


@on_sqlite
async def test_with_one_player_in_the_chat_the_chat_sets_the_pace(world, group, olya, ivan, tabs):
    await group.deal(2, "/gra стратегія")
    hers = await tabs.open(olya)
    await ivan.taps("2")
    await hers.lays(5)
    await hers.until(lambda: hers.round == 2)
    assert group.round == 1 and hers.frame["clock"] is None

    await hers.lays(6)
    await world.wait(4)
    await hers.until(lambda: hers.frame["clock"])
    assert group.round == 2 and (group.state_of("Оля"), group.state_of("Іван")) == ("✅", "⏳")
    assert hers.frame["clock"]["until"] > world.clock.time + 35


@on_sqlite
async def test_a_tie_between_pages_has_its_clock_at_once_but_the_chat_sees_every_round(
    world, group, olya, ivan, taras, tabs
):
    await group.deal(3, "/gra стратегія")
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    await taras.taps("2")
    for tab in (hers, his):
        await tab.lays(13)
    await hers.until(lambda: hers.round == 2)
    assert group.round == 1 and hers.frame["clock"]
    assert hers.frame["prompt"] == "Перегравання: твій хід!"
    await hers.lays(3, round=2)
    await his.lays(4, round=2)
    await hers.ping()
    assert hers.round == 2
    await world.wait(1.5)
    assert group.round == 2
    await hers.until(lambda: hers.round == 3)


@pytest.mark.parametrize("how", ["closes it", "taps in the chat", "goes silent"])
async def test_the_chat_takes_over_and_costs_no_turn(world, group, olya, ivan, tabs, how):
    await group.deal(2)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    await tabs.play(hers, his, rounds=2, seconds=0.1)
    await hers.lays()
    await world.wait(15)
    assert group.round == 1
    if how == "closes it":
        await tabs.leave(his)
    elif how == "taps in the chat":
        assert "уже зіграно" in await ivan.taps("Покласти карту")
    await world.wait(14)
    assert group.round == 3 and group.state_of("Іван") == "⏳" and "зрідка" not in group.board.text
    assert "Твоя карта" in await ivan.taps("Покласти карту")
    await hers.until(lambda: hers.round == 4)
    assert not await missed_turns(world)


@on_sqlite
async def test_a_page_that_is_there_and_does_nothing_misses_its_turn(
    world, group, olya, ivan, tabs
):
    await group.deal(2)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    await tabs.play(hers, his, rounds=1)
    await hers.lays()
    await world.wait(hers.frame["clock"]["until"] - world.clock.time - 3)
    await his.does("still")
    await world.wait(3.1)
    await hers.until(lambda: hers.round == 3)
    assert await missed_turns(world)


@on_sqlite
async def test_coming_and_going_wins_one_more_turn_at_most(world, group, olya, ivan, tabs):
    await group.deal(2)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    await tabs.play(hers, his, rounds=1)
    await hers.lays()
    for _ in range(3):
        await tabs.leave(his)
        his = await tabs.open(ivan)
        await world.wait(7)
    await hers.until(lambda: hers.round == 3)


@on_sqlite
async def test_an_old_connection_that_closes_late_takes_nobody_away(world, group, olya, ivan, tabs):
    await group.deal(2)
    hers, old = await tabs.open(olya), await tabs.open(ivan)
    await tabs.play(hers, old, rounds=1)
    await world.wait(1)
    await tabs.open(ivan)
    await old.close()
    await hers.lays()
    await world.wait(5)
    assert group.round == 1


@on_sqlite
async def test_the_page_plays_on_while_the_bot_is_muted(world, group, olya, ivan, tabs):
    await group.deal(2)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    group.chat.set_bot_status("restricted")
    await tabs.play(hers, his)
    assert hers.frame["stage"] == "over" and (await group.balances())["pot"] == 0


@on_sqlite
async def test_commands_are_answered_while_the_board_is_throttled(
    world, group, olya, ivan, taras, tabs
):
    await group.deal(2)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    await tabs.play(hers, his, rounds=2)
    assert "💰 Тарас" in await taras.says("/balans")
    await taras.says("/gra")
    assert group.round == hers.round and "Черга: Тарас" in group.board.text


@on_sqlite
async def test_rounds_with_nobody_to_wait_for_go_no_faster_than_the_page(world, olya, tabs):
    me = olya.in_private()
    await me.says("/gra")
    tab = await tabs.open(me)
    assert "Раджу" in await tab.does("hint")
    await tab.does("away")
    await tab.until(lambda: tab.round == 2)
    await world.wait(2.5 * 4 + 1)
    await tab.until(lambda: tab.round > 5)
    assert tab.round == 6 and tab.frame["away"] == [True, False]
    await tab.does("back")
    await world.wait(3600)
    await tab.ping()
    assert tab.round == 6 and tab.awaited and tab.frame["clock"] is None


@on_sqlite
async def test_a_rematch_from_the_page_opens_where_the_game_was(world, group, olya, ivan, tabs):
    topic = group.chat.open_topic("Карти")
    await group.deal(2, topic=topic)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    onlooker = await tabs.open(group.people[2])
    await tabs.play(hers, his)
    before = await group.balances()
    assert "лише дивишся" in await onlooker.does("rematch")

    assert [await hers.does("rematch") for _ in range(2)] == ["", ""]
    await his.until(lambda: "чекає Оля" in his.frame["result"]["note"])
    await his.does("rematch")
    await hers.until(lambda: hers.frame["can"] == ["start", "leave"])
    await world.wait(10)
    assert group.lobby.topic == topic and "2. Іван" in group.lobby.text
    assert await group.balances() == {name: x - 50 for name, x in before.items()} | {"pot": 100}
    assert "господар" in await his.does("start")
    await hers.does("start")
    await his.until(lambda: his.frame["stage"] == "play" and his.frame["clock"])
    assert onlooker.frame["stage"] == "over"


@on_sqlite
@pytest.mark.parametrize(
    "since", ["half an hour", "leaving", "another game", "a ban", "a block", "a topic"]
)
async def test_an_old_link_opens_no_table(world, group, olya, ivan, taras, tabs, since):
    await group.deal(2)
    hello = tabs.hello(olya)
    await group.play()
    if since == "half an hour":
        await world.wait(1800)
    elif since == "leaving":
        olya.member.leave()
    elif since == "a ban":
        await group.admin.says("/vyhnaty", reply_to=olya.member.say("гей"))
    elif since == "a block":
        await block(world.app.groups, group.chat.id)
    elif since == "a topic":
        async with world.app.groups.by_chat(group.chat.id) as tx:
            keep_to_topic(tx, group.chat.open_topic("Карти"), admin=True)
    else:
        await ivan.says("/gra 0 1 бот")
        await ivan.taps("Почати")
    await world.wait(4)
    tab, before = await tabs.open(**hello), await group.state()
    why = {"a ban": "не пускають", "a topic": "в одній темі"}.get(since, "у чаті")
    assert why in await tab.does("rematch")
    assert await group.state() == before


@on_sqlite
async def test_everyone_follows_a_tournament_through_its_games(world, group, olya, ivan, tabs):
    await group.deal(2, "/turnir")
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    first_link = tabs.hello(group.people[2])
    await tabs.play(hers, his)
    await hers.until(lambda: hers.frame["stage"] == "play")
    interim = json.loads(hers.frames[-2])["frame"]["result"]
    assert "Турнір після 1 із 3" in interim["title"]
    assert [row["chips"] for row in interim["rows"]] == ["", ""]
    late = await tabs.open(**first_link)
    assert late.frame["tag"] == hers.frame["tag"] and late.frame["seat"] is None
    for _ in range(2):
        await his.until(lambda: his.frame["stage"] == "play")
        await hers.until(lambda: hers.frame["stage"] == "play")
        await tabs.play(hers, his)
    await late.until(lambda: late.frame["stage"] == "over" and not late.frame["result"]["interim"])
    await world.wait(20)
    assert late.frame["result"]["title"] in plain(group.result.text)


async def test_a_move_at_another_process_reaches_the_page(world, group, olya, ivan, tabs):
    await group.deal(2)
    hers, feeds = await tabs.open(olya), world.app.site.feeds
    await world.boot()
    await world.wait(1)
    await ivan.taps("Покласти карту")
    await hers.ping()
    assert hers.frame["placed"] == []
    await feeds.step(world.clock.time)
    await hers.until(lambda: hers.frame["placed"] == [1])


@on_postgres
async def test_a_move_that_reaches_two_processes_at_once_is_made_once(
    world, group, olya, ivan, tabs
):
    await group.deal(2, "/gra стратегія")
    await ivan.taps("2")
    hello = tabs.hello(olya)
    at_first = await tabs.open(**hello)
    await world.boot_with_pages()
    at_second = await tabs.open(**hello)

    # The card ends the round, so only a `DuplicateRequest` spares the later move a refusal.
    moves = [tab.lays(5, round=1, id="same") for tab in (at_first, at_second)]
    assert await asyncio.gather(*moves) == ["", ""]
    assert "уже зіграно" in await at_second.lays(5, round=1, id="another")
    [(live,)] = await world.sql("SELECT live FROM groups")
    assert len(LIVE.load(live).table.game.rounds) == 1


@on_sqlite
async def test_coming_back_from_autoplay_gets_a_whole_turn(world, olya, tabs):
    me = olya.in_private()
    await me.says("/gra наосліп")
    tab = await tabs.open(me)
    await tab.does("away")
    await tab.does("back")
    await world.wait(600)
    await tab.ping()
    assert tab.round == 2 and tab.awaited


@on_sqlite
async def test_each_leaver_gets_their_turn_whoever_started_the_clock(
    world, group, olya, ivan, tabs
):
    await group.deal(2)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    for _ in range(2):  # the chat starts the first round's clock, and the page the second's
        await tabs.leave(hers)
        hers = await tabs.open(olya)
        await hers.lays()
        await world.wait(hers.frame["clock"]["until"] - world.clock.time - 1)
        await tabs.leave(his)
        await world.wait(10)
        assert group.round == hers.round and not await missed_turns(world)
        his = await tabs.open(ivan)
        await his.lays()


@on_sqlite
async def test_a_page_left_open_beside_the_chat_does_not_hush_it(world, group, olya, ivan, tabs):
    await group.deal(2)
    hers, his = await tabs.open(olya), await tabs.open(ivan)
    await ivan.taps("Покласти карту")
    await hers.lays()
    await world.wait(4)
    await hers.lays()
    await his.does("still")
    await world.wait(18)
    assert "Іван пропускає хід" in group.board.text and mentioned(group.board) == ["Іван"]


@on_sqlite
async def test_a_page_that_slept_wakes_at_the_end_or_at_its_players_next_table(
    world, group, olya, tabs
):
    await group.deal(2, "/turnir")
    hello = tabs.hello(olya)
    await world.wait(600)
    tab = await tabs.open(**hello)
    assert tab.frame["result"]["title"] in plain(group.result.text) and len(tab.frames) == 1
    await olya.taps("Реванш")
    assert (await tabs.open(**hello, follows=True)).frame["stage"] == "lobby"


@on_sqlite
async def test_someone_out_of_a_tie_is_told_so_and_offered_no_card(group, olya, ivan, taras, tabs):
    await group.deal(3, "/gra стратегія")
    his = await tabs.open(taras)
    await his.lays(2)
    for person in (olya, ivan):
        await person.taps("К")
    await his.until(lambda: his.round == 2)
    assert his.frame["prompt"] == "Перегравання без тебе." and his.frame["can"] == ["autoplay"]


@on_sqlite
async def test_a_rematch_works_after_the_groups_topics_are_turned_off(world, group, olya, tabs):
    topic = group.chat.open_topic("Карти")
    await olya.says("/balans")
    async with world.app.groups.by_chat(group.chat.id) as tx:
        keep_to_topic(tx, topic, admin=True)
    group.chat.delete_topic(topic)
    await group.deal(2)
    hello = tabs.hello(olya)
    await group.play()
    assert await (await tabs.open(**hello)).does("rematch") == ""
    await world.wait(5)
    assert "1. Оля" in group.lobby.text


@on_sqlite
async def test_an_old_link_tells_an_outsider_of_no_later_table(group, olya, taras, tabs):
    await group.deal(2)
    token = tabs.hello(olya)["token"]
    await group.play()
    await taras.says("/gra")
    tab = await tabs.open(token=token)
    assert tab.frame["stage"] == "over" and "Тарас" not in "".join(tab.frames)


@on_sqlite
async def test_a_closed_lobby_tells_of_its_invitation_only_until_that_expires(world, olya, tabs):
    await olya.says("/gra")
    await world.wait(125)
    table_ref = TableRef.of(1, await world.app.groups.past_table(1, 1))
    token = LinkTokens(world.telegram.token).token("table", table_ref)
    assert "запрошення" in (await tabs.open(token=token)).frame["result"]["note"]
    world.clock.time += 24 * 3600  # with no commit, so the group's row still holds the invitation
    assert "запрошення" not in (await tabs.open(token=token)).frame["result"]["note"]


@on_sqlite
async def test_the_page_tells_of_a_missed_turn(world, group, olya, ivan, tabs):
    await group.deal(2)
    hers = await tabs.open(olya)
    await hers.lays()
    await world.wait(35)
    await hers.until(lambda: hers.round == 2)
    assert "Іван пропускає хід" in hers.frame["notice"]
    assert "за тебе поклав я" in (await tabs.open(ivan)).frame["notice"]


@on_sqlite
async def test_what_a_socket_is_sent_is_the_whole_frame_of_the_stored_table(world, group, tabs):
    await group.deal(3, "/gra стратегія")
    opened = [await tabs.open(person) for person in group.people[:4]]
    for step in (
        lambda: opened[0].lays(5),
        lambda: group.people[3].taps("Граю наступну"),
        lambda: opened[1].does("away"),
        lambda: opened[2].lays(6),
    ):
        await step()
        live = LIVE.load((await world.sql("SELECT live FROM groups"))[0].live)
        for person, other in zip(group.people, opened, strict=False):
            await other.ping()
            viewer = Viewer(Player(person.id, person.name), other.frame["token"], private=False)
            assert other.frame == json.loads(
                json.dumps(live_frame(live, world.app.groups.timing, viewer))
            )


@on_sqlite
async def test_a_page_that_comes_back_with_a_repeated_move_is_there_again(
    world, group, olya, tabs, http
):
    await group.deal(2, "/gra стратегія")
    first, hello = await tabs.open(olya), tabs.hello(olya)
    await first.lays(5, id="lost")
    await tabs.leave(first)
    tabs.opened.append(again := Tab(await http.ws_connect(f"{world.address}/socket")))
    for said in (
        hello,
        {"do": "lay", "id": "lost", "tag": first.frame["tag"], "round": 1, "card": 5},
    ):
        await again.socket.send_json(said)
    async with asyncio.timeout(5):
        while '"pages":{}' in await world.dump():
            await again.ping()


@on_sqlite
async def test_a_card_costs_the_chat_a_write_only_if_someone_is_there(
    world, group, olya, ivan, taras, tabs
):
    await group.deal(3, "/gra стратегія")
    hers, his, third = [await tabs.open(member) for member in (olya, ivan, taras)]
    await world.wait(25)
    laid_at = world.clock.time
    await hers.lays()
    await world.wait(25)
    assert writes(world, laid_at) == []
    await tabs.leave(third)
    await world.wait(5)
    assert group.board.text.count("✅") == 1
    await his.lays()
    await world.wait(5)
    assert group.board.text.count("✅") == 2
