"""Sockets that flood, stay silent or are cut."""

import asyncio
from urllib.parse import urlsplit

import pytest

from tests.support.marks import on_sqlite
from tests.support.pages import HANDSHAKE, PING

pytestmark = on_sqlite


async def dial(world):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(world.address).port)
    writer.write(HANDSHAKE)
    return reader, writer


async def test_control_frames_count_as_messages(world, group, olya, tabs):
    reader, writer = await dial(world)
    await reader.readuntil(b"\r\n\r\n")
    writer.write(PING * 50)
    assert (await reader.read()).count(b"\x8a") <= 3
    writer.close()

    await group.deal(2)
    tab = await tabs.open(olya)
    for _ in range(70):
        await tab.socket.ping()
    await tab.until(lambda: tab.closed, seconds=4)


async def test_pings_do_not_break_a_silence(group, olya, tabs, monkeypatch):
    monkeypatch.setattr("gopnichky_bot.web.connection._SILENCE_SECONDS", 0.3)
    await group.deal(2)
    tab = await tabs.open(olya)
    for _ in range(30):
        if not tab.closed:
            await tab.socket.ping()
            await asyncio.sleep(0.1)
    assert tab.closed


async def test_silent_sockets_make_way_for_a_player(world, group, olya, tabs, monkeypatch):
    monkeypatch.setattr("gopnichky_bot.web.socket_server._MOST_PAGES", 5)
    await world.boot_with_pages()
    await group.deal(2)
    silent = []
    for _ in range(5):
        silent.append(await dial(world))
        await silent[-1][0].readuntil(b"\r\n\r\n")
    assert (await tabs.open(olya)).frame["seat"] == 0
    assert await silent[0][0].read() == b""
    for _, writer in silent:
        writer.close()


async def test_hanging_up_in_the_handshake_logs_nothing(world, group, olya, tabs, caplog):
    await group.deal(2)
    for _ in range(20):
        _, writer = await dial(world)
        writer.transport.abort()
    assert (await tabs.open(olya)).frame
    assert [x for x in caplog.records if x.name.startswith(("aiohttp", "asyncio"))] == []


@pytest.mark.parametrize("back", [True, False])
async def test_a_page_whose_connection_is_cut_has_left_only_if_it_stays_away(
    world, group, olya, tabs, monkeypatch, back
):
    monkeypatch.setattr("gopnichky_bot.web.socket_server._REDIAL_SECONDS", 0.3)
    await group.deal(2)
    tab = await tabs.open(olya)
    tab.cut()
    if back:
        await tabs.open(olya)
    await asyncio.sleep(0.6)
    assert ('"excused":[1]' in await world.dump()) != back
