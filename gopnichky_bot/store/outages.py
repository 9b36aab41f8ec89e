"""Telling an outage of the database, which passes, from a bug, which does not."""

import sqlite3
import traceback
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


@contextmanager
def watching(on_outage: Callable[[], None]) -> Iterator[None]:
    """Turns the drivers' many ways of reporting an outage into `DatabaseAway`."""
    try:
        yield
    except Exception as error:
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        if getattr(cause, "sqlstate", None) == LOCK_TIMEOUT_SQLSTATE:
            raise DatabaseAway("a lock is held for too long") from None  # one group's trouble
        lost = _is_outage(cause) or getattr(error, "connection_invalidated", False)
        if lost and _from_a_driver(error):
            on_outage()
            raise DatabaseAway(str(cause) or type(cause).__name__) from None
        raise


def _from_a_driver(error: Exception) -> bool:
    """An OSError of the caller's own is a bug, and trying again would never end."""
    modules = (frame.f_globals["__name__"] for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(name.startswith(("asyncpg", "aiosqlite", "sqlalchemy")) for name in modules)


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
