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
    """The text that begins a mention of the player in a stored document, in any format."""
    return f'{{"id":{player},"name":'


def sat_at(player: int) -> ColumnElement[bool]:
    return past_tables.c.document.contains(as_written(player))


def among_tables(player: int, after: int) -> tuple[ColumnElement[bool], ...]:
    """Conditions for the player's tables among the next `TABLES_AT_ONCE` after number `after`.

    The limit keeps any one statement from searching a whole history.
    """
    return past_tables.c.number.between(after + 1, after + TABLES_AT_ONCE), sat_at(player)


def with_stand_in(document: str, player: int, stand_in: Player) -> str:
    """Replace the player with the stand-in throughout a stored document.

    This edits the text, so that everything else stays as the release that saved it wrote it.
    """
    written = json.dumps(vars(stand_in), ensure_ascii=False, separators=(",", ":"))
    return re.sub(rf'\{{"id":{player},"name":"(?:[^"\\]|\\.)*"\}}', written, document)


def _named(player: int) -> ColumnElement[bool]:
    documents = (groups.c[column] for columns in NAMED_IN.values() for column in columns)
    return or_(*(document.contains(as_written(player)) for document in documents))


async def groups_that_name(database: Database, player: int) -> list[int]:
    """The ids of the groups whose own documents (see `NAMED_IN`) name the player."""
    async with database.connect() as connection:
        return list(await connection.scalars(select(groups.c.id).where(_named(player))))


async def groups_that_know(database: Database, player: int) -> list[int]:
    found: list[int] = []
    # A played game is in `outcomes`. Only a closed lobby has to be read to be found.
    places = [
        (past_tables, ~past_tables.c.played & sat_at(player)),
        *((table, table.c.player == player) for table in PERSONAL_TABLES),
    ]
    held = (exists().where(table.c.group_id == groups.c.id, theirs) for table, theirs in places)
    query = select(groups.c.id).where(
        groups.c.id.between(bindparam("low"), bindparam("high")),
        or_(
            groups.c.chat_id == player, groups.c.pair.contains(f":{player}:"), _named(player), *held
        ),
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
    """People's rows in one group. `Transaction` has the documents in the group's own row."""

    _connection: AsyncConnection
    _group_id: int

    async def any_exist(self) -> bool:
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
        """Make a stand-in, marked as absent so that it is in none of the group's lists.

        Stand-ins' ids count down from -1 in each group.
        """
        lowest = select(func.min(absences.c.player)).filter_by(group_id=self._group_id)
        stand_in = Player(min(await self._connection.scalar(lowest) or 0, 0) - 1, name)
        gone = {"group_id": self._group_id, "player": stand_in.id, "left_in": week}
        await self._connection.execute(insert(absences).values(gone))
        return stand_in

    async def stand_in_for(self, player: int, name: str, week: int) -> Player:
        """The player's stand-in, made at the first call and kept until the erasure is done."""
        if under_way := await self.handover_of(player):
            return Player(under_way.stand_in, name)
        stand_in = await self.new_stand_in(name, week)
        theirs = self._their(player)
        await self._connection.execute(
            insert(handovers).values(**theirs, stand_in=stand_in.id, reached=0)
        )
        return stand_in

    async def handover_of(self, player: int) -> Row[*tuple[Any, ...]] | None:
        query = select(handovers).filter_by(**self._their(player))
        return (await self._connection.execute(query)).first()

    async def hand_over_some(self, player: int, stand_in: Player, tables: int) -> bool:
        """Give the stand-in one commit's worth of the player's history. True if that was all.

        `tables` is the live table's number, or else the last. No balance changes, so until
        `hand_over` the two wallets match their transfers only when taken together.
        """
        run = self._connection.execute
        theirs = self._their(player)
        reached = await self._hand_over_tables(player, stand_in)
        # Stop short of the newest table: it may still be live, and be archived later.
        await run(update(handovers).filter_by(**theirs).values(reached=min(reached, tables - 1)))
        some = select(outcomes.c.number).filter_by(**theirs).limit(_ROWS_AT_ONCE)
        change = update(outcomes).filter_by(**theirs).where(outcomes.c.number.in_(some))
        moved = (await run(change.values(player=stand_in.id))).rowcount
        moved = max(moved, await self._hand_over_transfers(player, stand_in, _ROWS_AT_ONCE))
        return reached >= tables and moved < _ROWS_AT_ONCE

    async def hand_over(self, player: int, stand_in: Player, week: int) -> None:
        """Give the stand-in the rest of the player's history, and delete the player's other rows.

        The player's wallet must be empty.
        """
        run = self._connection.execute
        theirs = self._their(player)
        await self._hand_over_transfers(player, stand_in, None)
        await run(delete(accounts).filter_by(**theirs))
        await self._hand_over_tables(player, stand_in, all_of_them=True)
        # The stand-in has an absence of its own from this week.
        await run(delete(absences).filter_by(**theirs, left_in=week))
        for table, personal in PERSONAL_TABLES.items():
            if personal.history:
                name = {"name": stand_in.name} if "name" in table.c else {}
                await run(update(table).values(player=stand_in.id, **name).filter_by(**theirs))
            else:
                await run(delete(table).filter_by(**theirs))
            if personal.other:
                named = {"group_id": self._group_id, personal.other: player}
                await run(update(table).filter_by(**named).values({personal.other: stand_in.id}))

    def _their(self, player: int) -> dict[str, int]:
        return {"group_id": self._group_id, "player": player}

    async def _hand_over_transfers(self, player: int, stand_in: Player, most: int | None) -> int:
        """Give the stand-in up to `most` transfers in each direction. Returns the larger count."""
        run = self._connection.execute
        ours = {"group_id": self._group_id}
        old, new = wallet(Player(player, "")), wallet(stand_in)
        held = select(accounts.c.code).filter_by(**ours).where(accounts.c.code.in_([old, new]))
        codes = set(await self._connection.scalars(held))
        if old not in codes:
            return 0
        if new not in codes:
            account = {"code": new, "player": stand_in.id, "name": stand_in.name, "balance": 0}
            await run(insert(accounts).values(**ours, **account))
        # Only opening and bonus keys hold the player's id. Others number seats or messages.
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
        """Put the stand-in in the player's past tables, from where the handover has reached.

        Returns the table number after which the next batch begins.
        """
        connection = self._connection
        under_way = await self.handover_of(player)
        after = under_way.reached if under_way else 0
        ours = past_tables.c.group_id == self._group_id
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
