"""`gopnichky copy`."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from hashlib import sha256
from typing import Any

from sqlalchemy import Row, Table, func, insert, select
from sqlalchemy.exc import StatementError
from sqlalchemy.ext.asyncio import AsyncConnection

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.progress import Progress, unseen
from gopnichky_bot.store.audit.checks import faults_in
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.loading import TABLES, loading, table_with_rows
from gopnichky_bot.store.db.migrations import make_schema, opened
from gopnichky_bot.store.db.outages import DatabaseAway, NewerDocument
from gopnichky_bot.store.db.paging import pages

_Rows = Sequence[Row[*tuple[Any, ...]]]


async def copy_all(
    source_url: str, target_url: str, progress: Progress = unseen, *, audit: bool = True
) -> int:
    """Copy every row, and return how many there were. The target commits once, after all checks."""
    async with opened(source_url) as source:
        target = Database(target_url, patient=True)
        failure = "Cannot use the database in --to"
        try:
            await target.ping()
            failure = "The copy failed"
            async with target.begin() as copy:
                return await _fill(source, copy, progress, audit)
        except NewerDocument:
            raise
        except (DatabaseAway, StatementError) as error:
            # The error's later lines may quote a row, and so a name or a live game's key.
            why = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
            raise CannotRun(f"{failure}: {why}.") from None
        finally:
            await target.close()


async def _fill(source: Database, copy: AsyncConnection, progress: Progress, audit: bool) -> int:
    if name := await table_with_rows(copy):
        raise CannotRun(f"The database in --to holds data, in `{name}`: name an empty one.")
    await make_schema(copy)
    async with source.begin(reading=True) as original:
        rows = sum([await _count(original, table) for table in TABLES])
        sums: Counter[str] = Counter()
        with progress("Copying", rows) as advance:
            for table in TABLES:
                async with loading(copy, table):
                    async for page in _pages(original, table):
                        await copy.execute(insert(table), [row._asdict() for row in page])
                        sums[table.name] += _checksum(page)
                        advance(len(page))
    with progress("Comparing", rows) as advance:
        for table in TABLES:
            async for page in _pages(copy, table):
                sums[table.name] -= _checksum(page)
                advance(len(page))
    if differing := [name for name, rest in sums.items() if rest]:
        raise CannotRun(f"The copy is undone, as it came out different in {', '.join(differing)}.")
    if audit and (faults := await faults_in(copy, progress)):
        raise CannotRun(
            f"The copy is undone, as the data fails the audit ({faults[0]}): "
            "see `gopnichky audit` and mend it, or add --with-faults."
        )
    return rows


async def _count(connection: AsyncConnection, table: Table) -> int:
    return await connection.scalar(select(func.count()).select_from(table)) or 0


def _pages(connection: AsyncConnection, table: Table) -> AsyncIterator[_Rows]:
    return pages(connection, select(table), *table.primary_key)


def _checksum(rows: _Rows) -> int:
    """The sum of the rows' hashes. It ignores order, as two databases may sort text differently."""
    return sum(int.from_bytes(sha256(repr(tuple(row)).encode()).digest()) for row in rows)
