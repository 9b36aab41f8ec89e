"""WebKitGTK on a virtual screen, driven by the few WebDriver calls that a game takes."""

import asyncio
import os
import shutil
import signal
from contextlib import asynccontextmanager, suppress

import aiohttp

from tests.support.marks import missing
from tests.support.postgres import free_port


class WebKit:
    def __init__(self, http, address):
        self._http, self.address = http, address

    async def call(self, path, **body):
        async with self._http.post(self.address + path, json=body) as reply:
            value = (await reply.json())["value"]
            assert reply.ok, value
            return value

    async def evaluate(self, expression):
        return await self.call("/execute/sync", script=f"return {expression}", args=[])

    async def click(self, selector):
        """Returns False if there is nothing there to tap just now."""
        found = await self.call("/elements", using="css selector", value=selector)
        for element in found[:1]:
            with suppress(AssertionError):
                await self.call(f"/element/{next(iter(element.values()))}/click")
                return True
        return False


@asynccontextmanager
async def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing("no WebKit: install webkit2gtk-driver, xvfb and xauth")
    port = free_port()
    driver = await asyncio.create_subprocess_exec(
        *("xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"),
        env=os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        stderr=asyncio.subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        async with aiohttp.ClientSession() as http:
            browser, session = WebKit(http, f"http://127.0.0.1:{port}/session"), None
            async with asyncio.timeout(60):
                while not session:
                    await asyncio.sleep(0.1)
                    with suppress(aiohttp.ClientConnectionError):
                        session = await browser.call("", capabilities={})
            browser.address += f"/{session['sessionId']}"
            yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        await driver.wait()
