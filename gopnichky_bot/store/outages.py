"""Telling an outage of the database, which passes, from a bug, which does not."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import asyncpg
from sqlalchemy import exc

# Lost connection, rollback, read-only standby, idle timeout, login, resources, shutdown.
PASSING_SQLSTATES = ("08", "40", "25006", "25P03", "28", "3D", "53", "57", "58")
LOCK_TIMEOUT_SQLSTATE = "55P03"
PASSING_SQLITE_ERRORS = ("BUSY", "LOCKED", "IOERR", "FULL", "CANTOPEN", "READONLY", "NOTADB")


class DatabaseAway(Exception):
    """The same work may well succeed a little later."""


class ReadOnly(DatabaseAway):
    def __init__(self) -> None:
        super().__init__("it is read-only")


class LineBroke(Exception):
    """Raised from the driver's `OSError`, which is thus told from any other."""


@contextmanager
def watching(on_outage: Callable[[], None], *, connected: bool = False) -> Iterator[None]:
    """Turns the drivers' many ways of reporting an outage into `DatabaseAway`.

    `on_outage` is for everyone's trouble, and not for one lock, or one connection that broke.
    """
    try:
        yield
    except Exception as error:
        cause = cause_of(error)
        if _state(cause) == LOCK_TIMEOUT_SQLSTATE:
            raise DatabaseAway("a lock is held for too long") from None
        lost = _is_outage(cause) or getattr(error, "connection_invalidated", False)
        # An OSError of the caller's own is a bug, and trying again would never end.
        if not lost or (connected and isinstance(error, OSError)):
            raise
        read_only = _state(cause) in ("25006", "SQLITE_READONLY")
        if read_only or isinstance(cause, TimeoutError) or not (connected or is_full(error)):
            on_outage()
        why = str(cause) or type(cause).__name__
        raise (ReadOnly() if read_only else DatabaseAway(why)) from None


def is_full(error: BaseException) -> bool:
    """The server, the database or the role has no connection left to give."""
    return _state(cause_of(error)) == "53300"


def cause_of(error: BaseException) -> BaseException | None:
    if isinstance(error, LineBroke):
        return error.__cause__
    return error.orig if isinstance(error, exc.DBAPIError) else error


def _state(cause: BaseException | None) -> str | None:
    return getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)


def _is_outage(cause: BaseException | None) -> bool:
    if isinstance(cause, sqlite3.Error):
        name = getattr(cause, "sqlite_errorname", "").removeprefix("SQLITE_")
        return name.startswith(PASSING_SQLITE_ERRORS)
    if state := getattr(cause, "sqlstate", None):
        return str(state).startswith(PASSING_SQLSTATES)
    # asyncpg reports a connection that died between two statements as a fault of the client.
    lost = (asyncpg.InterfaceError, asyncpg.InternalClientError)
    driver_error = cause.__cause__ if cause else None
    return isinstance(cause, (OSError, exc.TimeoutError, *lost)) or isinstance(driver_error, lost)
