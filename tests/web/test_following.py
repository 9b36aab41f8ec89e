"""Home in Chromium, and how the page follows its person."""

import pytest
from playwright.async_api import expect

from tests.support.browser import barriers, cards, play_to_the_end, tap
from tests.support.marks import on_sqlite
from tests.support.pages import home_address, table_address
from tests.support.world import Group

pytestmark = [on_sqlite, pytest.mark.slow]
MARKUP = "<img src=x>"


def button(page, name):
    return page.get_by_role("button", name=name)


async def tell(page, kind, **data):
    await page.evaluate("x => Telegram.WebView.receiveEvent(...x)", [kind, data])


async def raise_again(page):
    for visible in (False, True):
        await tell(page, "visibility_changed", is_visible=visible)


async def test_a_newcomer_plays_reads_the_review_and_goes_home_with_no_write(world, olya, phones):
    page = await phones.launch(home_address(world.telegram, olya.member), 320, 568)
    await expect(page.locator("#lessons li")).to_have_count(3)
    await expect(page.locator("#friend")).to_be_in_viewport()
    assert await barriers(page) == []
    await tap(page.get_by_role("link", name="Додати бота в групу"))
    assert "?startgroup=true" in (await page.evaluate("told"))[-1]

    await tap(button(page, "Грати з ботом"))
    await tap(button(page, "5 піка"))
    await expect(page.locator(".near .spot")).to_have_attribute("data-pick", "5")
    await play_to_the_end(world, page)
    await tap(button(page, "Розбір"))
    await expect(page.get_by_role("dialog")).to_contain_text("Перелом")
    await tell(page, "back_button_pressed")
    await tap(button(page, "На головну"))
    await expect(page.locator("#games li")).to_have_count(1)
    await expect(page.locator("#tables li, #lessons li")).to_have_count(0)
    assert await barriers(page) == []
    await tap(button(page, "Розбір"))
    await expect(page.get_by_role("dialog")).to_contain_text("Перелом")
    await world.wait(3 * 24 * 3600)
    assert [made for made in world.telegram.calls if not made.method.startswith("get")] == []


async def test_a_raised_or_reloaded_window_shows_the_current_table(world, phones):
    chat = world.telegram.group(MARKUP)
    chat.bot_status = "member"
    group = Group(world, chat, ["Оля", MARKUP])
    await group.deal(2)
    first = table_address(world.telegram, group.people[0].member, dark=True)
    page = await phones.launch(first)
    await group.play()
    await tell(page, "back_button_pressed")
    await expect(page.locator("#groups")).to_contain_text(MARKUP)
    await expect(page.locator("#games")).to_contain_text(f"{MARKUP} · {MARKUP}")
    assert await barriers(page) == [] and not await page.locator("img").count()

    await group.deal(2, "/gra стратегія")
    await page.clock.run_for(5000)  # Desktop gives no sign of a raise
    await expect(cards(page)).to_have_count(13)
    for come_back in (
        raise_again,
        lambda _: tell(page, "reload_iframe"),
        lambda _: page.goto(first),
    ):
        await tap(button(page, "На головну"))
        await expect(page.locator("#tables")).to_contain_text("Твій хід!")
        await page.clock.run_for(11_000)
        await expect(button(page, "До столу")).to_be_visible()
        await come_back(page)
        await expect(cards(page)).to_have_count(13)
    told = await page.evaluate("told")
    assert 'iframe_ready {"reload_supported":true}' in told
    assert told.count('web_app_setup_back_button {"is_visible":true}')

    await tap(button(page, "На головну"))
    await tap(page.get_by_role("link", name="Повтор"))
    await raise_again(page)
    await tap(button(page, "До столу"))
    await expect(cards(page)).to_have_count(13)
    world.clock.time += 25 * 3600
    await page.reload()
    await expect(page.get_by_role("alert")).to_contain_text("відкрий знову")


async def test_a_rematchs_lobby_and_a_solo_game_are_no_dead_ends(world, group, olya, phones):
    await group.deal(2)
    address = table_address(world.telegram, olya.member)
    await group.play()
    before, page = await group.balances(), await phones.launch(address)
    await tap(button(page, "Реванш"))
    await tap(button(page, "Вийти"))
    await expect(page.locator("#groups")).to_contain_text("Двір")
    assert await group.balances() == before

    await olya.says("/gra")
    await raise_again(page)
    await expect(button(page, "Вийти")).to_be_visible()
    await world.wait(3600)
    await expect(page.locator("#note")).to_contain_text("лишилося запрошення")
    await tap(button(page, "Грати з ботом"))
    await tap(button(page, "Здатися"))
    await tap(button(page, "Так, здаюся"))
    await expect(page.locator("#headline")).to_contain_text("здається")
    await tap(button(page, "На головну"))
    await expect(page.locator("#games")).to_contain_text("Поразка в раунді 1")


async def test_a_tournaments_standings_stay_until_they_have_been_read(world, group, olya, phones):
    await group.deal(2, "/turnir стратегія")
    await group.play(rounds=11)
    page = await phones.launch(table_address(world.telegram, olya.member))
    await expect(cards(page)).to_have_count(2)
    await group.play(rounds=1)
    await world.wait(8)
    await expect(button(page, "Граємо далі")).to_be_visible()
    await page.clock.run_for(7000)
    await tap(button(page, "Граємо далі"))
    await expect(page.locator("#subtitle")).to_contain_text("партія 2 із 3")
    await tap(button(page, "Турнір"))
    await expect(page.get_by_role("dialog")).to_contain_text("— 1 бал")

    await tap(button(page, "Назад"))
    await tap(button(page, "На головну"))
    await expect(page.locator("#tables")).to_contain_text("Раунд 1 із 13")
    await world.wait(20)
    await group.play(rounds=14)
    await world.wait(20)
    await group.play(rounds=1)
    await page.clock.run_for(5000)
    await expect(page.locator("#tables")).not_to_contain_text("Раунд 1 із 13")
    await expect(button(page, "До столу")).to_be_visible()


async def test_eight_long_names_three_prizes_and_the_bank_can_be_read_at_320(world, phones):
    chat = world.telegram.group("Двір")
    chat.bot_status = "member"
    long = ["Олександра", "Володимир", "Святослав", "Мирослава", "Анастасія"]
    group = Group(world, chat, ["Оля", "Максим", "Соломія", *long])
    await group.deal(8, "/turnir 125 стратегія туз14")
    # Three prizes are at stake only under the old tie rule, or in a blind game.
    await world.sql(
        "UPDATE groups SET live = replace(live, :rule, '')", rule=',"second_tie_burns":true'
    )
    for card in "КД":
        for person in group.people:
            await person.taps(card, group.board)
        await world.wait(5)
    page = await phones.launch(table_address(world.telegram, group.people[0].member), 320, 568)
    await expect(page.locator(".prizes .card")).to_have_count(3)
    cut_or_broken = """all => all.filter(x => x.scrollWidth > x.clientWidth
        || (x.matches('.name') && x.clientHeight > 20)).map(x => x.textContent)"""
    assert await page.locator(".name, #subtitle, #prompt").evaluate_all(cut_or_broken) == []
    await page.locator(".prizes b").evaluate_all("all => all.forEach(x => x.textContent = '10')")
    ranks = [await x.bounding_box() for x in await page.locator(".prizes b").all()]
    prizes = [await x.bounding_box() for x in await page.locator(".prizes .card").all()]
    assert all(a["x"] + a["width"] <= b["x"] for a, b in zip(ranks, prizes[1:], strict=False))


@pytest.mark.parametrize("page", ["home", "replay"])
async def test_a_browser_below_the_floor_gets_one_line(world, group, olya, phones, page):
    await group.deal(2)
    await group.play()
    address = home_address(world.telegram, olya.member)
    old, asked = await phones.open("about:blank"), []
    old.on("request", lambda request: asked.append(request.resource_type))

    async def without_aspect_ratio(route):
        reply = await route.fetch()
        await route.fulfill(
            response=reply, body=(await reply.text()).replace("aspect-ratio", "new")
        )

    await old.route("**/static/*", without_aspect_ratio)
    await old.goto(address if page == "home" else group.result.button("Повтор")["url"])
    assert (await old.inner_text("body")).endswith("грай у чаті: /gra") and "fetch" not in asked
    assert "\n" not in await old.inner_text("body")
