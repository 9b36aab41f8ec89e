"""The page on a phone as people hold it. Each screen's picture is left in the test's folder."""

import pytest
from playwright.async_api import expect

from tests.support.browser import barriers, cards, tap
from tests.support.marks import on_sqlite
from tests.support.pages import table_address
from tests.support.world import Group

pytestmark = [on_sqlite, pytest.mark.slow]
NAMES = ["Оля", "Олександра", "Володимир", "Святослав", "Мирослава", "Анастасія", "Максим", "Лев"]
NO_INSETS = {"top": 0, "right": 0, "bottom": 0, "left": 0}
PHONES = {
    "narrow": {"size": (320, 568), "players": 8},
    "sideways": {
        "size": (844, 330),
        "players": 8,
        "phone": {"left": 59, "right": 59, "bottom": 21},
    },
    "large text": {"size": (360, 640), "players": 4, "text": "200%"},
    "full screen": {
        "size": (390, 844),
        "players": 2,
        "phone": {"top": 59, "bottom": 34},
        "app": 46,
    },
}
# Whatever is outside the safe area, cut off, or under something else.
FAULTS = """([selector, safe]) => [...document.querySelectorAll(selector)].flatMap(node => {
    const box = node.getBoundingClientRect(), name = node.id || node.className;
    if (!box.width || getComputedStyle(node).visibility === "hidden") return [];
    const outside = box.top < safe.top || box.left < safe.left
        || box.right > innerWidth - safe.right + 1 || box.bottom > innerHeight - safe.bottom + 1;
    const above = document.elementFromPoint(box.left + box.width / 3, box.top + box.height / 3);
    const covered = !(node.contains(above) || above?.contains(node));
    const cut = node.matches("p, h1, button:not(.card)") && node.scrollWidth > node.clientWidth + 1;
    return outside || covered || cut ? [JSON.stringify({ name, outside, covered, cut })] : [];
})"""
IN_PLAY = "h1, #clock, #prompt, #hand button, #asides button, .prizes .card, .worth, .plate"


@pytest.mark.parametrize("name", PHONES)
async def test_a_whole_game_is_in_sight_and_in_reach(world, phones, name, tmp_path):
    phone, chat = PHONES[name], world.telegram.group("Двір")
    chat.bot_status = "member"
    group = Group(world, chat, NAMES)
    await group.deal(phone["players"], "/gra 50 стратегія")
    olya, *others = group.people[: phone["players"]]
    if len(others) > 1:
        await others[-1].taps("Автогра")
    address = table_address(world.telegram, olya.member)
    page = await phones.launch(address, *phone["size"], is_mobile=True, has_touch=True)
    insets, under_the_app = NO_INSETS | phone.get("phone", {}), {"top": phone.get("app", 0)}
    safe = insets | {"top": insets["top"] + under_the_app["top"]}

    async def tell(kind, data):
        await page.evaluate("x => Telegram.WebView.receiveEvent(...x)", [kind, data])

    async def look(screen, selector, *, picture=True):
        await page.clock.run_for(800)
        for theme, colour in [("dark", "#17212b"), ("light", "#ffffff")] if picture else []:
            await tell("theme_changed", {"theme_params": {"bg_color": colour}})
            await page.screenshot(path=tmp_path / f"{screen} {theme}.png")
        assert await page.evaluate(FAULTS, [selector, safe]) == [], screen

    assert "web_app_request_content_safe_area {}" in await page.evaluate("told")
    await tell("safe_area_changed", insets)
    await tell("content_safe_area_changed", under_the_app)
    # As Android's text size does, this enlarges letters and nothing else.
    text = phone.get("text", "100%")
    await page.evaluate("x => document.documentElement.style.textSizeAdjust = x", text)
    assert await page.locator(".probe").evaluate("x => x.offsetHeight * 5 + '%'") == text

    await expect(cards(page)).to_have_count(13)
    await tap(page.get_by_role("button", name="Хто що має"))
    await look("hands", "#sheet h2, #back")
    await tap(page.get_by_role("button", name="Назад"))
    while group.board:
        number = group.round
        await page.clock.run_for(3000)
        if number < 13:
            await expect(page.locator("h1")).to_have_text(f"Раунд {number} із 13")
            await look(f"round {number}", IN_PLAY, picture=number in (1, 9))
        if await (due := page.locator(".due #hand button:enabled")).count():
            await tap(due.last)
            await expect(page.locator(".sending")).to_have_count(0)
        while group.board and group.round == number:
            await group.play(1, apart=olya)
    await page.clock.run_for(9000)
    await expect(page.locator("#headline")).to_be_visible()
    await look("result", "h1, #headline, #result button, #result a")
    assert await barriers(page) == []
    await tap(page.get_by_role("button", name="Розбір"))
    await expect(page.get_by_role("dialog")).to_contain_text("%")
    await look("review", "#sheet h2, #back")
    await tap(page.get_by_role("button", name="Назад"))
    await tap(page.get_by_role("button", name="На головну"))
    await expect(page.locator("#games li")).to_have_count(1)
    await look("home", "h1, #play")
    assert await barriers(page) == []
