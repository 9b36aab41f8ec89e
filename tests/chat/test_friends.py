"""Two friends with no group: the link, and their rematches."""

import asyncio
import json
from urllib.parse import parse_qs, urlsplit

import pytest

from gopnichky_bot.admin import people
from gopnichky_bot.admin.restored import after_a_restore
from gopnichky_bot.services.duels.friends import MOST_LINKS
from tests.support.duels import (
    DAY,
    HOUR,
    call_off,
    duel_message,
    friends,
    lay,
    link_of,
    play,
    resign,
)
from tests.support.erasing import exported
from tests.support.marks import on_postgres, on_sqlite


async def test_a_newcomer_opens_the_link_learns_the_game_and_plays(world, olya, ivan, taras):
    mine = olya.in_private()
    await mine.says("/start")
    for _ in range(2):
        await mine.taps("Грати з другом")
    await world.wait(4)
    [made] = [m for m in mine.group.chat.from_bot if m.button("Надіслати другові")]
    [link] = parse_qs(urlsplit(made.button("Надіслати другові")["url"]).query)["url"]
    his, late = await ivan.follows(link), await taras.follows(link)
    offer = his.group.chat.from_bot[-1]
    assert "Оля кличе" in offer.text and "старша бере приз" in offer.text
    await his.taps("Прийняти")
    assert "вже використано" in await late.taps("Прийняти")
    await world.wait(8)
    assert duel_message(his) is offer and not duel_message(mine).silent
    await play(mine, his, (8, 6))
    await resign(his)
    assert "за весь час 1:0" in duel_message(mine).text
    assert await world.sql("SELECT * FROM transfers") == []
    await mine.taps("Розбір")
    await world.wait(8)
    assert "Розбір партії 1" in mine.group.chat.from_bot[-1].text


@on_sqlite
@pytest.mark.parametrize("typed", ["/gra дуель", "/gra без поспіху", "/gra стратегія з подругою"])
async def test_asking_for_a_duel_in_private_gives_a_link(olya, typed):
    assert "Посилання для друга" in await olya.in_private().says(typed)


@on_sqlite
@pytest.mark.parametrize("typed", ["як запросити друга?", "/gra дуель 100", "/gra @ivan"])
async def test_a_question_about_friends_is_answered_with_the_way(world, olya, typed):
    mine = olya.in_private()
    assert "надішли другові посилання" in await mine.says(typed)
    assert "готове" in await mine.taps("Грати з другом")


async def withdrawn(world, mine):
    await mine.taps("Забрати посилання")


async def expired(world, mine):
    await world.wait(7 * DAY)


async def to_be_erased(world, mine):
    await mine.says("/privacy")
    await mine.sends("me:sure")


async def restored(world, mine):
    await after_a_restore(world.app.groups)


@on_sqlite
@pytest.mark.parametrize("end", [withdrawn, expired, to_be_erased, restored])
async def test_a_link_that_has_ended_begins_nothing(world, olya, ivan, end):
    link = await link_of(mine := olya.in_private())
    his = await ivan.follows(link)
    await end(world, mine)
    assert "забрано або прострочено" in await his.taps("Прийняти")
    await ivan.follows(link)
    assert "забрано або прострочено" in his.group.chat.from_bot[-1].text
    assert await world.sql("SELECT * FROM groups WHERE pair IS NOT NULL") == []


@on_sqlite
async def test_a_link_is_its_makers_alone_to_withdraw_and_not_theirs_to_accept(world, olya, ivan):
    link = await link_of(mine := olya.in_private())
    token = link.rpartition("_")[2]
    await olya.follows(link)
    assert mine.group.chat.from_bot[-1].button("Забрати посилання")
    his = await ivan.follows(link)
    await mine.sends(f"friend:{token}:accept")
    await his.sends(f"friend:{token}:withdraw")
    assert "Роздаю" in await his.taps("Прийняти")


@on_sqlite
async def test_a_person_has_a_few_links_and_finds_them_in_dueli(world, olya):
    mine, links = olya.in_private(), set()
    for _ in range(MOST_LINKS):
        links.add(await link_of(mine))
        await world.wait(20)
    assert len(links) == MOST_LINKS and "вже 5 посилань" in await mine.says("/gra з другом")
    await mine.says("/dueli")
    await mine.taps("Посилання")
    await world.wait(4)
    await mine.taps("Забрати посилання")
    await world.wait(20)
    assert await link_of(mine)
    [held] = json.loads(await exported(world, olya.id))["chats"]
    assert (
        len(held["links_for_friends"]) == MOST_LINKS and "key" not in held["links_for_friends"][0]
    )


@on_postgres
async def test_of_two_who_accept_at_once_one_is_the_rival(world, olya, ivan, taras):
    link, older = await link_of(olya.in_private()), world.app
    taps = [(await person.follows(link)).member.tap("Прийняти") for person in (ivan,)]
    world.telegram.pending.clear()
    taps.append((await taras.follows(link)).member.tap("Прийняти"))
    await asyncio.gather(
        *map(world.handle, [tap.update for tap in taps], (older, await world.boot()))
    )
    assert sorted("Роздаю" in tap.answer for tap in taps) == [False, True]


@pytest.fixture
async def played(olya, ivan):
    players = await friends(olya, ivan)
    await play(*players, (8, 6))
    await resign(players[1])
    return players


@on_sqlite
async def test_a_rematch_begins_at_once_and_the_rivals_first_card_accepts_it(world, played):
    mine, his = played
    await world.wait(HOUR)
    result = duel_message(his)
    for _ in range(2):
        assert "Роздаю" in await his.taps("Реванш", result)
    await world.wait(8)
    assert "За весь час 1:0" in duel_message(mine).text and not duel_message(mine).silent
    assert len(await world.sql("SELECT * FROM duels")) == 1
    await play(mine, his, (8, 6))
    await resign(mine)
    assert "за весь час 1:1" in duel_message(his).text


@on_sqlite
async def test_a_refusal_ends_the_asking_until_the_other_asks(world, played):
    mine, his = played
    hers, his_result = duel_message(mine), duel_message(his)
    await his.taps("Реванш")
    await world.wait(HOUR)
    await call_off(mine)
    await world.wait(9 * DAY)
    assert "не хоче реваншу" in await his.taps("Реванш", his_result)
    await mine.taps("Реванш", hers)
    await world.wait(8)
    await call_off(mine)
    assert "за годину" in await mine.taps("Реванш", hers)
    assert "Роздаю" in await his.taps("Реванш", his_result)


@on_sqlite
async def test_a_second_link_keeps_the_score_and_allows_one_duel(world, olya, ivan, played):
    mine, his = await friends(ivan, olya)
    assert "За весь час 0:1" in duel_message(mine).text
    await world.wait(20)
    await olya.follows(await link_of(mine))
    assert "уже є дуель" in await his.taps("Прийняти")


async def test_erasing_a_friend_leaves_nothing_of_them(world, ivan, played):
    mine, his = played
    result = duel_message(mine)
    await his.taps("Реванш")
    await world.wait(8)
    await lay(mine, 5)
    await people.erase(world.app.groups, ivan.id)
    await world.wait(8)
    assert "Іван" not in await world.dump() and f":{ivan.id}:" not in await world.dump()
    assert "скасовано" in duel_message(mine).text
    assert "Роздаю" not in await mine.taps("Реванш", result)
