"""Checks of the database. The one write among them is rolled back."""

import asyncio
import os
import shutil
import time
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import make_url, text
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.config import DatabaseSettings, Settings, passing_disk
from gopnichky_bot.doctor.findings import Finding, Verdict, fault, fine, note
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store import identity
from gopnichky_bot.store.database import Database
from gopnichky_bot.store.migrations import is_current
from gopnichky_bot.store.outages import DatabaseAway, ReadOnly, WritesRefused, cure_for
from gopnichky_bot.store.trial import write_like_a_tap

_MOST_SKEW = 5
_LEAST_ROOM = 10_000_000
_CONNECTIONS = """
    SELECT least(
        current_setting('max_connections')::int
            - current_setting('superuser_reserved_connections')::int,
        (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = user AND NOT rolsuper),
        (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database()))
"""
# Those granted the table or, before it exists, granted whatever is made. Row security stops them.
_READERS = """
    WITH grants AS (
        SELECT relacl AS acl FROM pg_class
            WHERE oid = to_regclass('groups') AND NOT relrowsecurity
        UNION ALL
        SELECT defaclacl FROM pg_default_acl
            WHERE to_regclass('groups') IS NULL AND defaclobjtype = 'r'
                AND pg_get_userbyid(defaclrole) = user
                AND defaclnamespace IN (0, to_regnamespace(current_schema())))
    SELECT DISTINCT coalesce(quote_ident(rolname), 'PUBLIC')
    FROM grants, aclexplode(acl) AS given LEFT JOIN pg_roles ON pg_roles.oid = given.grantee
    WHERE privilege_type = 'SELECT' AND given.grantee <> given.grantor
        AND rolname IS DISTINCT FROM user AND NOT coalesce(rolsuper, false)
    ORDER BY 1
"""


async def check(settings: DatabaseSettings) -> AsyncIterator[Finding]:
    url = make_url(settings.database_url)
    if url.get_backend_name() == "sqlite":
        file = Path(url.database or "")
        for finding in _file(file, settings):
            yield finding
        if not await asyncio.to_thread(file.is_file):  # connecting would make it
            return
    try:
        database = Database(settings.database_url)
    except CannotRun as error:
        yield fault("database", str(error))
        return
    try:
        async with database.begin(reading=True) as connection:
            if database.postgres:
                yield fine("database", f"{settings.database_name} answers")
                async for finding in _postgres(connection, database, settings):
                    yield finding
            yield (schema := await _schema(connection))
            current = schema.verdict is Verdict.FINE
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
    folder = file.absolute().parent
    if not folder.is_dir():
        return [fault("database", f"there is no folder {folder}: make it, or mend DATABASE_URL")]
    state = "is there" if file.is_file() else "will be made at the first start"
    found = [fine("database", f"{settings.database_name} {state}")]
    if not all(os.access(place, os.W_OK) for place in (folder, file) if place.exists()):
        found.append(fault("writable", f"no: let this user write to the file and to {folder}"))
    # A write that is rolled back never reaches the disk.
    if (room := shutil.disk_usage(folder).free) < _LEAST_ROOM:
        found.append(fault("disk", f"it is full, with {room // 1000} kB left: make room"))
    passing = passing_disk(settings)
    return [*found, fault("disk", passing) if passing else fine("disk", "no sign that it is wiped")]


async def _postgres(
    connection: AsyncConnection, database: Database, settings: DatabaseSettings
) -> AsyncIterator[Finding]:
    pooled = "one is in use, so nothing is kept in a session"
    yield fine("pooler", pooled if database.pooled else "none")

    allowed, wanted = await connection.scalar(text(_CONNECTIONS)), settings.database_connections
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

    if readers := ", ".join(await connection.scalars(text(_READERS))):
        cure = "migrate, then run ALTER TABLE groups ENABLE ROW LEVEL SECURITY"
        yield fault("keys", f"{readers} can read the keys of live games: {cure}")
    else:
        yield fine("keys", "no other role is granted them")

    there = await connection.scalar(text("SELECT extract(epoch FROM clock_timestamp())::float"))
    if abs(skew := time.time() - there) > _MOST_SKEW:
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
    """What a tap does or, on an older schema, what a migration does."""
    try:
        async with database.begin() as connection:
            if current:
                await write_like_a_tap(connection)
            else:
                await connection.exec_driver_sql("CREATE TABLE doctors_trial (id integer)")
            raise _Undo
    except _Undo:
        return fine("writable", "yes: a write was made, and rolled back")
