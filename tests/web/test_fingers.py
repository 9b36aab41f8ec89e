"""Double taps, late taps, and taps with no connection, in Chromium."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from core import puzzle_maker
from core.certain_win import winning_cards
from core.position import Position
from gopnichky_bot.clock import kyiv_day
from tests.support import duels, puzzles
from tests.support.browser import cards, tap
from tests.support.marks import on_sqlite
from tests.support.pages import home_address, table_address
from tests.support.process import ROOT, until

pytestmark = [on_sqlite, pytest.mark.slow]
# It runs after the page's own guard, so it hears only the clicks that reach a button.
HEARD = """window.heard = [];
document.addEventListener("click", ({ target }) => {
    const button = target.closest("button, a");
    heard.push(button ? button.id || button.textContent : target.id === "shade" ? "shade" : "");
}, true);"""


class Finger:
    """Taps twice on a stopped clock, so that the gap is exact however slow the machine is."""

    def __init__(self, phones, gap):
        self._phones, self._gap, self.tapped = phones, gap, set()

    async def open(self, address):
        self.page = await self._phones.launch(address)
        await self.page.evaluate(HEARD)
        await self.page.clock.pause_at(await self.page.evaluate("Date.now() / 1000 + 2"))
        return self.page

    async def wait_for(self, locator):
        async with asyncio.timeout(20):
            while not (await locator.is_visible() and await locator.is_enabled()):
                await self.page.clock.run_for(250)
        await self.page.clock.run_for(800)

    async def twice(self, selector, then=None):
        """The second tap waits for the selector `then`, the first one's effect."""
        page, button = self.page, self.page.locator(selector).first
        await self.wait_for(button)
        await button.scroll_into_view_if_needed()
        box = await button.bounding_box()
        name = await button.evaluate("x => (heard.length = 0, x.id || x.textContent)")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await page.mouse.click(x, y)
        if then:
            await expect(page.locator(then).first).to_be_visible()
        await page.clock.run_for(self._gap)
        await page.mouse.click(x + 3, y - 2)
        assert [*filter(None, await page.evaluate("heard"))] == [name]
        self.tapped.add(name)


def wrong_card(world):
    position = Position.of(puzzle_maker.daily(kyiv_day(world.clock.time)), 0)
    return min({*position.mine} - {*winning_cards(position)})


@pytest.mark.parametrize("gap", [120, 300])
async def test_a_double_tap_on_any_button_is_one_tap(world, group, olya, ivan, phones, gap):
    finger = Finger(phones, gap)
    for number in range(10):  # so that home has a second page of groups
        other = world.group(f"Група {number}")
        await other.person("Оля", olya.id).says("/balans")
    await group.deal(2, "/gra 70")
    await group.play()
    page = await finger.open(home_address(world.telegram, olya.member))
    for button in "#more", "#add", "#games a":
        await finger.twice(button)
    await finger.twice("#friend", "#sheet code")
    await finger.twice("#sheet a")
    await finger.twice("#back")
    await finger.twice("#links button", "#sheet code")
    await finger.twice("#sheet-body button")
    await finger.twice("#games button", "#sheet")
    await finger.twice("#back")

    await finger.twice("#puzzle", "#hand .card")
    await finger.twice(f"#hand [value='{wrong_card(world)}']", ".near .spot .card")
    await finger.twice("#again", "#hand .card")
    await (me := olya.in_private()).says("/zadacha")
    await puzzles.solve(me)
    await finger.twice("#up", "#play")
    await finger.twice("#puzzle", "#share")
    await finger.twice("#share")
    await finger.twice("#another", "#hand .card")
    await finger.twice("#up", "#play")

    await finger.twice("#play", "#hand .card")
    await finger.twice("#hint", "#sure")
    assert '"hinted":true' not in await world.dump()
    await finger.twice("#sure", ".advised")
    await finger.twice("#hand .card:last-child", ".near .spot .card")
    await world.wait(1)
    await finger.wait_for(page.locator("h1", has_text="Раунд 2"))
    await finger.twice("#hands", "#sheet")
    await finger.twice("#back")
    await finger.twice("#up", "#tables button")
    await finger.twice("#tables button", "#hand .card")
    await finger.twice("#resign", "#sure")
    await expect(cards(page)).to_have_count(12)
    await finger.twice("#sure", "#headline")
    await finger.twice("#replay")
    await finger.twice("#review", "#sheet")
    await finger.twice("#back")
    await finger.twice("#homeward", "#play")
    await finger.twice("#rungs button", "#hand .card")

    await group.deal(2, "/gra 70")
    await finger.twice("#elsewhere", "#hand .blind")
    await finger.twice("#hand .blind", ".near .spot .card")
    await finger.twice("#autoplay", "#autoplay[aria-pressed=true]")
    await world.wait(400)
    before = await group.balances()
    await finger.twice("#rematch", "#leave")
    assert await group.balances() == before | {"Оля": before["Оля"] - 70, "pot": 70}
    await world.wait(200)
    await finger.twice("#withdraw", "#toast:not(:empty)")
    await finger.twice("#solo", "#hand .card")

    await group.deal(2, "/gra 0 стратегія")
    await finger.twice("#elsewhere", "#hand .card")
    await world.wait(600)
    await finger.twice("#series", "#leave")
    await world.wait(4)
    await ivan.taps("Приєднатися")
    await finger.twice("#hand .blind", "#hand .card")
    await world.wait(4)
    await group.play()
    await finger.twice("#onward")
    await finger.twice("#standings", "#sheet")
    await finger.twice("#back")
    await world.wait(900)
    await finger.twice("#rematch", "#leave")
    await finger.twice("#leave", "#play")

    mine, his = await duels.begun(olya, ivan, "0")
    await finger.twice("#tables li:has-text('Дуель') button", "#call_off")
    await finger.twice("#call_off", "#sure")
    await finger.twice("#back")
    await duels.play(mine, his, (3, 2))
    await duels.lay(mine, 4)
    await world.wait(2 * duels.DAY + 60)
    page = await finger.open(home_address(world.telegram, olya.member))
    await finger.twice("#tables li:has-text('Дуель') button", "#claim")
    await finger.twice("#claim", "#headline")
    page = await finger.open(home_address(world.telegram, olya.member).replace("#", "?table=x#"))
    await finger.twice("#escape", "#play")

    html = (ROOT / "gopnichky_bot/web/static/table.html").read_text(encoding="utf-8")
    assert set(re.findall(r'<(?:button|a) id="(\w+)"', html)) <= finger.tapped


async def test_deliberate_taps_are_not_lost_however_quick(world, group, olya, phones):
    await group.deal(2, "/gra стратегія")
    finger = Finger(phones, 0)
    page = await finger.open(table_address(world.telegram, olya.member))
    await finger.wait_for(cards(page).first)
    for card in "2", "3", "2":  # neighbours, with no time between
        await page.get_by_role("button", name=f"{card} піка").click()
        await expect(page.locator(".near .spot")).to_have_attribute("data-pick", card)
    for expected in "true", "false":
        await page.click("#autoplay")
        await expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", expected)
        await page.clock.run_for(410)
    for key, shown in (("Enter", True), ("Escape", False), ("Enter", True)):
        await page.focus("#hands") if key == "Enter" else None
        await page.keyboard.press(key)
        assert await page.locator("#sheet").is_visible() == shown


async def test_tapping_on_into_the_result_stakes_nothing(world, group, olya, ivan, phones):
    await group.deal(2, "/gra 70")
    await group.play(12)
    finger = Finger(phones, 0)
    page = await finger.open(table_address(world.telegram, olya.member))
    await finger.wait_for(pile := page.locator("#hand .blind"))
    box = await pile.bounding_box()
    await ivan.taps("Покласти карту")
    x, y = box["x"] + 60, box["y"] + box["height"] - 15

    async def drum():
        await page.mouse.click(x, y)
        await page.clock.run_for(200)

    while not await page.locator("#rematch").is_visible():
        await drum()
    for _ in range(8):
        await drum()
    assert (
        await page.evaluate("x => document.elementFromPoint(...x).closest('button').id", [x, y])
        == "rematch"
    )
    assert "rematch" not in await page.evaluate("heard")
    await tap(page.locator("#rematch"))
    await expect(page.locator("#leave")).to_be_visible()
    assert (await group.balances())["pot"] == 70


async def test_a_card_chosen_offline_is_marked_and_the_last_choice_counts(world, olya, phones):
    me = olya.in_private()
    await me.says("/gra")
    page = await phones.launch(table_address(world.telegram, me.member))
    await expect(cards(page)).to_have_count(13)
    await page.context.set_offline(True)
    for card in "59":
        await tap(page.get_by_role("button", name=f"{card} піка"))
        await expect(page.locator(".sending")).to_have_text(card)
    await expect(page.get_by_role("status")).to_contain_text("Покладу карту, щойно")
    await page.clock.run_for(20_000)
    await expect(page.get_by_role("status")).not_to_contain_text("Не вийшло")
    await page.context.set_offline(False)
    await expect(page.locator(".sending")).to_have_count(0)
    await world.wait(4)
    [(live,)] = await world.sql("SELECT live FROM groups")
    assert json.loads(live)["data"]["table"]["game"]["rounds"][0]["cards"][0] == 9


async def test_a_card_whose_answer_is_lost_is_not_called_lost(world, olya, phones):
    me, lost = olya.in_private(), []
    await me.says("/gra")
    page = await phones.launch("about:blank")

    def lose_an_answer(socket):
        def pass_on(message):
            if '"answer"' in message and not lost:
                lost.append(message)
            else:
                socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    await page.route_web_socket(re.compile("/socket"), lose_an_answer)
    await page.goto(table_address(world.telegram, me.member))
    await tap(page.get_by_role("button", name="5 піка"))
    await until(lambda: lost)
    await world.wait(4)
    for _ in range(20):
        await page.clock.run_for(1000)
        assert not re.search("Не вийшло|не знаю", await page.get_by_role("status").inner_text())
    await expect(cards(page)).to_have_count(12)


async def test_a_hint_marks_its_card_and_covers_nothing(world, olya, phones):
    me = olya.in_private()
    await me.says("/gra")
    page = await phones.launch(table_address(world.telegram, me.member))
    await tap(page.locator("#hint"))
    await tap(page.locator("#sure"))
    card = await page.locator(".advised b").inner_text()
    await expect(page.locator("#advice")).to_contain_text(f"Раджу {card}:")
    await expect(page.get_by_role("status")).to_be_empty()
    await tap(page.locator(".advised"))
    await world.wait(4)
    await expect(cards(page)).to_have_count(12)
    await expect(page.locator(".advised, #advice:not(:empty)")).to_have_count(0)


async def test_a_groups_game_is_offered_at_once_and_its_result_outlasts_a_reload(
    world, group, olya, ivan, phones
):
    me = olya.in_private()
    await me.says("/gra")
    page = await phones.launch(table_address(world.telegram, me.member))
    await expect(cards(page)).to_have_count(13)
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 2"))
    await group.deal(2)
    await expect(page.locator("#elsewhere")).to_have_text("Твій хід: Двір ›")
    await page.clock.resume()
    await tap(page.locator("#up"))
    await expect(page.locator("#tables li").first).to_contain_text("Двір")
    await tap(page.locator("#tables button").first)
    await world.wait(400)
    await page.reload()
    await page.clock.run_for(6000)
    await expect(page.locator("#series")).to_be_visible()

    await tap(page.locator("#homeward"))
    await ivan.taps("Реванш")
    await page.clock.run_for(6000)
    await expect(page.locator("#tables li").first).to_contain_text("На реванш чекає Іван")
    await tap(page.locator("#tables button").first)
    await tap(page.locator("#rematch"))
    await expect(page.get_by_role("button", name="Почати")).to_be_visible()
    assert (await group.balances())["pot"] == 100
