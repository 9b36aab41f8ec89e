"""Live groups as this process last saw them. The database decides whether that still holds."""

from typing import Any, NoReturn

from sqlalchemy import bindparam, exists, insert, select, update

from gopnichky_bot.store.database import Database
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.driver import Prebuilt
from gopnichky_bot.store.schema import groups, seen_updates
from gopnichky_bot.store.transaction import NOTE_UPDATE, STATE, GroupRow, GroupState, Transaction

_MOST_GROUPS = 2000

_SAVE_IF_SAME = (
    update(groups)
    .where(groups.c.id == bindparam("group_id"))
    .where(*(groups.c[x].is_not_distinct_from(bindparam(f"old_{x}")) for x in STATE))
    .values({column: bindparam(column) for column in STATE})
    .returning(groups.c.id)
)
_REQUEST = bindparam("request", type_=seen_updates.c.id.type)
_SAVE_ONCE = _SAVE_IF_SAME.where(~exists().where(seen_updates.c.id == _REQUEST))
_SAVE_AND_NOTE = (
    insert(seen_updates)
    .from_select(
        ["id", "at"],
        select(_REQUEST, bindparam("now", type_=seen_updates.c.at.type)).select_from(
            _SAVE_ONCE.cte()
        ),
    )
    .returning(seen_updates.c.id)
)
_UNASKED, _ASKED, _ASKED_IN_ONE = map(Prebuilt, (_SAVE_IF_SAME, _SAVE_ONCE, _SAVE_AND_NOTE))


class NeedsTheLock(Exception):
    """Nothing has been written, and the use case is to be run in the usual way."""


class NoConnection:
    def __getattr__(self, _: str) -> NoReturn:
        raise NeedsTheLock


class Memory:
    def __init__(self) -> None:
        self._groups: dict[int, tuple[GroupRow, Live | None]] = {}
        """Oldest first."""

    def row_of(self, group_id: int) -> GroupRow:
        if group_id not in self._groups:
            raise NeedsTheLock
        return self._groups[group_id][0]

    def lend(self, state: GroupState) -> None:
        """Spare it the parsing of its table, and what has been worked out about that table."""
        row, live = self._groups.get(state.group_id, (state.row, None))
        state.parsed = live if row.live == state.row.live else None

    def keep(self, state: GroupState) -> None:
        """Once it is committed."""
        self._groups.pop(state.group_id, None)
        if state.group.live:
            live = vars(state).get("live", state.parsed)
            self._groups[state.group_id] = GroupRow(**vars(state.group)), live
            if len(self._groups) > _MOST_GROUPS:
                del self._groups[next(iter(self._groups))]


async def save_if_same(database: Database, tx: Transaction, request_id: int | None) -> bool:
    """False if the row is no longer as `tx` found it, or the request is a repeat."""
    if tx.changes().keys() - STATE:
        return False
    values: dict[str, Any] = {f"old_{column}": getattr(tx.row, column) for column in STATE}
    values |= vars(tx.group) | {"group_id": tx.group_id, "request": request_id, "now": tx.now}
    if database.postgres and not database.pooled:  # one statement, which commits by itself
        async with database.connect() as connection:
            return bool(await (_ASKED_IN_ONE if request_id else _UNASKED).run(connection, **values))
    async with database.begin() as connection:
        saved = bool(await (_ASKED if request_id else _UNASKED).run(connection, **values))
        if saved and request_id:
            await NOTE_UPDATE.run(connection, id=request_id, at=tx.now)
        return saved
