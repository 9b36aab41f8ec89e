"""Reading a table of any length in bounded memory."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

PAGE = 500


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
