"""Headless Chromium at a phone's size. It can reach nothing but loopback."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager, contextmanager
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import fontpkg
from playwright.async_api import async_playwright, expect

from tests.support.marks import missing
from tests.support.process import ROOT

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NOWHERE_ELSE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
FONTS = {"Roboto": ["sans-serif", "system-ui"], "Roboto Mono": ["monospace"], "Inter": []}
"""Inter has the arrows and suits that Roboto lacks."""
# Or each letter would be a whole number of pixels wide.
UNHINTED = '<match target="font"><edit name="hinting"><bool>false</bool></edit></match>'
AXE = ROOT / ".venv/node/node_modules/axe-core/axe.min.js"
_BRIDGE = """
window.told = [];
window.TelegramWebviewProxy = { postEvent: (kind, data) => told.push(`${kind} ${data}`) };
"""


class Phones:
    def __init__(self, browser):
        self._browser = browser
        self.problems = []
        """Exceptions in any page, and whatever its security policy refused."""

    async def open(self, address, width=360, height=640, **options):
        page = await self._browser.new_page(viewport={"width": width, "height": height}, **options)
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("console", self._note)
        await page.goto(address)
        return page

    async def launch(self, address, *size, **options):
        """In a phone's app, with no animations and a clock that the test may wind."""
        page = await self.open("about:blank", *size, reduced_motion="reduce", **options)
        await page.add_init_script(_BRIDGE)
        await page.clock.install()
        await page.goto(address)
        return page

    def _note(self, line):
        if line.type == "error" and not line.text.startswith(("WebSocket", "Failed to load")):
            self.problems.append(line.text)


@contextmanager
def own_fonts():
    """The variable that gives Chromium on Linux an Android phone's fonts and hides all others."""
    folders = "".join(f"<dir>{escape(str(fontpkg.path(name).parent))}</dir>" for name in FONTS)
    aliases = "".join(
        f"<alias><family>{generic}</family><prefer><family>{name}</family></prefer></alias>"
        for name, generics in FONTS.items()
        for generic in generics
    )
    with TemporaryDirectory(prefix="gopnichky-fonts-") as folder:
        config = Path(folder, "fonts.conf")
        config.write_text(
            f"<fontconfig>{folders}{aliases}{UNHINTED}<cachedir>{folder}</cachedir></fontconfig>"
        )
        yield {"FONTCONFIG_FILE": str(config)}


@asynccontextmanager
async def chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        missing("no Chromium: install it, or set CHROMIUM")
    expect.set_options(timeout=20_000)
    with own_fonts() as fonts:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=program,
                args=[*QUIET, NOWHERE_ELSE],
                env=os.environ | fonts,
            )
            yield (phones := Phones(browser))
            await browser.close()
    assert not phones.problems, phones.problems


async def tap(button):
    """A deliberate tap, which comes a while after the last. It needs `Phones.launch`."""
    await button.page.clock.run_for(700)
    await button.click()


def cards(page):
    return page.locator("#hand").get_by_role("button")


async def keep_laying(page, which):
    while not await page.get_by_role("button", name="Реванш").is_visible():
        due = page.locator(".due #hand button:enabled")
        if await due.count():
            await due.nth(which).click()
        await asyncio.sleep(0.1)


async def play_to_the_end(world, page):
    playing = asyncio.create_task(keep_laying(page, 0))
    while not playing.done():
        await world.wait(1)
        await page.clock.run_for(400)
    await playing


async def barriers(page):
    """Whatever axe-core finds, and any sideways scrolling."""
    if not AXE.exists():
        missing("no axe-core: install npm")
    await page.evaluate(AXE.read_text(encoding="utf-8"))
    found = (await page.evaluate("axe.run({preload: false})"))["violations"]
    too_wide = await page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(x["id"], x["nodes"][0]["html"]) for x in found] + ["too wide"] * too_wide
