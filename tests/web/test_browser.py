"""The table and the replay in Chromium, at a phone's size."""

import asyncio
import json
import random
import re

import pytest
from playwright.async_api import expect

from gopnichky_bot.sandbox import scripted
from gopnichky_bot.store.audit.checks import audit
from tests.support.browser import barriers, cards, keep_laying, play_to_the_end, tap
from tests.support.games import new_group, sandbox
from tests.support.marks import on_sqlite
from tests.support.observing import PATIENT, query
from tests.support.pages import table_address
from tests.support.postgres import free_port
from tests.support.process import serving, settings_for, until
from tests.support.worked import GAMES, STRATEGY_GAMES, lay_in_turn
from tests.support.world import Group

MARKUP = "<img src=x>"


@pytest.mark.slow
async def test_two_on_the_page_and_one_in_the_chat_finish_across_a_kill(empty_url, phones):
    async with sandbox() as api:
        telegram, chat, port = api.telegram, new_group(api, 3), free_port()
        olya, ivan, taras = chat.members.values()
        telegram.main_app = f"http://127.0.0.1:{port}"
        settings = settings_for(api, empty_url, webhook=True, PORT=port, **PATIENT)
        async with serving(settings) as bot, asyncio.TaskGroup() as playing:
            olya.say("/gra 30 стратегія")
            await until(lambda: chat.showing("Приєднатися"))
            for member, label in ((ivan, "Приєднатися"), (taras, "Приєднатися"), (olya, "Почати")):
                await until(lambda label=label: chat.showing(label))
                tap = member.tap(label)
                await until(lambda tap=tap: tap.answer)
            await until(lambda: scripted.live_board(chat))
            pages = [await phones.open(table_address(telegram, member)) for member in (olya, ivan)]
            for which, page in enumerate(pages):
                playing.create_task(keep_laying(page, -which))

            killed, rng = False, random.Random(1)
            while board := scripted.live_board(chat):
                if scripted.round_on(board) >= 5 and not killed:
                    killed = await bot.end() == -9
                    await expect(pages[0].get_by_role("status")).to_contain_text("Немає зв’язку")
                    await bot.launch()
                if scripted.is_awaited(taras, board):
                    scripted.take_turn(taras, board, rng)
                await asyncio.sleep(0.3)
            await until(lambda: chat.showing("Реванш"))
            await expect(pages[1].get_by_role("button", name="Реванш")).to_be_visible()

    wallets = dict(await query(empty_url, "SELECT name, balance FROM accounts WHERE player > 0"))
    assert killed and sum(wallets.values()) == 3000 and await audit(empty_url) == []
    for page in pages:
        assert await page.locator("#headline").inner_text() in chat.showing("Реванш").text
        rows = await page.locator("#places li").all_inner_texts()
        shown = {row.split()[1]: 1000 + int(row.split()[-1].replace("−", "-")) for row in rows}
        assert shown == wallets
    [(document,)] = await query(empty_url, "SELECT document FROM past_tables")
    assert json.loads(document)["data"]["laid_for"] == []


@on_sqlite
async def test_a_private_game_from_the_first_card_to_the_rematch(world, olya, phones):
    me = olya.in_private()
    await me.says("/gra")
    page = await phones.launch(table_address(world.telegram, me.member))
    await tap(page.get_by_role("button", name=re.compile("^К ")))
    await expect(page.get_by_role("img", name="К піка")).to_be_visible()
    await expect(cards(page)).to_have_count(12)
    await expect(page.get_by_role("button", name=re.compile("^К "))).to_have_count(0)
    await tap(page.get_by_role("button", name="Підказка"))
    await expect(page.get_by_role("dialog")).to_contain_text("не відкриє нового суперника")
    assert '"hinted":true' not in await world.dump()
    await tap(page.get_by_role("button", name="Так, підкажи"))
    await expect(page.locator("#advice")).to_contain_text("Раджу")
    assert await barriers(page) == []

    await play_to_the_end(world, page)
    await world.wait(10)
    assert await page.locator("#headline").inner_text() in me.group.result.text
    assert await page.evaluate("document.getAnimations().length") == 0
    await tap(page.get_by_role("button", name="Розбір"))
    await expect(page.get_by_role("dialog")).to_contain_text("Оля помиляється")
    assert await barriers(page) == []
    await tap(page.get_by_role("button", name="Назад"))
    await tap(page.get_by_role("link", name="Повтор"))
    told = "\n".join(await page.evaluate("told"))
    assert me.group.result.button("Повтор")["url"] in told and "haptic_feedback" in told

    await tap(page.get_by_role("button", name="Реванш"))
    await expect(cards(page)).to_have_count(13)
    await page.reload()
    await expect(cards(page)).to_have_count(13)


@on_sqlite
@pytest.mark.slow
async def test_eight_fit_a_narrow_phone_and_a_sleeping_one_hands_over(world, phones):
    chat = world.telegram.group("Двір")
    chat.bot_status = "member"
    group = Group(world, chat, ["Оля", MARKUP, *(letter * 30 for letter in "ЩЖМШЮФ")])
    await group.deal(8)
    page = await phones.open(
        table_address(world.telegram, group.people[0].member, dark=True), 320, 568
    )
    await page.get_by_role("button", name="Покласти карту").click()
    await expect(page.get_by_role("button", name="Покласти карту")).to_be_disabled()
    await expect(page.get_by_text(MARKUP)).to_be_visible()
    await expect(page.locator("html")).to_have_class("dark")
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^\d+$"))
    assert await barriers(page) == []
    boxes = [await part.bounding_box() for part in await page.locator(".plate, .spot, .pile").all()]
    for index, one in enumerate(boxes):
        for other in boxes[:index]:
            assert any(
                min(one[at] + one[size], other[at] + other[size]) <= max(one[at], other[at])
                for at, size in (("x", "width"), ("y", "height"))
            )

    async def present(expected):
        async with asyncio.timeout(20):
            while ('"pages":{}' not in await world.dump()) != expected:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    for visible in (False, True):
        await present(not visible)
        await page.evaluate(
            "x => Telegram.WebView.receiveEvent('visibility_changed', {is_visible: x})", visible
        )
        await group.play(rounds=2)
    await expect(page.get_by_role("heading")).to_have_text(f"Раунд {group.round} із 13")
    await page.context.set_offline(True)
    await expect(page.get_by_role("status")).to_contain_text("Немає зв’язку")
    await group.play(rounds=1)
    await page.context.set_offline(False)
    await expect(page.get_by_role("heading")).to_have_text(f"Раунд {group.round} із 13")
    await expect(page.get_by_role("status")).to_be_empty()


@on_sqlite
@pytest.mark.slow
async def test_a_page_that_waits_out_its_turn_speaks_up_in_time(world, group, olya, phones):
    await group.deal(2)
    [(deadline,)] = await world.sql("SELECT deadline FROM groups")
    await world.wait(deadline - world.clock.time - 3.5)
    page, said = await phones.open("about:blank"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: said.append(text)))
    await page.goto(table_address(world.telegram, olya.member))
    await expect(page.get_by_role("timer")).to_have_class("urgent")
    await until(lambda: '{"do":"still"}' in said)


@on_sqlite
@pytest.mark.breaks_things
@pytest.mark.parametrize("mode", ["наосліп", "стратегія"], ids=["blind", "strategy"])
@pytest.mark.slow
async def test_the_replay_passes_an_honest_game_and_fails_a_changed_card(
    world, group, olya, phones, mode
):
    await group.gather(3, f"/gra {mode} туз14")
    promised = group.lobby.text
    await olya.says("/slovo м'ята")
    await olya.taps("Почати")
    await world.wait(4)
    await group.play(rounds=5)
    await world.wait(400)  # the rest is laid for them
    page = await phones.open(group.result.button("Повтор")["url"])
    await expect(page.locator("#checks .ok")).to_have_count(4)
    await expect(page.locator("#words")).to_have_text("Оля: «м'ята»")
    for _ in range(13):
        await page.get_by_label("Наступний раунд").click()
    await expect(page.locator("#story")).to_contain_text(group.result.text.partition("\n")[0])
    await expect(page.locator("#chances")).to_contain_text("100%")
    key = re.search("[0-9a-f]{64}", group.result.text)[0]
    for pasted, said, seal in (
        ("", "", "Звірити відбиток"),
        (re.search("[0-9a-f]{64}", promised)[0][1:], "64 знаки", "Звірити відбиток"),
        (key, "Це сам ключ", "Звірити відбиток"),
        ("0" * 64, "Не збігається", "Є розбіжності"),
        (promised.upper(), "обрано ще до гри", "Усе збігається"),
    ):
        await page.get_by_label("Встав відбиток").fill(pasted)
        await expect(page.get_by_role("status")).to_contain_text(said)
        await expect(page.locator("#seal")).to_have_text(seal)
    assert await barriers(page) == []

    [(document,)] = await world.sql("SELECT document FROM past_tables")
    changed = json.loads(document)
    rounds = changed["data"]["game"]["rounds"]
    seat = next(index for index, card in enumerate(rounds[3]["cards"]) if card)
    rounds[3]["cards"][seat] = next(filter(None, (x["cards"][seat] for x in rounds)))
    for (trigger,) in await world.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        await world.sql(f"DROP TRIGGER {trigger}")
    await world.sql("UPDATE past_tables SET document = :changed", changed=json.dumps(changed))
    await page.reload()
    await expect(page.locator("#seal")).to_have_text("Є розбіжності")
    wrong = re.compile(f"Раунд 4, {group.people[seat].name}: .*карт")
    await expect(page.locator("#checks .bad").first).to_have_text(wrong)


@on_sqlite
async def test_the_browser_deals_the_worked_games_and_notices_each_kind_of_change(
    world, group, phones
):
    await group.deal(2)
    await group.play()
    page = await phones.open(group.result.button("Повтор")["url"])
    for game in GAMES:
        deal = "async x => (await import('../static/check.js')).shuffled(x.key, 'prizes', x.words)"
        assert await page.evaluate(deal, game) == game["prizes"]
    for change, check in (
        ("record.proof.commitment = '0'", "commitment"),
        ("record.felts[2].last.prizes = record.felts[1].last.prizes", "prizes"),
        ("record.felts[1].last.cards.reverse()", "blind"),
        ("record.felts[13].seats[0].score++", "scores"),
    ):
        found = await page.evaluate(f"""async () => {{
            const record = await (await fetch(location.pathname + '/record')).json();
            {change};
            return (await import('../static/check.js')).check(record);
        }}""")
        assert next(x["check"] for x in found if "round" in x) == check


@on_sqlite
@pytest.mark.parametrize("worked", STRATEGY_GAMES, ids=lambda game: game["name"])
async def test_the_browser_checks_a_game_by_the_rule_that_it_was_dealt_under(
    world, group, phones, worked
):
    world.keys = [worked["key"]]
    await group.deal(len(worked["picks"]), f"/gra стратегія туз {worked['ace']}")
    await lay_in_turn(group, *worked["picks"])
    page = await phones.open(group.result.button("Повтор")["url"])
    await expect(page.locator("#checks .ok")).to_have_count(4)
    for _ in range(13):
        legend = await page.locator(".chart li b").all_inner_texts()
        assert sum(int(percent[:-1]) for percent in legend) == 100
        await page.click("#next")
    await expect(page.locator(".plate .score")).to_have_count(len(worked["scores"]))
    assert sorted(map(int, await page.locator(".plate .score").all_inner_texts())) == sorted(
        worked["scores"]
    )
    by_the_old_rule = await page.evaluate("""async () => {
        const record = await (await fetch(location.pathname + '/record')).json();
        record.proof.secondTieBurns = false;
        return (await import('../static/check.js')).check(record);
    }""")
    changes_the_game = worked["takers"][-3:] != [None] * 3
    assert any("round" in finding for finding in by_the_old_rule) == changes_the_game


@on_sqlite
@pytest.mark.slow
async def test_with_no_public_address_the_checker_comes_as_a_file(world, phones, tmp_path):
    await world.boot()
    chat = world.telegram.group("Двір")
    chat.bot_status = "member"
    group = Group(world, chat, ["Оля", "<!--<script>"])
    await group.deal(2)
    await world.wait(200)
    await group.people[0].says("/perevirka")
    await group.people[0].taps("Файл для перевірки")
    await world.wait(4)
    (saved := tmp_path / "game.html").write_bytes(chat.from_bot[-1].file)
    page = await phones.open(saved.as_uri(), offline=True)
    await expect(page.locator("#checks .ok")).to_have_count(4)
    await expect(page.locator(".plate").first).to_have_css("border-radius", "9px")
    await expect(page.locator("#felt")).to_contain_text("<!--<script>")
