"""The demo page, in headless Chromium at a phone's width."""

import asyncio
import os
import re
import shutil
from contextlib import suppress

import pytest
from playwright.async_api import async_playwright, expect

from gopnichky_bot.demo import run_demo
from tests.support.marks import missing
from tests.support.postgres import free_port

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NOWHERE_ELSE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture
async def page():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        missing("no Chromium: install it, or set CHROMIUM")
    port = free_port()
    demo = asyncio.create_task(run_demo(port, writes_per_minute=1200))
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium, args=[*QUIET, NOWHERE_ELSE]
        )
        page = await browser.new_page(viewport={"width": 360, "height": 740})
        await page.goto(f"http://127.0.0.1:{port}")
        yield page
        await browser.close()
    demo.cancel()
    with suppress(asyncio.CancelledError):
        await demo


async def say(page, words):
    await page.get_by_label("Повідомлення").fill(words)
    await page.keyboard.press("Enter")


async def test_a_newcomer_plays_a_whole_game_on_the_page(page):
    problems, chat = [], page.locator("main")
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda line: line.type == "error" and problems.append(line.text))
    expect.set_options(timeout=20_000)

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
    assert problems == []
    foreign = await page.request.post(f"{page.url}say", form={"text": "/gra"})
    assert foreign.status == 415


async def test_the_page_behaves_as_a_chat_does(page):
    chat = page.locator("main")
    await page.get_by_label("Хто ти").select_option(label="Іван")
    await say(page, "/help")
    await page.locator("code", has_text="/gra 0").click()
    await expect(chat).to_contain_text("Наосліп · без ставки")
    countdown, quote = page.locator("[data-unix]"), page.locator("blockquote")
    await expect(countdown).not_to_have_text(await countdown.inner_text())

    await quote.click()
    await page.get_by_label("Інші підсідають").check()
    await expect(chat).to_contain_text("4. ")
    await expect(quote).to_have_class("open")

    await page.reload()
    await expect(page.get_by_label("Хто ти")).to_have_value("1")
    await page.get_by_label("Чат").select_option("private")
    await expect(chat).to_contain_text("Додай мене в групу")
