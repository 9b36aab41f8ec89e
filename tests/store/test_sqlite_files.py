"""Where SQLite's files are, and who can read them."""

import os
import sys

import pytest

from gopnichky_bot.admin.copy import copy_all
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.migrations import migrate
from gopnichky_bot.store.db.outages import NoFile

pytestmark = pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}


async def test_new_and_existing_files_are_their_owners_alone(tmp_path):
    private = dict.fromkeys(("a.db", "a.db-wal", "a.db-shm"), 0o600)
    running, next_process = (Database(f"sqlite:///{tmp_path}/a.db") for _ in range(2))
    async with running.begin() as connection:
        await connection.exec_driver_sql("CREATE TABLE keys (key text)")
    assert modes(tmp_path) == private
    for name in private:
        (tmp_path / name).chmod(0o644)
    await next_process.ping()
    assert modes(tmp_path) == private
    for database in (running, next_process):
        await database.close()


async def test_a_copy_is_private_too_and_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    await migrate("sqlite:///~/karty.db")
    await copy_all("sqlite:///~/karty.db", "sqlite:///~/copy.db")
    assert modes(tmp_path) == {"karty.db": 0o600, "copy.db": 0o600}


async def test_a_missing_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NoFile, match=f"no folder {tmp_path}/data:"):
        await migrate("sqlite:///data/karty.db")
    with pytest.raises(NoFile, match=f"no folder {tmp_path}/~nobody-at-all:"):
        await migrate("sqlite:///~nobody-at-all/karty.db")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a folder that even root cannot write")
async def test_a_folder_that_cannot_be_written_is_named_with_railways_cure():
    with pytest.raises(NoFile, match=r"/sys/b\.db.*RAILWAY_RUN_UID=0"):
        await migrate("sqlite:////sys/b.db")
