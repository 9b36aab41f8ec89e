"""Finding a person in all that `personal` lists, and putting a stand-in there."""

import json
import re
from dataclasses import dataclass

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, or_, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from core.seats import Player
from gopnichky_bot.store.database import Database
from gopnichky_bot.store.ledger import wallet
from gopnichky_bot.store.paging import pages
from gopnichky_bot.store.personal import HELD, NAMED_IN
from gopnichky_bot.store.schema import absences, accounts, groups, past_tables, transfers

_GROUPS_AT_ONCE = 100  # so that no statement keeps SQLite from the games for long
_TABLES_AT_ONCE = 200


def as_written(player: int) -> str:
    """How a document names them, in any format."""
    return f'{{"id":{player},"name":'


def sat_at(player: int) -> ColumnElement[bool]:
    return past_tables.c.document.contains(as_written(player))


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
        (groups.c.id, (groups.c.chat_id == player) | _named(player)),
        (past_tables.c.group_id, ~past_tables.c.played & sat_at(player)),
        *((table.c.group_id, table.c.player == player) for table in HELD),
    ]
    within = [
        (group, it & group.between(bindparam("low"), bindparam("high"))) for group, it in places
    ]
    query = union(*(select(group).where(it) for group, it in within))
    async with database.connect() as connection:
        last = await connection.scalar(select(func.max(groups.c.id))) or 0
    for after in range(0, last, _GROUPS_AT_ONCE):
        async with database.connect() as connection:
            limits = {"low": after + 1, "high": after + _GROUPS_AT_ONCE}
            found += await connection.scalars(query, limits)
    return sorted(found)


@dataclass(frozen=True)
class Traces:
    """In one group's tables. Its row's own documents are the transaction's."""

    _connection: AsyncConnection
    _group_id: int

    async def of_anyone(self) -> bool:
        found = (select(table).filter_by(group_id=self._group_id).exists() for table in HELD)
        return bool(await self._connection.scalar(select(or_(*found))))

    async def names_of(self, player: int) -> set[str]:
        theirs = {"group_id": self._group_id, "player": player}
        names = (select(table.c.name).filter_by(**theirs) for table in HELD if "name" in table.c)
        return set(await self._connection.scalars(union(*names)))

    async def new_stand_in(self, name: str, week: int) -> Player:
        """Counted down from -1 in each group, and in none of its lists."""
        lowest = select(func.min(absences.c.player)).filter_by(group_id=self._group_id)
        stand_in = Player(min(await self._connection.scalar(lowest) or 0, 0) - 1, name)
        gone = {"group_id": self._group_id, "player": stand_in.id, "left_in": week}
        await self._connection.execute(insert(absences).values(gone))
        return stand_in

    async def hand_over(self, player: int, stand_in: Player, week: int) -> None:
        """Their wallet must be empty."""
        run, theirs = self._connection.execute, {"group_id": self._group_id, "player": player}
        await self._hand_over_wallet(player, stand_in)
        await self._hand_over_tables(player, stand_in)
        await run(delete(absences).filter_by(**theirs, left_in=week))  # the stand-in has that one
        for table, held in HELD.items():
            name = {"name": stand_in.name} if "name" in table.c else {}
            change = update(table).values(player=stand_in.id, **name)
            await run((change if held.history else delete(table)).filter_by(**theirs))
            if held.other:
                named = {"group_id": self._group_id, held.other: player}
                await run(update(table).filter_by(**named).values({held.other: stand_in.id}))

    async def _hand_over_wallet(self, player: int, stand_in: Player) -> None:
        run, ours = self._connection.execute, {"group_id": self._group_id}
        old, new = wallet(Player(player, "")), wallet(stand_in)
        if not await self._connection.scalar(select(accounts.c.code).filter_by(**ours, code=old)):
            return
        account = {"code": new, "player": stand_in.id, "name": stand_in.name, "balance": 0}
        await run(insert(accounts).values(**ours, **account))
        # These keys hold the id. The others count a table's seats or a chat's messages.
        personal = transfers.c.reason.in_(["opening", "bonus"])
        key = func.replace(transfers.c.key, f":{player}", f":{stand_in.id}")
        for end in ("source", "target"):
            moves = update(transfers).filter_by(**ours, **{end: old}).values({end: new})
            await run(moves.where(personal).values(key=key))
            await run(moves.values(note=None))
        await run(delete(accounts).filter_by(**ours, code=old))

    async def _hand_over_tables(self, player: int, stand_in: Player) -> None:
        ours = past_tables.c.group_id == self._group_id
        theirs = select(*past_tables.c["number", "document"]).where(ours, sat_at(player))
        rewrite = update(past_tables).where(ours, past_tables.c.number == bindparam("which"))
        connection = self._connection
        async for rows in pages(connection, theirs, past_tables.c.number, size=_TABLES_AT_ONCE):
            await connection.execute(
                rewrite,
                [{"which": n, "document": with_stand_in(old, player, stand_in)} for n, old in rows],
            )
