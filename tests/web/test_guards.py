"""Who may see and do what, and how much."""

import asyncio
import gzip
import json
import re
from urllib.parse import parse_qsl, urlencode

import aiohttp
import pytest

from core.seats import Player
from gopnichky_bot.sandbox.launch import signed
from gopnichky_bot.web import files
from gopnichky_bot.web.signin import NotSignedIn, sign_in
from tests.support.marks import on_sqlite
from tests.support.process import ROOT
from tests.support.worked import GAMES
from tests.support.world import Group

# From aiogram's tests, for the token 42:TEST.
VECTOR = (
    "auth_date=1650385342&user=%7B%22id%22%3A42%2C%22first_name%22%3A%22Test%22%7D&query_id=test"
    "&hash=46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803"
)
SIGNED_AT, DAY = 1650385342, 24 * 3600


def test_launch_data_is_good_for_a_day():
    assert sign_in(VECTOR, "42:TEST", SIGNED_AT + DAY).person == Player(42, "Test")
    fields = dict(parse_qsl(VECTOR.partition("&hash")[0]))
    assert signed(fields, "42:TEST") == VECTOR


@pytest.mark.parametrize(
    ("init_data", "token", "age"),
    [
        (VECTOR, "42:TEST", DAY + 1),
        (VECTOR, "42:TEST", -3600),
        (VECTOR, "43:TEST", 0),
        (VECTOR.replace("%3A42", "%3A43"), "42:TEST", 0),
        (VECTOR + "&user=%7B%22id%22%3A7%2C%22first_name%22%3A%22X%22%7D", "42:TEST", 0),
        (VECTOR[:-1], "42:TEST", 0),
        (VECTOR.partition("&hash")[0], "42:TEST", 0),
        ("hash=ї\ud800&%", "42:TEST", 0),
        (signed({"auth_date": str(SIGNED_AT)}, "42:TEST"), "42:TEST", 0),
    ],
    ids=range(9),
)
def test_any_other_launch_data_is_refused(init_data, token, age):
    with pytest.raises(NotSignedIn):
        sign_in(init_data, token, SIGNED_AT + age)


@on_sqlite
async def test_nobody_moves_but_a_seated_person_as_themselves(world, group, olya, taras, tabs):
    await group.deal(2)
    other = world.group()
    await other.deal(2)
    hers, elsewhere = tabs.hello(olya), tabs.hello(other.people[0])
    his, her_fields = (dict(parse_qsl(x["init_data"])) for x in (tabs.hello(taras), hers))
    del her_fields["hash"]
    stale = her_fields | {"auth_date": str(int(world.clock.time) - DAY - 1)}
    before, tag = await world.dump(), group.board.buttons[0]["callback_data"].split(":")[1]

    for init_data in (
        urlencode(his | {"user": her_fields["user"]}),
        signed(her_fields, "1:another-bot"),
        signed(stale, world.telegram.token),
    ):
        tab = await tabs.open(token=hers["token"], init_data=init_data)
        assert "Не впізнаю" in tab.refused and not tab.frames
    for token in ("", hers["token"][:-1], elsewhere["token"][:22] + hers["token"][22:], "ї" * 44):
        tab = await tabs.open(olya, token=token)
        assert "не веде до столу" in tab.refused and not tab.frames
    for hello in (
        tabs.hello(taras),
        hers | {"init_data": ""},
        hers | {"init_data": elsewhere["init_data"]},
        hers | {"token": elsewhere["token"]},
    ):
        tab = await tabs.open(**hello)
        assert tab.frame["seat"] is None and tab.frame["can"] == []
        for move in ("lay", "away", "start", "rematch", "hint"):
            assert "лише дивишся" in await tab.does(move, round=1, tag=tag)
    assert await world.dump() == before


@on_sqlite
async def test_an_earlier_tables_link_neither_shows_nor_plays_this_one(world, group, olya, tabs):
    await group.deal(2)
    old = tabs.hello(olya)
    await group.play()
    await group.deal(2)
    before, tag = await group.state(), group.board.buttons[0]["callback_data"].split(":")[1]
    tab = await tabs.open(**old)
    assert "вже зіграно" in await tab.does("lay", round=1, tag=tag)
    assert tab.frame["stage"] == "over" and tag not in "".join(tab.frames)
    assert await group.state() == before


@on_sqlite
async def test_a_page_left_open_for_a_day_is_signed_out(world, olya, tabs):
    me = olya.in_private()
    await me.says("/gra")
    tab = await tabs.open(me)
    world.clock.time += DAY + 1
    assert await tab.lays() is None and "Не впізнаю" in tab.refused


@on_sqlite
async def test_a_secret_pick_makes_no_difference_to_what_a_rival_is_sent(world, tabs):
    world.keys += [GAMES[0]["key"]] * 2
    groups = [world.group(), world.group()]
    for command in ("/gra стратегія", "Приєднатися", "Почати"):
        for group in groups:
            host, guest, third = (person.member for person in group.people[:3])
            if command.startswith("/"):
                host.say(command)
            for member in {"Приєднатися": [guest, third], "Почати": [host]}.get(command, []):
                member.tap(command)
        await world.wait(5)
    sent = []
    for group, picks in zip(groups, ([2], [13, 7, 9]), strict=True):
        onlookers = [await tabs.open(person) for person in group.people[1:4]]
        hers = await tabs.open(group.people[0])
        for pick in picks:
            await hers.lays(pick)
            for tab in onlookers:
                await tab.until(lambda tab=tab: tab.frame["placed"] == [0])
                await tab.ping()
        assert hers.frame["pick"] == picks[-1]
        # Only the link differs, as the two tables are in two groups.
        sent.append([x.replace(hers.frame["token"], "") for tab in onlookers for x in tab.frames])
        assert GAMES[0]["key"] not in "".join(hers.frames)
        left = hers.frame["felt"]["left"]
        assert left == sorted(left) and len(left) == 12
    assert sent[0] == sent[1]


async def test_a_repeated_request_has_one_effect(group, olya, ivan, tabs):
    await group.deal(3, "/gra стратегія")
    tab = await tabs.open(olya)
    for card, name in ((5, "first"), (9, "second"), (5, "first")):
        assert await tab.lays(card, id=name) == ""
    await tab.ping()
    assert tab.frame["pick"] == 9
    assert "У цьому раунді кладеш 9" in await olya.taps("Мої карти")
    await (await tabs.open(ivan)).lays(4, id="first")
    assert "У цьому раунді кладеш 4" in await ivan.taps("Мої карти")


@on_sqlite
async def test_a_bad_move_gets_its_reason_and_changes_nothing(world, group, olya, tabs):
    await group.deal(2, "/gra стратегія")
    tab = await tabs.open(olya)
    before = await world.dump()
    assert "вже зіграно" in await tab.lays(14)
    assert "раунд уже" in await tab.lays(2, round=2)
    assert "іншого режиму" in await tab.does("lay", round=1)
    assert "партію вже" in await tab.lays(2, tag="00000000")
    assert "особистому чаті" in await tab.does("hint")
    assert await world.dump() == before

    for garbage in (
        "{",
        "[]",
        '{"do":"lay","card":"2"}',
        '{"do":"lay","seat":1}',
        "x" * 9000,
        b"1",
    ):
        tab = await tabs.open(group.people[2])
        await (tab.socket.send_bytes if garbage == b"1" else tab.socket.send_str)(garbage)
        await tab.until(lambda tab=tab: tab.closed)
    assert await world.dump() == before


@on_sqlite
async def test_no_crowd_keeps_a_player_out_or_the_chat_waiting(
    world, group, olya, ivan, tabs, http
):
    await group.deal(2)
    token = tabs.hello(olya)["token"]
    onlookers = [await tabs.open(token=token) for _ in range(51)]
    assert [tab.refused for tab in onlookers[:50]] == [None] * 50
    assert "забагато" in onlookers[50].refused
    hers = [await tabs.open(olya) for _ in range(4)]
    await hers[0].until(lambda: hers[0].refused)
    assert "іншому вікні" in hers[0].refused and await hers[3].lays() == ""

    for _ in range(70):
        await onlookers[0].socket.send_json({"do": "ping"})
    await onlookers[0].until(lambda: onlookers[0].closed)

    silent = await asyncio.gather(*(http.ws_connect(f"{world.address}/socket") for _ in range(210)))
    assert (await tabs.open(ivan)).frame["seat"] == 1
    assert "Твоя карта" in await ivan.taps("Покласти карту")
    await hers[3].until(lambda: hers[3].round == 2)
    await asyncio.gather(*(x.close() for x in silent))


@on_sqlite
@pytest.mark.parametrize("base", ["", "/bot"])
async def test_the_pages_are_small_closed_and_not_indexed(world, http, base):
    await world.boot_with_pages(base)
    async with http.get(world.address) as reply:
        page, headers = await reply.text(), reply.headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert "https://*.telegram.org" in policy and "noindex" in headers["X-Robots-Tag"]
    assert headers["Content-Encoding"] == "gzip" and "{{" not in page
    async with http.get(reply.url.join(aiohttp.client.URL("static/table.js"))) as script:
        assert script.content_type == "text/javascript"
    async with http.get(script.url, headers={"If-None-Match": script.headers["ETag"]}) as again:
        assert again.status == 304

    for path in ("/static/..%2Ffiles.py", "/static/table.html", "/replay/x", "/replay/x/record"):
        async with http.get(world.address + path) as reply:
            assert reply.status == 404
    for method, status in (("GET", 413), ("POST", 405)):
        async with http.request(method, f"{world.address}/", data=b"x" * 100) as reply:
            assert reply.status == status
    assert sum(len(gzip.compress(file.body)) for file in files.load().values()) < 45_000


def test_the_pages_files_hold_no_words_of_their_own_and_name_no_other_site():
    for path in (ROOT / "gopnichky_bot/web/static").iterdir():
        source = path.read_text(encoding="utf-8")
        assert not re.search("(?i)[а-яіїєґ]|innerHTML|https?://(?!www.w3.org/2000/svg)", source)
    labels = re.search('id="labels">(.*?)</script>', files.load()["table.html"].body.decode())
    assert json.loads(labels[1])["lay"] == "Покласти карту"


@on_sqlite
async def test_names_reach_the_page_and_the_proof_as_they_were_typed(world, tabs):
    chat = world.telegram.group("Двір")
    chat.bot_status = "member"
    group = Group(world, chat, names := ["<i>Оля & Ко", "<b>&amp;"])
    await group.deal(2, "/gra 0")
    tab = await tabs.open(group.people[0])
    await group.play()
    await tab.until(lambda: tab.frame["result"])
    assert [seat["name"] for seat in tab.frame["felt"]["seats"]] == names
    assert tab.frame["result"]["title"] == group.result.text.partition("\n")[0]
    assert f"1. {names[0]}, 2. {names[1]}" in await group.people[0].says("/perevirka")
