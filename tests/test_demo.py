"""The demo page, in headless Chromium at a phone's width."""

import asyncio
import re
import sys
from contextlib import suppress

import pytest
from playwright.async_api import expect

from core.seats import Mode, Player, Terms
from core.table import Table
from gopnichky_bot.demo import run_demo
from gopnichky_bot.sandbox.markup import parse_html
from gopnichky_bot.sandbox.page import NAMES
from gopnichky_bot.views.game.board import open_board
from gopnichky_bot.views.text.words import RANK_NAMES
from tests.support.browser import chromium
from tests.support.postgres import free_port
from tests.support.worked import GAMES


@pytest.fixture
async def page():
    port = free_port()
    demo = asyncio.create_task(run_demo(port, writes_per_minute=1200))
    async with chromium() as phones:
        yield await phones.open(f"http://127.0.0.1:{port}", 360, 740)
    demo.cancel()
    with suppress(asyncio.CancelledError):
        await demo


async def say(page, words):
    await page.get_by_label("Повідомлення").fill(words)
    await page.keyboard.press("Enter")


async def test_a_newcomer_plays_a_whole_game_on_the_page(page):
    chat = page.locator("main")
    await page.get_by_role("button", name="Грати").click()
    await page.get_by_label("Інші підсідають").check()
    await expect(chat).to_contain_text("4. ")
    await page.get_by_role("button", name="Почати").click()
    board, laid = page.locator("article", has_text="із 13").last, 0
    for number in range(1, 14):
        # The list of rounds so far, since a tie-break without her can pass between two looks.
        await expect(board).to_contain_text(
            re.compile(rf"\n{number - 1}\. " if number > 1 else "Оля")
        )
        if re.search(rf"Раунд {number} із.*Оля · \d+ ⏳", await board.inner_text(), re.DOTALL):
            await board.get_by_role("button", name="Покласти карту").click()
            await expect(page.get_by_role("status")).to_contain_text("Твоя карта")
            laid += 1
    await expect(page.get_by_role("button", name="Реванш")).to_be_visible()
    await expect(page.locator("img")).to_have_js_property("naturalWidth", 864)
    assert laid

    await page.get_by_label("Хто ти").select_option(label="Іван")
    await say(page, "/balans")
    await expect(chat).to_contain_text("💰 Іван")
    await say(page, "<img src=x onerror=alert(1)><b>ой</b>")
    await expect(chat).to_contain_text("<img src=x onerror=alert(1)><b>ой</b>")
    await page.get_by_label("Чат").select_option("private")
    await say(page, "/gra")
    await page.get_by_role("button", name="Підказка").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Раджу")

    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    foreign = await page.request.post(f"{page.url}say", form={"text": "/gra"})
    assert foreign.status == 415


@pytest.mark.slow
async def test_the_page_behaves_as_a_chat_does(page):
    chat = page.locator("main")
    await page.get_by_label("Хто ти").select_option(label="Іван")
    await say(page, "/help")
    await page.locator("blockquote").click()
    await page.locator("code", has_text="/gra 0").click()
    await expect(chat).to_contain_text("Наосліп · без ставки")
    countdown, quote = page.locator("[data-unix]"), page.locator("blockquote").last
    await expect(countdown).not_to_have_text(await countdown.inner_text())

    await quote.click()
    await page.get_by_label("Інші підсідають").check()
    await expect(chat).to_contain_text("4. ")
    await expect(quote).to_have_class("open")

    await page.reload()
    await expect(page.get_by_label("Хто ти")).to_have_value("1")
    await page.get_by_label("Чат").select_option("private")
    await expect(chat).to_contain_text("Додай мене в групу")


@pytest.mark.slow
async def test_the_table_opens_beside_the_chat_as_the_chosen_member(page):
    await page.set_viewport_size({"width": 1000, "height": 740})
    await page.get_by_label("Хто ти").select_option(label="Іван")
    await say(page, "/gra стратегія 1 бот")
    await page.get_by_role("button", name="Почати").click()
    table = page.frame_locator("iframe")
    await table.get_by_role("button", name="10 піка").click()
    await expect(table.locator("#story")).to_contain_text("Раунд 1:")
    await page.get_by_label("Хто ти").select_option(label="Тарас")
    await expect(table.locator("#prompt")).to_contain_text("Ти дивишся збоку")


def boards(mode, players):
    """In round 1, and in round 2: as it is, and with each kind of notice."""
    table = Table(1, Terms(50, mode, 1), GAMES[0]["key"])
    for number, name in enumerate(NAMES[:players], 1):
        table = table.seat(Player(number, name))
    table = table if table.game else table.start()
    yield "first", open_board(table, 80, mentions=False)
    for seat in range(players):
        table = table.lay(seat, 1, min(seat + 1, 7) if mode is Mode.STRATEGY else None)
    table = table.reveal()
    yield "second", open_board(table, 40, mentions=False)
    yield "throttled", open_board(table, 40, mentions=False, throttled=True)
    yield "hurried", open_board(table, 10, mentions=False, hurried=True)
    yield "missed", open_board(table, 40, mentions=False, calling=[0])
    yield "autoplay", open_board(table.step_away(0), 40, mentions=False)


@pytest.mark.skipif(sys.platform != "linux", reason="Chromium takes our fonts only on Linux")
async def test_a_boards_heading_and_its_link_to_the_table_fit_one_small_screen(page):
    await page.set_viewport_size({"width": 360, "height": 640})
    state = await (await page.request.get(f"{page.url}state?me=0&chat=group")).json()
    shown = {
        f"{mode} {players} {when}": screen
        for mode in Mode
        for players in range(2, 9)
        for when, screen in boards(mode, players)
    }
    state["messages"] = [
        dict(zip(("text", "entities"), parse_html(screen.text, {}), strict=True))
        | {"id": 100 + number, "name": "Гопнічкі"}
        | {"keyboard": [[{"text": x.label} for x in row] for row in screen.keyboard]}
        for number, screen in enumerate(shown.values())
    ]
    for message in state["messages"]:
        message["keyboard"].append([{"text": "📱 Відкрити стіл"}])
    await page.route("**/state?*", lambda route: route.fulfill(json=state))
    await expect(page.locator("article")).to_have_count(len(shown))
    heights = await page.locator("article").evaluate_all(
        "all => all.map(x => x.getBoundingClientRect().bottom"
        " - x.querySelector('b').getBoundingClientRect().top)"
    )
    room = (await page.locator("main").bounding_box())["height"]
    over = {name: round(height - room) for name, height in zip(shown, heights, strict=True)}
    assert {name: pixels for name, pixels in over.items() if pixels > 0} == {}


@pytest.mark.slow
async def test_the_demo_opens_the_app_from_the_bots_profile(page):
    await page.get_by_role("button", name="Відкрити застосунок").click()
    app = page.frame_locator("iframe")
    await app.get_by_role("button", name="Грати з ботом").click()
    await app.get_by_role("button", name="5 піка").click()
    await page.get_by_role("button", name="‹ Назад").click()
    await expect(app.get_by_role("button", name="До столу")).to_be_visible()


async def be(page, name, chat):
    await page.get_by_label("Хто ти").select_option(label=name)
    await page.get_by_label("Чат").select_option(label=chat)


async def duel_to_the_end(page):
    """As both people in turn. Оля lays her lowest card, and Іван his highest."""
    for number in range(1, 14):
        for name, card in ("Оля (адмін)", number), ("Іван", 14 - number):
            await be(page, name, "Особистий чат")
            duel = page.locator("article", has_text="Дуель: ").last
            await expect(duel).to_contain_text(re.compile(f"раунд {number} із|🏁"))
            if "🏁" in await duel.inner_text():
                return
            if number == 13:
                raise AssertionError("the last card lays itself")
            await duel.get_by_role("button", name=RANK_NAMES[card], exact=True).click()
            await expect(page.get_by_role("status")).to_contain_text(f"карта: {RANK_NAMES[card]}.")


@pytest.mark.slow
async def test_a_newcomer_plays_a_duel_from_the_group_as_both_people(page):
    await say(page, "/gra без поспіху")
    await be(page, "Іван", "Група")
    await page.get_by_role("button", name="Прийняти").click()
    await expect(page.locator("main")).to_contain_text("Дуель: Оля")
    await be(page, "Оля (адмін)", "Група")
    await page.get_by_role("button", name="Зробити хід").first.click()
    await expect(page.locator("main")).to_contain_text("Дуель: Іван")
    await duel_to_the_end(page)
    await be(page, "Іван", "Група")
    await expect(page.locator("main")).to_contain_text("Перевірити: /perevirka 1")


@pytest.mark.slow
async def test_a_newcomer_plays_a_duel_from_a_friends_link_as_both_people(page):
    await be(page, "Оля (адмін)", "Особистий чат")
    await page.get_by_role("button", name="Грати з другом").click()
    await page.get_by_role("button", name="Надіслати другові").click()
    await expect(page.get_by_role("status")).to_contain_text("Надіслано")
    await be(page, "Іван", "Група")
    await page.get_by_text("start=friend_").click()
    await page.get_by_role("button", name="Прийняти").click()
    await duel_to_the_end(page)
    await expect(page.get_by_role("button", name="Реванш")).to_be_visible()
