"""Telling an outage of the database, which passes, from a bug, which does not."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import asyncpg
from sqlalchemy import exc

# Lost connection, rollback, read-only standby, idle timeout, login, resources, shutdown.
TRANSIENT_SQLSTATES = ("08", "40", "25006", "25P03", "28", "3D", "53", "57", "58")
LOCK_TIMEOUT_SQLSTATE = "55P03"
_PROXY_SQLSTATE = "XX000"  # any trouble at Neon's or Supabase's proxy; from Postgres, a bug
_POOLER_IS_FULL = re.compile(r"max.?client|too many (\w+ )?(client|connection)", re.IGNORECASE)
TRANSIENT_SQLITE_ERRORS = ("BUSY", "LOCKED", "IOERR", "FULL", "CANTOPEN", "READONLY", "NOTADB")
# No right, no schema to create in, a full disk.
_REFUSALS = ("42501", "3F000", "53100", "SQLITE_FULL", "SQLITE_IOERR")


class DatabaseAway(Exception):
    """The same work may well succeed a little later."""


class ReadOnly(DatabaseAway):
    def __init__(self) -> None:
        super().__init__("it is read-only")


class NewerDocument(DatabaseAway):
    """A document was written by newer code.

    As in an outage, the work is left undone for now: a newer process will do it.
    """

    def __init__(self) -> None:
        super().__init__("a newer version of the bot wrote this group's data")


class NoFile(DatabaseAway):
    """SQLite's file is not there, and cannot be made. The message is a sentence with the cure."""


class WritesRefused(DatabaseAway):
    """The database's disk is full, or the role has lost a right. Reading may still work."""


class ConnectionLost(Exception):
    """Wraps the driver's `OSError`, to tell it from an `OSError` raised by any other code."""


@contextmanager
def reporting_outages(
    on_outage: Callable[[], None], *, connected: bool = False, pooled: bool = False
) -> Iterator[None]:
    """Turn the drivers' many ways of reporting an outage into `DatabaseAway`.

    `on_outage` is called for trouble that affects everyone, and not for one lock that is held too
    long or one connection that broke.
    """
    try:
        yield
    except Exception as error:
        cause = cause_of(error)
        if _state(cause) == LOCK_TIMEOUT_SQLSTATE:
            raise DatabaseAway("a lock is held for too long") from None
        if (_state(cause) or "").startswith(_REFUSALS):
            on_outage()
            raise WritesRefused(_first_line(cause)) from None
        lost = _is_outage(cause) or getattr(error, "connection_invalidated", False)
        lost = lost or (_state(cause) == _PROXY_SQLSTATE and (pooled or not connected))
        # An OSError of the caller's own is a bug, and trying again would never end.
        if not lost or (connected and isinstance(error, OSError)):
            raise
        read_only = _state(cause) in ("25006", "SQLITE_READONLY")
        if read_only or isinstance(cause, TimeoutError) or not (connected or is_full(error)):
            on_outage()
        why = str(cause) or type(cause).__name__
        if "rejected SSL upgrade" in why:
            why += "; turn TLS on there, or add ?sslmode=disable to the address to go without"
        raise (ReadOnly() if read_only else DatabaseAway(why)) from None


def is_full(error: BaseException) -> bool:
    """The server, the database, the role or a pooler has no connection left to give."""
    cause = cause_of(error)
    if _state(cause) in (_PROXY_SQLSTATE, "08P01"):
        return bool(_POOLER_IS_FULL.search(str(cause)))
    return _state(cause) == "53300"


def cause_of(error: BaseException) -> BaseException | None:
    if isinstance(error, ConnectionLost):
        return error.__cause__
    return error.orig if isinstance(error, exc.DBAPIError) else error


def _first_line(cause: BaseException | None) -> str:
    """The first line of the error's message. Later lines may quote a row."""
    return re.sub("^<class .*?>: ", "", str(cause)).partition("\n")[0]


def as_refusal(error: Exception) -> WritesRefused:
    return WritesRefused(_first_line(cause_of(error)))


def cure_for(refused: WritesRefused) -> str:
    if "schema" in str(refused):
        return (
            "since Postgres 15 a role may not create tables until the database's owner runs "
            "GRANT USAGE, CREATE ON SCHEMA public TO that_role"
        )
    if re.search("permission|owner", str(refused)):
        return (
            "connect as the tables' owner, or see whether the host has taken its rights for a quota"
        )
    return "see that its disk has room, and that nothing but the bot has changed its tables"


def _state(cause: BaseException | None) -> str | None:
    return getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)


def _is_outage(cause: BaseException | None) -> bool:
    if isinstance(cause, sqlite3.Error):
        name = getattr(cause, "sqlite_errorname", "").removeprefix("SQLITE_")
        return name.startswith(TRANSIENT_SQLITE_ERRORS)
    if state := getattr(cause, "sqlstate", None):
        return str(state).startswith(TRANSIENT_SQLSTATES)
    # asyncpg reports a connection that died between two statements as a fault of the client.
    lost = (asyncpg.InterfaceError, asyncpg.InternalClientError)
    driver_error = cause.__cause__ if cause else None
    return isinstance(cause, (OSError, exc.TimeoutError, *lost)) or isinstance(driver_error, lost)
