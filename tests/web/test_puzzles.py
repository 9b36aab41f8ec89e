"""Puzzles and progress on the page."""

import re

import pytest
from playwright.async_api import expect

from gopnichky_bot.views.text.words import RANK_NAMES
from tests.support import brute_force
from tests.support.browser import barriers, cards, tap
from tests.support.marks import on_sqlite
from tests.support.pages import home_address
from tests.support.puzzles import puzzle_message, throws_a_win_away
from tests.support.tables import has_played

pytestmark = on_sqlite


def right_cards(frame):
    felt = frame["felt"]
    (mine, own), (theirs, rivals) = ((it["hand"], it["score"]) for it in felt["seats"])
    *carried, prize = felt["stake"]
    return brute_force.winning_cards(mine, theirs, sum(carried), prize, felt["left"], own - rivals)


async def asks(homes, person, query=""):
    answer = await homes.ask(homes.launch_data(person), f"/home/puzzle?{query}", "POST")
    return answer["frames"][-1] if "frames" in answer else answer["words"]


async def lays(homes, person, frame, card):
    where = "name={name}&moves={moves}".format(**frame["puzzle"])
    return await asks(homes, person, f"do=lay&{where}&card={card}")


async def test_the_page_and_the_chat_share_one_try_and_nothing_is_written(world, olya, homes):
    first = await asks(homes, olya)
    [right] = right_cards(first)
    wrong = next(card for card in first["felt"]["seats"][0]["hand"] if card != right)
    assert "вже зіграно" in await lays(homes, olya, first, 99)
    lost = await lays(homes, olya, first, wrong)
    assert lost["can"] == ["again", "another"] and await lays(homes, olya, first, right) == lost
    frame = await asks(homes, olya, f"do=again&name={first['puzzle']['name']}")
    assert frame["felt"] == first["felt"]
    while not frame["result"]:
        frame = await lays(homes, olya, frame, right_cards(frame)[0])
    assert "другої спроби" in frame["result"]["title"] and "zadacha" in frame["result"]["share"]
    assert (await homes.of(olya))["puzzle"] == "розв’язано · 🔥 Серія: 1 день"
    await world.wait(60)
    assert [made for made in world.telegram.calls if made.method.startswith("send")] == []
    await (me := olya.in_private()).says("/zadacha")
    assert "другої спроби" in puzzle_message(me).text


async def test_a_frame_does_not_tell_the_right_card(olya, homes):
    frame = await asks(homes, olya)
    told = {name: value for name, value in frame.items() if value and name != "felt"}
    assert told.keys() == {
        *("puzzle", "tag", "title", "subtitle", "stage", "prompt", "notice"),
        *("waiting", "placed", "away", "can"),
    }
    assert frame["felt"]["last"] is None and frame["felt"]["left"] == sorted(frame["felt"]["left"])


async def test_home_counts_progress_when_it_is_behind(olya, homes):
    me = olya.in_private()
    await me.says("/start")
    await has_played(me.group, me, None, times=2)
    await me.says("/gra")
    await me.sends(me.group.board.button("Здатися")["callback_data"] + ":yes")
    assert (await homes.of(olya))["progress_is_behind"]
    counted = await homes.ask(homes.launch_data(olya), "/home/progress", "POST")
    home = await homes.of(olya)
    assert home["progress"] == counted["progress"] and not home["progress_is_behind"]
    assert home["progress"][0] == "🤖 Малий: 0 перемог, 1 поразка"


@pytest.mark.slow
async def test_in_the_browser_from_home_and_from_a_review(world, group, olya, ivan, homes, phones):
    missed = await throws_a_win_away(group, ivan, olya)
    page = await phones.launch(home_address(world.telegram, olya.member), 320, 568)

    async def lay(rank):
        await tap(page.locator(f"#hand button[value='{rank}']"))
        await expect(page.locator(".sending")).to_have_count(0)
        await page.clock.run_for(5000)

    await tap(page.get_by_role("button", name="Задача дня"))
    await expect(cards(page)).to_have_count(4)
    assert await barriers(page) == []
    frame = await asks(homes, olya)
    await lay(next(x for x in frame["felt"]["seats"][0]["hand"] if x not in right_cards(frame)))
    await expect(page.locator("#note")).to_contain_text("суперник відповідає")
    await tap(page.get_by_role("button", name="Спробувати ще"))
    await expect(cards(page)).to_have_count(4)
    while not (frame := await asks(homes, olya))["result"]:
        await lay(right_cards(frame)[0])
    await expect(page.locator("#headline")).to_contain_text("з другої спроби")
    assert await barriers(page) == []
    await tap(page.get_by_role("link", name="Поділитися"))
    assert re.search("open_tg_link.*/share/url", "".join(await page.evaluate("told")))
    await tap(page.get_by_role("button", name="Ще задача"))
    await expect(page.locator("h1")).to_have_text("Задача")

    await tap(page.get_by_role("button", name="На головну"))
    await expect(page.locator("#progress")).to_contain_text("Розв’язано задач: 1")
    await tap(page.get_by_role("button", name="Розбір"))
    await tap(page.get_by_role("button", name="Спробувати ще"))
    await expect(page.locator("h1")).to_have_text("Кінцівка партії 1")
    await expect(cards(page).filter(has_text=RANK_NAMES[missed.winning_card])).to_be_visible()
