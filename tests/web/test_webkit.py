"""The engine of every iPhone, with its animations on."""

import asyncio

import pytest

from tests.support.marks import on_sqlite
from tests.support.pages import home_address
from tests.support.webkit import webkit


@pytest.mark.slow
@on_sqlite
async def test_a_whole_game_its_review_and_its_replay(world, olya):
    async with webkit() as browser, asyncio.timeout(180):

        async def until(expression, tapping=None):
            while not await browser.evaluate(expression):
                await asyncio.sleep(0.6)  # or the page would take these taps for a slipped finger
                if tapping and not await browser.evaluate(expression):
                    await browser.click(tapping)
                await world.wait(1)

        await browser.call("/window/rect", width=400, height=760)
        await browser.call("/url", url=home_address(world.telegram, olya.member))
        await browser.evaluate(
            "window.faults = [], onerror = console.error = x => faults.push(x), 1"
        )
        await until("document.querySelector('#hand button')", "#play")
        assert await browser.evaluate("document.querySelector('.prizes .card').offsetWidth") > 40
        await until("!document.querySelector('#result').hidden", ".due #hand button:enabled")
        assert (
            await browser.evaluate("document.querySelector('#title').innerText")
            == "Зіграно 13 із 13"
        )
        await until("document.querySelector('#sheet polyline')", "#review")
        await until("document.querySelector('#shade').hidden", "#back")
        await until("document.querySelector('#games a')", "#homeward")
        assert await browser.evaluate("faults") == []
        await browser.call(
            "/url", url=await browser.evaluate("document.querySelector('#games a').href")
        )
        await until("document.querySelectorAll('#checks .ok').length == 4")
