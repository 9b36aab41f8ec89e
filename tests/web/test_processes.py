"""The page beside real processes."""

import signal

import pytest

from gopnichky_bot.sandbox.scripted import live_board
from tests.support.games import new_group, sandbox
from tests.support.marks import on_postgres
from tests.support.observing import PATIENT
from tests.support.pages import Tab, hello_of, table_address
from tests.support.postgres import free_port
from tests.support.process import serving, settings_for, until


@pytest.mark.slow
@on_postgres
async def test_pages_at_two_processes_play_each_other_and_let_either_stop(empty_url, http):
    async with sandbox() as api:
        telegram, chat = api.telegram, new_group(api, 2)
        olya, ivan = chat.members.values()
        settings = settings_for(api, empty_url, webhook=True, **PATIENT)
        telegram.main_app, port = settings["WEBHOOK_URL"], free_port()
        async with serving(settings) as first, serving(settings | {"PORT": port}) as second:
            olya.say("/gra дуель")
            await until(lambda: chat.showing("Приєднатися"))
            ivan.tap("Приєднатися")
            await until(lambda: live_board(chat))
            tabs = [
                await Tab.open(http, base, hello_of(table_address(telegram, member)))
                for base, member in ((telegram.main_app, olya), (f"http://127.0.0.1:{port}", ivan))
            ]
            for number in range(1, 6):
                assert [await tab.lays() for tab in tabs] == ["", ""]
                for tab in tabs:
                    await tab.until(lambda tab=tab, number=number: tab.round > number)
            for bot, tab in zip((first, second), tabs, strict=True):
                assert await bot.end(signal.SIGTERM) == 0 and "ERROR" not in bot.output
                await tab.until(lambda tab=tab: tab.closed)
                assert tab.socket.close_code == 1012  # a restart, which a page waits out
