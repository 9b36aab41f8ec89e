"""The audit over more history than it holds at once."""

import os
import pty
import subprocess

import pytest

from gopnichky_bot.store.audit.checks import audit
from tests.support.history import WEEK, file_games
from tests.support.marks import on_sqlite
from tests.support.process import PROGRAM, environment, run
from tests.support.worked import olya_wins

TRANSFER = (
    "INSERT INTO transfers (group_id, source, target, amount, reason, key, game, at) "
    "VALUES (1, 'mint', :wallet, 5, :reason, :key, :game, 0)"
)


@pytest.mark.breaks_things
async def test_a_reason_that_the_code_does_not_know_is_refused(world, olya):
    await olya.says("/balans")
    await world.sql(TRANSFER, wallet=f"wallet:{olya.id}", reason="sorry", key="1", game=None)
    assert await audit(world.url) == ["group 1: transfer 2 has the unknown reason 'sorry'"]


@pytest.mark.breaks_things
@on_sqlite
@pytest.mark.slow
async def test_a_fault_is_found_in_whichever_batch_it_lies(world):
    moments = [1e9 + WEEK * n for n in range(1010)]
    moments[700] = moments[400]  # a clock that was set back reopens a week
    await file_games(world.url, moments)
    assert await audit(world.url) == []

    for game in (1, 1000, 1001, 1010):
        await world.sql(TRANSFER, wallet="wallet:1", reason="payout", key=str(game), game=game)
    await world.sql("UPDATE weeks SET points = 9 WHERE week = (SELECT min(week) FROM weeks)")
    assert await audit(world.url) == [
        *(f"group 1: game {n} was not paid as it was played" for n in (1, 1000, 1001, 1010)),
        "group 1: the standings differ from its games, in points: "
        "`gopnichky recount` rebuilds them",
    ]


def on_a_terminal(folder, *arguments, **settings):
    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", 0) as shown, os.fdopen(terminal, "wb") as stderr:
        how = {"env": environment(**settings), "cwd": folder, "stderr": stderr}
        subprocess.run([*PROGRAM, *arguments], check=True, **how)
        os.write(terminal, b"THE END\n")
        return "".join(line.decode() for line in iter(shown.readline, b"THE END\r\n"))


@on_sqlite
@pytest.mark.slow
async def test_progress_shows_on_a_terminal_and_nowhere_else(world, group, tmp_path):
    await olya_wins(group, 50)
    plain = await run("audit", DATABASE_URL=world.url)
    assert plain == (0, "Every balance and pot agrees with its history.\n")
    for arguments, stage in (["audit"], "Replaying"), (["copy", "--to", "sqlite:///c"], "Copying"):
        drawn = on_a_terminal(tmp_path, *arguments, DATABASE_URL=world.url).splitlines()
        assert any(stage in line and "100%" in line for line in drawn)
