"""Live groups as this process last saw them. The database decides whether that still holds."""

from functools import cache
from operator import attrgetter
from typing import Any, NoReturn

from asyncpg import UniqueViolationError
from sqlalchemy import bindparam, exists, insert, select

from gopnichky_bot.store.database import Database
from gopnichky_bot.store.driver import Prebuilt
from gopnichky_bot.store.schema import groups, seen_updates
from gopnichky_bot.store.transaction import (
    NOTE_UPDATE,
    STATE,
    GroupRow,
    GroupState,
    Transaction,
    updating,
)

_MOST_GROUPS = 2000
_AS_FOUND = {f"old_{column}": groups.c[column] for column in STATE}
_state_of = attrgetter(*STATE)


class NeedsTheLock(Exception):
    """Nothing has been written, and the use case is to be run in the usual way."""


class NoConnection:
    def __getattr__(self, _: str) -> NoReturn:
        raise NeedsTheLock


class Memory:
    def __init__(self) -> None:
        self._groups: dict[int, tuple[GroupRow, dict[str, Any]]] = {}
        """Oldest first."""

    def row_of(self, group_id: int) -> GroupRow:
        if group_id not in self._groups:
            raise NeedsTheLock
        return self._groups[group_id][0]

    def lend(self, state: GroupState) -> None:
        """Spare it the parsing, and what has been worked out about its table."""
        row, parsed = self._groups.get(state.group_id, (state.row, {}))
        state.parsed = {
            name: it
            for name, it in parsed.items()
            if getattr(row, name) == getattr(state.row, name)
        }

    def keep(self, state: GroupState) -> None:
        """Once it is committed."""
        self._groups.pop(state.group_id, None)
        if state.group.live:
            opened = {x: vars(state)[x] for x in ("live", "outbox") if x in vars(state)}
            self._groups[state.group_id] = (
                GroupRow(*vars(state.group).values()),
                state.parsed | opened,
            )
            if len(self._groups) > _MOST_GROUPS:
                del self._groups[next(iter(self._groups))]


async def save_if_same(database: Database, tx: Transaction, request_id: int | None) -> bool:
    """False if the row is no longer as `tx` found it, or the request is a repeat."""
    changed = tx.changes() or {"saved_at": tx.row.saved_at}
    if changed.keys() - STATE:
        return False
    values = dict(zip(_AS_FOUND, _state_of(tx.row), strict=True), **changed)
    values.update(group_id=tx.group_id, request=request_id, now=tx.now)
    alone = database.postgres and not database.pooled  # one statement, which commits by itself
    statement = _saving(tuple(changed), asked=bool(request_id), and_noting=alone)
    try:
        async with database.connect() if alone else database.begin() as connection:
            saved = bool(await statement.run(connection, **values))
            to_note = saved and request_id and not alone
            if to_note and not await NOTE_UPDATE.run(connection, id=request_id, at=tx.now):
                raise NeedsTheLock
            return saved
    except UniqueViolationError:  # another process has just noted the same request
        return False


@cache
def _saving(columns: tuple[str, ...], *, asked: bool, and_noting: bool) -> Prebuilt:
    same = (column.is_not_distinct_from(bindparam(old)) for old, column in _AS_FOUND.items())
    save = updating(columns).where(*same).returning(groups.c.id)
    request = bindparam("request", type_=seen_updates.c.id.type)
    if asked:
        save = save.where(~exists().where(seen_updates.c.id == request))
    if not (asked and and_noting):
        return Prebuilt(save)
    noted = select(request, bindparam("now", type_=seen_updates.c.at.type)).select_from(save.cte())
    return Prebuilt(
        insert(seen_updates).from_select(["id", "at"], noted).returning(seen_updates.c.id)
    )
