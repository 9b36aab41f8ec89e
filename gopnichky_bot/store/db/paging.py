"""Reading a table of any length in bounded memory."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

PAGE = 500
_PAUSE_FACTOR = 2  # a pause is this many times as long as the step before it


async def pages(
    connection: AsyncConnection,
    query: Select[*tuple[Any, ...]],
    *key: ColumnElement[Any],
    size: int = PAGE,
) -> AsyncIterator[Sequence[Row[*tuple[Any, ...]]]]:
    """Yield the query's rows in pages, ordered by `key`, which must be unique and selected.

    No cursor is used, so it works through a pooler.
    """
    query = query.order_by(*key).limit(size)
    following = query
    while rows := (await connection.execute(following)).all():
        yield rows
        if len(rows) < size:
            return
        last = rows[-1]._mapping
        following = query.where(tuple_(*key) > tuple(last[column] for column in key))


@asynccontextmanager
async def then_pausing() -> AsyncIterator[None]:
    """Pause after one step of a long job: on SQLite, games get the database only between steps."""
    began = time.monotonic()
    yield
    await asyncio.sleep(_PAUSE_FACTOR * (time.monotonic() - began))
