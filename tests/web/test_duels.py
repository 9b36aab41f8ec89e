"""An unhurried duel on the page, and on home."""

import json

import pytest
from playwright.async_api import expect

from tests.support.browser import barriers, tap
from tests.support.duels import DAY, HOUR, begun, duel_message, friends, lay, play, resign
from tests.support.invitations import invites
from tests.support.marks import on_sqlite
from tests.support.pages import home_address


async def at_their_duel(homes, person):
    [listed] = (await homes.of(person))["tables"]
    return await homes.goes_to(person, listed)


async def test_it_is_played_on_the_page_and_in_the_chat_at_any_move(
    world, group, olya, ivan, homes
):
    mine, his = await begun(olya, ivan)
    hers = await at_their_duel(homes, olya)
    assert "спишу ставку" in hers.frame["notice"] and hers.frame["can"] == ["lay", "call_off"]
    await lay(his, 6)
    await hers.until(lambda: "Іван чекає" in hers.frame["prompt"])
    frames = len(hers.frames)
    await lay(his, 13)
    await hers.ping()
    assert len(hers.frames) == frames and hers.frame["pick"] is None
    assert await hers.lays(2) == ""
    await world.wait(4)
    assert "твоя 2, у суперника К" in duel_message(mine).text
    await play(mine, his, (3, 4))
    await hers.until(lambda: hers.round == 3)
    assert "уже почалася" in await hers.does("call_off")
    await hers.lays(9)
    await world.wait(2 * DAY + 10)
    hers = await at_their_duel(homes, olya)
    assert await hers.does("claim") == ""
    await hers.until(lambda: hers.frame["result"])
    assert [(row["won"], row["chips"]) for row in hers.frame["result"]["rows"]] == [
        (True, "+50"),
        (False, "−50"),
    ]
    assert "чекає в групі" in await hers.does("rematch")
    assert (await homes.of(olya))["games"][0]["title"].startswith("🏆 Перемога")


@on_sqlite
async def test_a_stranger_with_the_link_sees_no_card_and_makes_no_move(olya, ivan, taras, homes):
    mine, _ = await begun(olya, ivan)
    await lay(mine, 13)
    onlooker = await homes.goes_to(taras, (await homes.of(olya))["tables"][0])
    assert onlooker.frame["pick"] is None and "лише дивишся" in await onlooker.does("resign")


@on_sqlite
async def test_someone_on_the_page_is_not_called_in_the_chat(world, olya, ivan, homes):
    mine, his = await begun(olya, ivan)
    await lay(mine, 8, HOUR)
    message, hers = duel_message(mine), await at_their_duel(homes, olya)
    await lay(his, 6)
    for _ in range(10):
        await world.wait(60)
        await hers.does("still")
    assert duel_message(mine) is message and "раунд 2" in message.text


@on_sqlite
async def test_a_friends_rematch_from_the_page_goes_on_to_the_next_duel(olya, ivan, homes):
    mine, his = await friends(olya, ivan)
    hers, watching = await at_their_duel(homes, olya), await at_their_duel(homes, ivan)
    await play(mine, his, (8, 6))
    await resign(his)
    assert await hers.does("rematch") == ""
    await hers.until(lambda: hers.frame["stage"] == "play" and hers.round == 1)
    await watching.ping()
    assert watching.frame["stage"] == "over"
    home = await homes.of(olya)
    assert home["groups"] == [] and "Іван" in home["games"][0]["about"]


@on_sqlite
async def test_home_lists_first_the_duels_that_wait_and_counts_their_chips(
    world, olya, ivan, taras, homes
):
    await lay((await begun(olya, ivan))[0], 8, HOUR)
    await begun(olya, taras)
    home = await homes.of(olya)
    assert [(it["title"], it["turn"]) for it in home["tables"]] == [
        ("Дуель: Тарас · «Двір»", "Твій хід, ще 47 год"),
        ("Дуель: Іван · «Двір»", "Хід суперника, ще 46 год"),
    ]
    assert "950 фішок, ще 50 у грі" in home["groups"][0]["about"]


@on_sqlite
async def test_home_offers_no_invitation_above_the_highest_stake(group, olya, ivan, homes):
    await ivan.says("/balans")
    await invites(olya, "/gra 100")
    assert (await homes.of(ivan))["groups"][0]["invitation"]
    await group.sets("Ставки", "🔝 50")
    assert not (await homes.of(ivan))["groups"][0]["invitation"]


@on_sqlite
async def test_a_rematch_that_nobody_joins_says_what_is_at_risk_and_can_be_withdrawn(
    world, group, olya, ivan, tabs
):
    await group.deal(2)
    hers = await tabs.open(olya)
    await tabs.play(hers, await tabs.open(ivan))
    await hers.does("rematch")
    await hers.until(lambda: hers.frame["stage"] == "lobby")
    assert "зіграю за тебе" in hers.frame["notice"]
    await world.wait(130)
    await hers.until(lambda: "withdraw" in hers.frame["can"])
    assert "можна програти 50 фішок" in json.dumps(hers.frame, ensure_ascii=False)
    assert "забрано" in await hers.does("withdraw")
    await hers.until(lambda: not hers.frame["can"])
    await world.wait(8)
    assert not group.chat.showing("Прийняти")


@on_sqlite
@pytest.mark.slow
async def test_from_home_a_link_is_made_and_a_card_leads_to_the_next_duel(
    world, olya, ivan, taras, phones
):
    page = await phones.launch(home_address(world.telegram, olya.member))
    links = []
    for friend in ivan, taras:
        await tap(page.get_by_role("button", name="Грати з другом"))
        await expect(page.get_by_role("dialog")).to_be_visible()
        links.append(await page.locator("#sheet code").inner_text())
        await tap(page.get_by_role("link", name="Надіслати другові"))
        assert await barriers(page) == []
        await tap(page.get_by_role("button", name="Назад"))
        await (await friend.follows(links[-1])).taps("Прийняти")
        await world.wait(20)
    told = await page.evaluate("told")
    assert sum("request_write_access" in it for it in told) == 1 and "/share/url?" in str(told)
    world.telegram.allow_writing(olya.member.user)
    await page.clock.run_for(5000)
    await tap(page.get_by_role("button", name="До столу").first)
    await tap(page.get_by_role("button", name="5 піка"))
    await expect(page.locator("#prompt")).to_contain_text("Твоя карта: 5")
    await tap(page.get_by_role("button", name="Твій хід: Дуель: Тарас"))
    await expect(page.locator("#felt")).to_contain_text("Тарас")
    assert await barriers(page) == []
    await world.wait(DAY)
    assert "⏰ Дуель: Тарас" in olya.in_private().group.chat.from_bot[-1].text
