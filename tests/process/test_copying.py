import asyncio

import pytest

from gopnichky_bot.admin.copy import copy_all
from tests.support.games import new_group, play_all
from tests.support.postgres import empty_database
from tests.support.process import serving, settings_for

pytestmark = pytest.mark.slow


async def test_copies_taken_while_games_go_on_all_pass_the_audit(api, empty_url):
    async with (
        serving(settings_for(api, empty_url, webhook=False)) as bot,
        asyncio.TaskGroup() as tasks,
    ):
        games = tasks.create_task(play_all([new_group(api, 3) for _ in range(4)]))
        sizes = set()
        while not games.done():
            async with empty_database(None, quick=True) as target:
                sizes.add(await copy_all(empty_url, target))
        assert len(sizes) > 1 and "put off" not in bot.output
