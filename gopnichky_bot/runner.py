"""Running a command's work: its event loop, its signals and its error message."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from gopnichky_bot import logs
from gopnichky_bot.config.settings import DatabaseSettings
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.db.outages import DatabaseAway, NoFile, ReadOnly, WritesRefused, cure_for

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

T = TypeVar("T")

STOP_SECONDS = 8
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def execute(
    work: Coroutine[Any, Any, T], settings: DatabaseSettings, *others: DatabaseSettings
) -> T:
    """Run `work`. Any failure becomes a `CannotRun` of one line, with no secret in it."""
    secrets = [secret for given in (settings, *others) for secret in given.secrets]
    logs.configure(secrets)
    try:
        return run_loop(work)
    except (CannotRun, NoFile) as error:
        line = str(error)
    except ReadOnly:
        line = "The database is read-only: point DATABASE_URL at the primary, or free its disk."
    except WritesRefused as refused:
        line = f"The database refuses ({refused}): {cure_for(refused)}."
    except DatabaseAway as away:
        line = f"Cannot reach the database ({away}): check DATABASE_URL and that it is running."
    except Exception as error:
        cause = getattr(error, "orig", error)
        line = f"Stopped by {type(cause).__name__}: {cause}"
    raise CannotRun(logs.one_line(line, secrets))


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    task, loop = asyncio.create_task(work), asyncio.get_running_loop()

    def stop(*_: object) -> None:
        # Hosts may signal twice, and the second must not cut the shutdown short.
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: None)
        loop.call_soon_threadsafe(task.cancel)
        # Whatever still hangs by then is safe to drop: all that matters is committed or undone.
        last_resort = threading.Timer(STOP_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        await task
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # unlike a handler, this outlasts the interpreter
