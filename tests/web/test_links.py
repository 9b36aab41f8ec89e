"""The buttons that lead to the pages."""

import re

import pytest

from gopnichky_bot.link_tokens import LinkTokens, TableRef
from gopnichky_bot.runtime.outbound.profile import Profile
from gopnichky_bot.sandbox.errors import bad_request
from tests.support.marks import on_sqlite

pytestmark = on_sqlite


async def test_a_group_gets_a_direct_link_once_there_is_a_main_mini_app(world, group, olya):
    await group.deal(2)
    link = group.board.button("Відкрити стіл")["url"]
    assert re.fullmatch(r"https://t\.me/gopnichky_bot\?startapp=[\w-]{32,64}", link)

    world.telegram.main_app, profile = None, Profile(world.app.bot, None)
    for seconds in (0, 300):
        await profile.step(world.clock.time + seconds)
    await group.play(rounds=1)
    assert not group.board.button("Відкрити стіл")
    me = olya.in_private()
    await me.says("/gra")
    assert me.group.board.button("Відкрити стіл")["web_app"]["url"].startswith(world.address)


@pytest.mark.parametrize(
    ("settings", "address"),
    [
        ({}, None),
        ({"webhook_url": "https://hook.example/"}, "https://hook.example"),
        ({"webhook_url": "https://hook.example", "public_url": "https://a.example"}, "https://a."),
    ],
)
async def test_the_public_address_turns_the_links_on(world, group, olya, settings, address):
    await world.boot(**settings)
    await group.deal(2)
    assert bool(group.board.button("Відкрити стіл")) == bool(address)
    await group.play()
    proof = await olya.says("/perevirka")
    links = [message.button("Повтор") for message in (group.result, group.chat.from_bot[-1])]
    assert links[0] == links[1] and "gopnichky" not in proof
    assert links[0]["url"].startswith(address) if address else "Файл для перевірки" in proof


async def test_a_message_whose_link_is_refused_goes_without_it(world, olya):
    await world.boot(public_url="http://localhost:8080")
    me = olya.in_private()
    await me.says("/gra наосліп")
    await me.group.play()
    await world.wait(10)
    assert me.group.result.photo and not me.group.result.button("Повтор")
    assert "Файл для перевірки" in await me.says("/perevirka")
    assert len(world.errors(400)) == 3  # the board, the result and the proof, once each


async def test_a_refusal_that_only_looks_like_a_links_is_not_tried_for_ever(world, olya):
    world.fail("sendMessage", bad_request("BUTTON_URL_INVALID"), times=5)
    await olya.says("/balans")
    await world.wait(600)
    assert len(world.errors(400)) == 2


async def test_a_replay_is_for_a_finished_game_only(world, group, olya, tabs, http):
    await group.deal(2)
    tab = await tabs.open(olya)
    await olya.taps("Покласти карту")
    link_tokens = LinkTokens(world.telegram.token)
    table_ref = link_tokens.read("table", tab.frame["token"])

    async def status(token):
        async with http.get(f"{world.address}/replay/{token}/record") as reply:
            return reply.status

    assert await status(link_tokens.token("replay", table_ref)) == 404
    await group.play()
    assert await status(link_tokens.token("replay", table_ref)) == 200
    assert await status(tab.frame["token"]) == 404
    assert await status(LinkTokens("1:another").token("replay", table_ref)) == 404
    assert (
        await status(link_tokens.token("replay", TableRef(table_ref.group_id, 1, "00000000")))
        == 404
    )


async def test_the_checker_is_sent_once_and_says_so_where_files_are_forbidden(world, group, olya):
    await world.boot()
    await group.deal(2)
    await group.play()
    await olya.says("/perevirka")
    assert "Надсилаю" in await olya.taps("Файл для перевірки")
    assert "вже замовлено" in await group.admin.taps("Файл для перевірки")
    await world.wait(300)
    assert len([message for message in group.chat.from_bot if message.file]) == 1

    group.chat.photos_allowed = False
    await olya.taps("Файл для перевірки")
    await world.wait(10)
    assert "заборонено файли" in group.chat.from_bot[-1].text
