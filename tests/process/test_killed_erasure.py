"""`gopnichky erase` meets `kill -9` after each of its commits in turn."""

import signal
import sys
from itertools import count

import pytest

from gopnichky_bot.store.audit.checks import audit
from tests.support.history import PEOPLE, file_games
from tests.support.process import launched

pytestmark = pytest.mark.slow

ERASE_AND_DIE = """
import contextlib, os, signal, sys
from gopnichky_bot import cli
from gopnichky_bot.store.db.database import Database

begin, commits = Database.begin, [int(sys.argv.pop())]

@contextlib.asynccontextmanager
async def counted(self, **options):
    async with begin(self, **options) as connection:
        yield connection
    commits[0] -= 1
    if not commits[0]:
        os.kill(os.getpid(), signal.SIGKILL)

Database.begin = counted
cli.main()
"""


async def test_wherever_it_is_killed_the_bot_finishes_it(world):
    olya = PEOPLE[0]
    erase = sys.executable, "-c", ERASE_AND_DIE, "erase", "--user", str(olya.id), "--yes"
    for commits in count(1):
        # A history that takes two commits, and a second group.
        for chat_id, games in ((-2 * commits, 51), (-2 * commits - 1, 1)):
            await file_games(world.url, [world.clock.time] * games, chat_id)
        async with launched({"DATABASE_URL": world.url}, (*erase, str(commits))) as command:
            if await command.child.wait() != -signal.SIGKILL:
                assert "Erased." in command.output and commits > 5
                break
        assert await audit(world.url) == []
        await world.app.erase_due(world.clock.time)
        assert olya.name not in await world.dump()
        assert await world.sql("SELECT * FROM erasures") == []
        if file := world.app.database.file:
            assert not any(olya.name.encode() in it.read_bytes() for it in file.parent.iterdir())
