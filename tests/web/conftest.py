import asyncio
import json

import aiohttp
import pytest

from tests.support.browser import chromium
from tests.support.pages import Tab, hello_of, home_address, launch_data_of, table_address
from tests.support.world import plain


@pytest.fixture
async def world(world):
    await world.boot_with_pages()
    return world


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
async def phones():
    async with chromium() as made:
        yield made


class Tabs:
    def __init__(self, world, http):
        self._world, self._http, self.opened = world, http, []

    def hello(self, person):
        return hello_of(table_address(self._world.telegram, person.member))

    async def open(self, person=None, **hello):
        """Returns once the bot knows that they are there."""
        hello = (self.hello(person) if person else {}) | hello
        self.opened.append(tab := await Tab.open(self._http, self._world.address, hello))
        if not tab.closed:
            await tab.does("here")
        return tab

    async def leave(self, tab):
        """Returns once the bot knows that they have gone."""
        before = await self._world.sql("SELECT live FROM groups")
        await tab.close()
        async with asyncio.timeout(30):
            while await self._world.sql("SELECT live FROM groups") == before:  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def play(self, *tabs, rounds=13, seconds=3):
        """Each lays a card that the others do not, where it has a choice."""
        for _ in range(rounds):
            if (number := tabs[0].round) > 13:
                return
            await self._world.wait(seconds)
            for index, tab in enumerate(tabs):
                await tab.ping()
                if tab.round == number and tab.awaited:
                    hand = tab.frame["felt"]["seats"][tab.frame["seat"]]["hand"]
                    assert await tab.lays(None if tab.frame["blind"] else hand[-index]) == ""
            await self._world.wait(0)
            for tab in tabs:
                await tab.until(lambda tab=tab, number=number: tab.round != number)


class Homes:
    def __init__(self, world, http, tabs):
        self._world, self._http, self._tabs = world, http, tabs

    def launch_data(self, person):
        return launch_data_of(home_address(self._world.telegram, person.member))

    async def ask(self, launch_data, path="/home", method="GET"):
        """Its JSON, or the status of a refusal."""
        headers = {"X-Launch-Data": launch_data}
        async with self._http.request(method, self._world.address + path, headers=headers) as reply:
            return json.loads(plain(await reply.text())) if reply.ok else reply.status

    async def of(self, person, query=""):
        return await self.ask(self.launch_data(person), f"/home{query}")

    async def asks_to_play(self, person, query=""):
        return await self.ask(self.launch_data(person), f"/home/play{query}", "POST")

    async def goes_to(self, person, table):
        return await self._tabs.open(token=table["token"], init_data=self.launch_data(person))

    async def plays(self, person):
        return await self.goes_to(person, await self.asks_to_play(person))


@pytest.fixture
def homes(world, http, tabs):
    return Homes(world, http, tabs)


@pytest.fixture
async def tabs(world, http):
    yield (made := Tabs(world, http))
    await asyncio.gather(*(tab.close() for tab in made.opened))
