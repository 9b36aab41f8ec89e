"""Opening and committing a group's transaction, and the queries that look across all groups."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Literal, get_args

from sqlalchemy import bindparam, case, delete, or_, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from core.seats import Player
from core.table import Table
from gopnichky_bot.clock import Clock
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.state.duels import DuelState
from gopnichky_bot.state.timing import Timing
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.driver import Prebuilt, insert_unless_there
from gopnichky_bot.store.downtime import seconds_down
from gopnichky_bot.store.rows.archive import Archive
from gopnichky_bot.store.rows.duels import Duels
from gopnichky_bot.store.rows.friend_links import FriendLinks
from gopnichky_bot.store.schema import groups, seen_updates
from gopnichky_bot.store.transaction import (
    ROW,
    SKEW,
    GroupRow,
    GroupState,
    Transaction,
    lock_chat,
    lock_group,
    pair_of,
    secret_key,
)

log = logging.getLogger(__name__)

DueColumn = Literal["deadline", "think_at", "write_at", "duel_at"]

MOST_DUE = 500
UPDATE_MEMORY = 25 * 3600  # Telegram gives up on an update after a day
PRUNE_BATCH = 20_000

_DUE = {
    moment.name: select(groups.c.id, moment)
    .where(moment <= bindparam("by"))
    .order_by(moment.desc())
    .limit(MOST_DUE)
    for moment in groups.c[get_args(DueColumn)]
}
_CLAIM = Prebuilt(
    update(groups)
    .where(groups.c.id == bindparam("group_id"), groups.c.write_at <= bindparam("now"))
    .values(write_at=bindparam("until"), leased_until=bindparam("until"))
    .returning(*ROW)
)
_PEEK = Prebuilt(select(*ROW).where(groups.c.id == bindparam("group_id")))
# The ids are one parameter, so that the statement is prepared once however many there are.
_LAST_SAVED = {
    postgres: Prebuilt(text(f"SELECT id, saved_at FROM groups WHERE id {among}"))
    for postgres, among in {
        True: "= ANY(:ids)",
        False: "IN (SELECT value FROM json_each(:ids))",
    }.items()
}


class NoSuchGroup(LookupError): ...


class Groups:
    def __init__(
        self,
        database: Database,
        timing: Timing,
        clock: Clock,
        new_key: Callable[[], str] = secret_key,
    ) -> None:
        self.database = database
        self.timing = timing
        self.clock = clock
        self._new_key = new_key
        self.on_commit: Callable[[Transaction], None] = lambda _: None

    def by_chat(self, chat_id: int) -> AbstractAsyncContextManager[Transaction]:
        return self._transaction(lambda connection: lock_chat(connection, chat_id))

    def by_id(self, group_id: int) -> AbstractAsyncContextManager[Transaction]:
        return self._transaction(lambda connection: lock_group(connection, "id", group_id))

    async def due(self, column: DueColumn, by: float) -> dict[int, float]:
        """Each due group's id and due time, latest first so that a backlog delays nothing new."""
        async with self.database.connect() as connection:
            rows = await connection.execute(_DUE[column], {"by": by})
        return {row[0]: row[1] for row in rows}

    async def claim_write(self, group_id: int, now: float, until: float) -> GroupState | None:
        """Become the only writer to this group until then, if a write is due."""
        database = self.database
        # Through a pooler, only a transaction has a limit on its wait for a lock.
        async with database.begin() if database.pooled else database.connect() as connection:
            rows = await _CLAIM.run(connection, group_id=group_id, now=now, until=until)
        return _state(rows)

    async def extend_write(self, group_id: int, held_until: float, until: float) -> bool:
        """Extend the lease that `claim_write` took. Returns False if it has been lost."""
        return await self._change_claim(group_id, held_until, write_at=until, leased_until=until)

    async def give_up_write(self, group_id: int, now: float, until: float) -> None:
        """Give back the lease that `claim_write` took, leaving the write due."""
        await self._change_claim(group_id, until, write_at=now, leased_until=0)

    async def last_saved(self, group_ids: Collection[int]) -> dict[int, float | None]:
        async with self.database.connect() as connection:
            postgres, ids = self.database.postgres, list(group_ids)
            rows = await _LAST_SAVED[postgres].run(connection, ids=ids if postgres else str(ids))
        return {row[0]: row[1] for row in rows}

    async def peek(self, group_id: int) -> GroupState | None:
        """The group as last committed, read with no lock."""
        async with self.database.connect() as connection:
            rows = await _PEEK.run(connection, group_id=group_id)
        return _state(rows)

    async def past_table(self, group_id: int, number: int) -> Table | None:
        async with self.database.connect() as connection:
            return await Archive(connection, group_id, self.clock.now()).table(number)

    async def duel(self, ref: TableRef) -> tuple[DuelState, float] | None:
        """The duel if it is in play, read with no lock, and the time on the duels' clock."""
        async with self.database.connect() as connection:
            state = await Duels(connection, ref.group_id).find(ref.number)
            if not state or state.duel.has_ended or state.duel.table.tag != ref.tag:
                return None
            now = self.clock.now()
            return state, now - await seconds_down(connection, now)

    async def duel_between(self, group_id: int, one: Player, other: Player) -> DuelState | None:
        async with self.database.connect() as connection:
            return await Duels(connection, group_id).between(one, other)

    async def saved_ahead(self, now: float) -> list[int]:
        """The groups with a deadline or a write that was set before the clock was put back."""
        waiting = or_(*(due.is_not(None) for due in groups.c["deadline", "write_at", "duel_at"]))
        async with self.database.connect() as connection:
            query = select(groups.c.id).where(waiting, groups.c.saved_at > now + SKEW)
            return list(await connection.scalars(query))

    async def id_of(self, chat_id: int) -> int | None:
        async with self.database.connect() as connection:
            known = (groups.c.chat_id == chat_id) | (groups.c.former_chat_id == chat_id)
            return next(iter(await connection.scalars(select(groups.c.id).where(known))), None)

    async def id_of_friends(self, token: str, guest: int) -> int | None:
        """The group of the guest and the link's maker, made if it is new.

        None if the link does not stand, or is the guest's own.
        """
        async with self.database.begin() as connection:
            link = await FriendLinks(connection, self.clock.now()).find(token)
            if not link or link.host.id == guest:
                return None
            pair = pair_of(link.host.id, guest)
            await insert_unless_there(connection, groups, pair=pair)
            return int((await connection.scalars(select(groups.c.id).filter_by(pair=pair))).one())

    async def every_id(self) -> list[int]:
        async with self.database.connect() as connection:
            return list(await connection.scalars(select(groups.c.id)))

    async def with_tables(self) -> list[int]:
        async with self.database.connect() as connection:
            query = select(groups.c.id).where(groups.c.tables_opened > 0).order_by(groups.c.id)
            return list(await connection.scalars(query))

    async def next_uncounted(self, after: int) -> int | None:
        """The next group with past tables that its standings have yet to take in."""
        live = case((groups.c.deadline.is_(None), 0), else_=1)
        ended = groups.c.tables_opened - groups.c.set_aside - live
        behind = groups.c.id > after, groups.c.counted < ended
        async with self.database.connect() as connection:
            query = select(groups.c.id).where(*behind).order_by(groups.c.id).limit(1)
            return next(iter(await connection.scalars(query)), None)

    async def postpone(self, column: DueColumn, group_id: int, until: float) -> None:
        """Put off a due time. It reads none of the documents, so it works on a damaged group."""
        async with self.database.begin() as connection:
            await connection.execute(
                update(groups)
                .where(groups.c.id == group_id, groups.c[column] < until)
                .values({column: until})
            )

    async def forget_old_updates(self, now: float) -> None:
        old = select(seen_updates.c.id).where(seen_updates.c.at < now - UPDATE_MEMORY)
        async with self.database.begin() as connection:
            await connection.execute(
                delete(seen_updates).where(seen_updates.c.id.in_(old.limit(PRUNE_BATCH)))
            )

    async def _change_claim(self, group_id: int, held_until: float, **columns: float) -> bool:
        async with self.database.begin() as connection:
            held = groups.c.id == group_id, groups.c.leased_until == held_until
            changed = await connection.execute(update(groups).where(*held).values(columns))
            return changed.rowcount > 0

    @asynccontextmanager
    async def _transaction(
        self, lock: Callable[[AsyncConnection], Awaitable[GroupRow | None]]
    ) -> AsyncIterator[Transaction]:
        """Lock the group, yield it, and then save and commit it, unless the block has raised."""
        async with self.database.begin() as connection:
            if (row := await lock(connection)) is None:
                raise NoSuchGroup
            tx = Transaction(connection, row, self.clock.now(), self.timing, self._new_key)
            yield tx
            await tx.save()
        for event, game in tx.log_lines:
            log.info("%s group=%s game=%s", event, tx.group_id, game or "-")
        self.on_commit(tx)


def _state(rows: Sequence[Sequence[Any]]) -> GroupState | None:
    return GroupState(GroupRow(*rows[0])) if rows else None
