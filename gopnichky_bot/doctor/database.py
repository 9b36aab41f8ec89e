"""Checks of the database. The one write among them is rolled back."""

import asyncio
import os
import shutil
import time
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import make_url, text
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.config.settings import DatabaseSettings, Settings
from gopnichky_bot.doctor.findings import Finding, Status, fault, fine, note
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store import identity
from gopnichky_bot.store.db import privileges, sqlite
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.migrations import is_current
from gopnichky_bot.store.db.outages import DatabaseAway, NoFile, ReadOnly, WritesRefused, cure_for
from gopnichky_bot.store.write_check import write_like_a_tap

_MOST_SKEW = 5
_LEAST_FREE_BYTES = 10_000_000
_CONNECTIONS = """
    SELECT least(
        current_setting('max_connections')::int
            - current_setting('superuser_reserved_connections')::int,
        (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = user AND NOT rolsuper),
        (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database()))
"""


async def check(settings: DatabaseSettings) -> AsyncIterator[Finding]:
    if file := sqlite.file_of(make_url(settings.database_url)):
        for finding in _file(file, settings):
            yield finding
        if not await asyncio.to_thread(file.is_file):  # connecting would create the file
            return
    try:
        database = Database(settings.database_url)
    except CannotRun as error:
        yield fault("database", str(error))
        return
    try:
        async with database.begin(reading=True) as connection:
            if file:
                yield _file_modes(file)
            else:
                yield fine("database", f"{settings.database_name} answers")
                async for finding in _postgres(connection, database, settings):
                    yield finding
            schema = await _schema(connection)
            yield schema
            current = schema.status is Status.FINE
            if current:
                yield await _bot(connection, settings)
        yield await _writable(database, current=current)
    except WritesRefused as refused:
        yield fault("writable", f"no ({refused}): {cure_for(refused)}")
    except ReadOnly:
        yield fault("writable", "it is read-only: use the primary's address, or free its disk")
    except DatabaseAway as away:
        cure = "check DATABASE_URL, its sslmode, and that the database is running"
        yield fault("database", f"cannot reach {settings.database_name} ({away}): {cure}")
    except Exception as error:
        cause = getattr(error, "orig", error)
        yield fault("database", f"{type(cause).__name__}: {cause}. Check DATABASE_URL and its role")
    finally:
        await database.close()


def _file(file: Path, settings: DatabaseSettings) -> list[Finding]:
    try:
        sqlite.require_folder(file)
    except NoFile as error:
        return [fault("database", str(error))]
    state = "is there" if file.is_file() else "will be made at the first start"
    found = [fine("database", f"{settings.database_name} {state}")]
    if not all(os.access(place, os.W_OK) for place in (file.parent, file) if place.exists()):
        found.append(fault("writable", f"no: {sqlite.cannot_write(file)}"))
    # `_writable` would miss a full disk: its write is rolled back, and never reaches the disk.
    if (free := shutil.disk_usage(file.parent).free) < _LEAST_FREE_BYTES:
        found.append(fault("disk", f"it is full, with {free // 1000} kB left: make room"))
    return found


def _file_modes(file: Path) -> Finding:
    """Check who can read the files. Call it after connecting, which tries to make them private."""
    if os.name == "posix" and any(path.stat().st_mode & 0o077 for path in sqlite.files_of(file)):
        return fault("keys", f"other users can read them: as its owner, run chmod 600 {file}*")
    return fine("keys", "only the file's owner can read them")


async def _other_roles(connection: AsyncConnection) -> Finding:
    if tables := ", ".join(await connection.run_sync(privileges.unclosed_tables)):
        return fault("keys", f"{tables} are not closed to other roles: run `gopnichky migrate`")
    if policies := await connection.run_sync(privileges.policies):
        cure = "; ".join(f"DROP POLICY {policy}" for policy in policies)
        return fault("keys", f"a row security policy lets other roles in: run {cure}")
    if roles := ", ".join(await connection.run_sync(privileges.exempt_readers)):
        return note("keys", f"{roles} can read them, being exempt from row security")
    return fine("keys", "every table is closed to other roles")


async def _postgres(
    connection: AsyncConnection, database: Database, settings: DatabaseSettings
) -> AsyncIterator[Finding]:
    pooled = (
        "one is in use, so nothing is kept in a session. If there is none, as at Neon's direct "
        "address, add ?pgbouncer=false"
    )
    yield fine("pooler", pooled if database.pooled else "none")

    allowed = await connection.scalar(text(_CONNECTIONS))
    wanted = settings.database_connections
    limit = f"{allowed} are allowed, and a process uses up to {wanted}"
    if database.pooled:
        yield fine("connections", f"the pooler shares out the {allowed} that are allowed")
    elif allowed < wanted:
        cure = f"set DATABASE_CONNECTIONS={max(2, allowed // 2)}"
        yield fault("connections", f"{limit}: {cure if allowed >= 2 else 'allow at least 2'}")
    elif allowed < 2 * wanted:
        yield note("connections", f"{limit}, so two will be short of them during a deploy")
    else:
        yield fine("connections", limit)

    yield await _other_roles(connection)

    database_now = await connection.scalar(
        text("SELECT extract(epoch FROM clock_timestamp())::float")
    )
    if abs(skew := time.time() - database_now) > _MOST_SKEW:
        yield fault("clock", f"it differs from the database's by {skew:+.0f} s: turn on NTP")
    else:
        yield fine("clock", "agrees with the database's")


async def _schema(connection: AsyncConnection) -> Finding:
    try:
        if await connection.run_sync(is_current):
            return fine("schema", "up to date")
    except CannotRun as error:
        return fault("schema", str(error))
    return note("schema", "not up to date: `gopnichky run` or `gopnichky migrate` will see to it")


async def _bot(connection: AsyncConnection, settings: DatabaseSettings) -> Finding:
    if not (known := await identity.bot_of(connection)):
        return fine("bot", "the database will belong to the first that starts on it")
    try:
        if isinstance(settings, Settings):
            identity.require_same(known, int(settings.bot_token.partition(":")[0]))
    except CannotRun as error:
        return fault("bot", str(error))
    return fine("bot", f"the database belongs to {known}")


class _Undo(Exception): ...


async def _writable(database: Database, *, current: bool) -> Finding:
    """Make a write like a tap's or, on an older schema, like a migration's, and roll it back."""
    try:
        async with database.begin() as connection:
            if current:
                await write_like_a_tap(connection)
            else:
                await connection.exec_driver_sql("CREATE TABLE doctors_trial (id integer)")
            raise _Undo
    except _Undo:
        return fine("writable", "yes: a write was made, and rolled back")
