"""The deploy guide's steps for a backup, a restore and a rollback."""

import asyncio
import os
import shutil
import sys
from contextlib import AsyncExitStack

import pytest

from tests.support import postgres
from tests.support.games import new_group, play
from tests.support.guide import block_under
from tests.support.marks import missing
from tests.support.observing import PATIENT, query
from tests.support.process import ROOT, environment, run, serving, settings_for, until
from tests.support.release import RELEASES, checkout, in_history

pytestmark = pytest.mark.slow


async def follow(steps, folder, url, code):
    """In a shell whose `gopnichky` is that code."""
    programs = os.pathsep.join(filter(None, (str(postgres.binaries() or ""), os.environ["PATH"])))
    shell = await asyncio.create_subprocess_exec(
        *("bash", "-ec", f'gopnichky() {{ "{sys.executable}" -m gopnichky_bot "$@"; }}\n{steps}'),
        cwd=folder,
        env=environment(DATABASE_URL=url, PYTHONPATH=code, PATH=programs),
    )
    assert await shell.wait() == 0


@pytest.mark.parametrize("release", [None, RELEASES[-1]], ids=["restore", "rollback"])
async def test_a_backup_comes_back_whole_and_plays_on(api, database_server, tmp_path, release):
    if not (database_server or shutil.which("sqlite3")):
        missing("no sqlite3: install it")
    if release and not in_history(release):
        missing("no git history")
    kind = "Postgres" if database_server else "SQLite"
    async with AsyncExitStack() as stack:

        async def a_database():
            if database_server:
                return await stack.enter_async_context(postgres.empty_database(database_server))
            return f"sqlite:///{tmp_path}/gopnichky.db"

        def bot_on(url, code):
            return serving(settings_for(api, url, webhook=False, PYTHONPATH=code, **PATIENT))

        url, earlier = (
            await a_database(),
            stack.enter_context(checkout(release)) if release else ROOT,
        )
        async with bot_on(url, earlier):
            await play(new_group(api, 2))
            waiting = new_group(api, 1)
            next(iter(waiting.members.values())).say("/gra 0")
            await until(lambda: waiting.showing("Приєднатися"))
            await follow(block_under(f"Back up {kind}"), tmp_path, url, earlier)
        kept = await query(url, "SELECT * FROM transfers ORDER BY id")
        async with bot_on(url, ROOT):  # it is killed, and so leaves its write-ahead log
            await play(new_group(api, 2))

        url = await a_database()
        steps = block_under(f"Restore {kind}")
        if release:  # which lacks this command
            client = (
                f'psql "{url}" -v ON_ERROR_STOP=1' if database_server else "sqlite3 gopnichky.db"
            )
            by_hand = f"{client} <<'END'\n{block_under('Rolling back')}END"
            steps = steps.replace("gopnichky restored", by_hand)
        await follow(steps, tmp_path, url, earlier)
        assert await query(url, "SELECT id FROM groups WHERE live IS NOT NULL") == []
        assert all(path.stat().st_mode & 0o077 == 0 for path in tmp_path.glob("backup.*"))
        if release:
            code, output = await run("audit", DATABASE_URL=url)
            assert code == 1 and "If you are rolling back, run this with the older" in output
        assert await query(url, "SELECT * FROM transfers ORDER BY id") == kept
        async with bot_on(url, earlier):
            await play(new_group(api, 2))
