"""SQLite's files: where they are, who can read them, and what is left in them."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.store.db.outages import DatabaseAway, NoFile

_SCRUB_LOCK_SECONDS = 1  # short, as a scrub that waits for a reader holds up every writer
_CHECKPOINT_SECONDS = 30
_ANOTHER_CHECKPOINT_RUNS = (1, -1, -1)  # what `wal_checkpoint` returns then


def file_of(address: URL) -> Path | None:
    """The absolute path of a SQLite database, or None for a Postgres."""
    if address.get_backend_name() != "sqlite":
        return None
    # Unlike `Path.expanduser`, this leaves a name such as ~karty.db as it is.
    return Path(os.path.expanduser(address.database or "")).absolute()  # noqa: PTH111


def files_of(file: Path) -> list[Path]:
    """The database's file and those of its side files that exist."""
    paths = (Path(f"{file.resolve()}{ending}") for ending in ("", "-wal", "-shm", "-journal"))
    return [path for path in paths if path.is_file()]


def require_folder(file: Path) -> None:
    if not file.parent.is_dir():
        raise NoFile(f"There is no folder {file.parent}: make it, or mend DATABASE_URL.")


def cannot_write(file: Path) -> str:
    return f"let this user write to {file} and its folder (on Railway, set RAILWAY_RUN_UID=0)"


def make_private(file: Path) -> None:
    """Create the file if it is new, and let only its owner read it: it holds live games' keys."""
    require_folder(file)
    # Never open it if it exists: closing any descriptor drops this process's locks on the file.
    if not file.exists():
        try:
            os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))
        except OSError as error:
            raise NoFile(
                f"Cannot make the database ({error.strerror}): {cannot_write(file)}."
            ) from None
    for path in files_of(file):  # new side files take the database's own mode
        with suppress(OSError):  # the file is another user's, which `doctor` reports
            path.chmod(path.stat().st_mode & 0o700)


async def ask_for_a_scrub(connection: AsyncConnection) -> None:
    """Request a `scrub` within the open transaction. The file's `user_version` counts requests."""
    asked = (await connection.exec_driver_sql("PRAGMA user_version")).scalar_one()
    await connection.exec_driver_sql(f"PRAGMA user_version = {asked + 1}")


def scrub(file: Path) -> None:
    """If a scrub has been requested, rewrite the files so that nothing deleted is left in them.

    This blocks. `secure_delete` would not do: it misses the copies left by moving rows about.
    Raises `DatabaseAway` if it has to be tried again later.
    """
    try:
        with closing(sqlite3.connect(file, _SCRUB_LOCK_SECONDS, isolation_level=None)) as database:
            if not (asked := _scrubs_asked(database)):
                return
            _empty_the_log(database)  # first, as this is the step that fails during a long read
            if shutil.disk_usage(file.parent).free < 2 * file.stat().st_size:
                raise DatabaseAway("the disk needs room for two more copies of the database")
            database.execute("VACUUM")
            _empty_the_log(database)
            database.execute("BEGIN IMMEDIATE")
            if _scrubs_asked(database) == asked:
                database.execute("PRAGMA user_version = 0")
            database.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise DatabaseAway(str(error)) from None


def _scrubs_asked(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _empty_the_log(database: sqlite3.Connection) -> None:
    # SQLite's timeout does not cover another connection's checkpoint, and the first commit
    # after a VACUUM starts one.
    give_up_at = time.monotonic() + _CHECKPOINT_SECONDS
    while True:
        outcome = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if outcome != _ANOTHER_CHECKPOINT_RUNS or time.monotonic() > give_up_at:
            break
        time.sleep(0.05)
    busy, *_ = outcome
    if busy:
        raise DatabaseAway("another program is reading the database")
