"""Reading a table of any length in bounded memory."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

PAGE = 500
_REST = 2  # times as long as the step took


async def pages(
    connection: AsyncConnection,
    query: Select[*tuple[Any, ...]],
    *key: ColumnElement[Any],
    size: int = PAGE,
) -> AsyncIterator[Sequence[Row[*tuple[Any, ...]]]]:
    """In the order of `key`, which is unique and selected. No cursor, so a pooler does no harm."""
    following = query = query.order_by(*key).limit(size)
    while rows := (await connection.execute(following)).all():
        yield rows
        if len(rows) < size:
            return
        last = rows[-1]._mapping
        following = query.where(tuple_(*key) > tuple(last[column] for column in key))


@asynccontextmanager
async def then_pausing() -> AsyncIterator[None]:
    """For one step of a long job. On SQLite, the games get the database only between steps."""
    began = time.monotonic()
    yield
    await asyncio.sleep(_REST * (time.monotonic() - began))
