"""Finding a person in all that `personal` lists, and putting a stand-in there."""

import json
import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Row,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    union,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from core.seats import Player
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.paging import pages
from gopnichky_bot.store.personal import NAMED_IN, PERSONAL_TABLES
from gopnichky_bot.store.rows.ledger import wallet
from gopnichky_bot.store.schema import (
    absences,
    accounts,
    careers,
    groups,
    handovers,
    outcomes,
    past_tables,
    transfers,
)

_GROUPS_AT_ONCE = 100  # so that no statement keeps SQLite from the games for long
TABLES_AT_ONCE = 50
_ROWS_AT_ONCE = 100


def as_written(player: int) -> str:
    """How a document names them, in any format."""
    return f'{{"id":{player},"name":'


def sat_at(player: int) -> ColumnElement[bool]:
    return past_tables.c.document.contains(as_written(player))


def among_tables(player: int, after: int) -> tuple[ColumnElement[bool], ...]:
    """Theirs among the next few, so that no statement searches a whole history."""
    return past_tables.c.number.between(after + 1, after + TABLES_AT_ONCE), sat_at(player)


def with_stand_in(document: str, player: int, stand_in: Player) -> str:
    """It works on the text, so that everything else stays as its release wrote it."""
    written = json.dumps(vars(stand_in), ensure_ascii=False, separators=(",", ":"))
    return re.sub(rf'\{{"id":{player},"name":"(?:[^"\\]|\\.)*"\}}', written, document)


def _named(player: int) -> ColumnElement[bool]:
    documents = (groups.c[column] for columns in NAMED_IN.values() for column in columns)
    return or_(*(document.contains(as_written(player)) for document in documents))


async def groups_that_name(database: Database, player: int) -> list[int]:
    """In their row's own documents."""
    async with database.connect() as connection:
        return list(await connection.scalars(select(groups.c.id).where(_named(player))))


async def groups_that_know(database: Database, player: int) -> list[int]:
    found: list[int] = []
    # A played game is in `outcomes`. Only a closed lobby has to be read to be found.
    places = [
        (past_tables, ~past_tables.c.played & sat_at(player)),
        *((table, table.c.player == player) for table in PERSONAL_TABLES),
    ]
    held = (exists().where(table.c.group_id == groups.c.id, it) for table, it in places)
    query = select(groups.c.id).where(
        groups.c.id.between(bindparam("low"), bindparam("high")),
        or_(groups.c.chat_id == player, _named(player), *held),
    )
    async with database.connect() as connection:
        last = await connection.scalar(select(func.max(groups.c.id))) or 0
    for after in range(0, last, _GROUPS_AT_ONCE):
        async with database.connect() as connection:
            limits = {"low": after + 1, "high": after + _GROUPS_AT_ONCE}
            found += await connection.scalars(query, limits)
    return sorted(found)


@dataclass(frozen=True)
class PersonRows:
    """In one group's tables. Its row's own documents are the transaction's."""

    _connection: AsyncConnection
    _group_id: int

    async def of_anyone(self) -> bool:
        found = (
            select(table).filter_by(group_id=self._group_id).exists() for table in PERSONAL_TABLES
        )
        return bool(await self._connection.scalar(select(or_(*found))))

    async def names_of(self, player: int) -> set[str]:
        theirs = {"group_id": self._group_id, "player": player}
        names = (
            select(table.c.name).filter_by(**theirs)
            for table in PERSONAL_TABLES
            if "name" in table.c
        )
        return set(await self._connection.scalars(union(*names)))

    async def is_counted(self, person: Player) -> bool:
        career = select(careers).filter_by(**self._their(person.id))
        return bool(await self._connection.scalar(select(career.exists())))

    async def new_stand_in(self, name: str, week: int) -> Player:
        """Counted down from -1 in each group, and in none of its lists."""
        lowest = select(func.min(absences.c.player)).filter_by(group_id=self._group_id)
        stand_in = Player(min(await self._connection.scalar(lowest) or 0, 0) - 1, name)
        gone = {"group_id": self._group_id, "player": stand_in.id, "left_in": week}
        await self._connection.execute(insert(absences).values(gone))
        return stand_in

    async def stand_in_for(self, player: int, name: str, week: int) -> Player:
        """The same one, until their erasure is complete."""
        if under_way := await self.handover_of(player):
            return Player(under_way.stand_in, name)
        stand_in, theirs = await self.new_stand_in(name, week), self._their(player)
        await self._connection.execute(
            insert(handovers).values(**theirs, stand_in=stand_in.id, reached=0)
        )
        return stand_in

    async def handover_of(self, player: int) -> Row[*tuple[Any, ...]] | None:
        query = select(handovers).filter_by(**self._their(player))
        return (await self._connection.execute(query)).first()

    async def hand_over_some(self, player: int, stand_in: Player, tables: int) -> bool:
        """A commit's worth of their history, among the group's `tables`. True if that was all.

        No balance changes, so until `hand_over` the two wallets add up only together.
        """
        run, theirs = self._connection.execute, self._their(player)
        reached = await self._hand_over_tables(player, stand_in)
        # Not past the live table, which is filed later.
        await run(update(handovers).filter_by(**theirs).values(reached=min(reached, tables - 1)))
        some = select(outcomes.c.number).filter_by(**theirs).limit(_ROWS_AT_ONCE)
        change = update(outcomes).filter_by(**theirs).where(outcomes.c.number.in_(some))
        moved = (await run(change.values(player=stand_in.id))).rowcount
        moved = max(moved, await self._hand_over_transfers(player, stand_in, _ROWS_AT_ONCE))
        return reached >= tables and moved < _ROWS_AT_ONCE

    async def hand_over(self, player: int, stand_in: Player, week: int) -> None:
        """All that is left. Their wallet must be empty."""
        run, theirs = self._connection.execute, self._their(player)
        await self._hand_over_transfers(player, stand_in, None)
        await run(delete(accounts).filter_by(**theirs))
        await self._hand_over_tables(player, stand_in, all_of_them=True)
        await run(delete(absences).filter_by(**theirs, left_in=week))  # the stand-in has that one
        for table, held in PERSONAL_TABLES.items():
            name = {"name": stand_in.name} if "name" in table.c else {}
            change = update(table).values(player=stand_in.id, **name)
            await run((change if held.history else delete(table)).filter_by(**theirs))
            if held.other:
                named = {"group_id": self._group_id, held.other: player}
                await run(update(table).filter_by(**named).values({held.other: stand_in.id}))

    def _their(self, player: int) -> dict[str, int]:
        return {"group_id": self._group_id, "player": player}

    async def _hand_over_transfers(self, player: int, stand_in: Player, most: int | None) -> int:
        """Returns how many there were at the busier end."""
        run, ours = self._connection.execute, {"group_id": self._group_id}
        old, new = wallet(Player(player, "")), wallet(stand_in)
        held = select(accounts.c.code).filter_by(**ours).where(accounts.c.code.in_([old, new]))
        if old not in (codes := set(await self._connection.scalars(held))):
            return 0
        if new not in codes:
            account = {"code": new, "player": stand_in.id, "name": stand_in.name, "balance": 0}
            await run(insert(accounts).values(**ours, **account))
        # These keys hold the id. The others count a table's seats or a chat's messages.
        renamed = func.replace(transfers.c.key, f":{player}", f":{stand_in.id}")
        key = case((transfers.c.reason.in_(["opening", "bonus"]), renamed), else_=transfers.c.key)
        moved = []
        for end in ("source", "target"):
            some = select(transfers.c.id).filter_by(**ours, **{end: old}).order_by("id").limit(most)
            change = update(transfers).where(transfers.c.id.in_(some))
            moved.append((await run(change.values({end: new, "key": key, "note": None}))).rowcount)
        return max(moved)

    async def _hand_over_tables(
        self, player: int, stand_in: Player, *, all_of_them: bool = False
    ) -> int:
        """From where their handover has reached. Returns where the next few begin."""
        under_way, connection = await self.handover_of(player), self._connection
        ours, after = (
            past_tables.c.group_id == self._group_id,
            under_way.reached if under_way else 0,
        )
        which = (
            (past_tables.c.number > after, sat_at(player))
            if all_of_them
            else among_tables(player, after)
        )
        theirs = select(*past_tables.c["number", "document"]).where(ours, *which)
        rewrite = update(past_tables).where(ours, past_tables.c.number == bindparam("which"))
        async for rows in pages(connection, theirs, past_tables.c.number):
            await connection.execute(
                rewrite,
                [{"which": n, "document": with_stand_in(old, player, stand_in)} for n, old in rows],
            )
        return int(after) + TABLES_AT_ONCE
