"""One group's past tables."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Select, exists, insert, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from core.table import Table
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.store.documents import TABLE
from gopnichky_bot.store.schema import accounts, outcomes, past_tables

_FILE_TABLE = insert(past_tables)
_FILE_OUTCOMES = insert(outcomes)


@dataclass(frozen=True)
class PastGame:
    table: Table | None
    """None if the stored table is damaged."""
    day: date


class Archive:
    def __init__(self, connection: AsyncConnection, group_id: int, now: float) -> None:
        self._connection = connection
        self._group_id = group_id
        self._now = now

    async def file(self, table: Table, ordinal: int) -> None:
        """`ordinal` is the table's place in the order in which the group's tables have ended."""
        which = {"group_id": self._group_id, "number": table.number, "ordinal": ordinal}
        played = table.is_counted
        await self._connection.execute(
            _FILE_TABLE,
            {**which, "played": played, "document": TABLE.dump(table), "at": self._now},
        )
        if table.resigned:
            lost = {"player": table.host.id, "won": False, "stake": 0, "payout": 0}
            await self._connection.execute(_FILE_OUTCOMES, which | lost)
        elif table.is_settled:
            winners = table.dealt.winners if table.over else table.winners
            # A tournament's stake and payout are recorded with its last game.
            stake = table.terms.stake if table.is_final_game else 0
            rows = [
                {"player": seat.player.id, "won": index in winners, "payout": payout}
                for index, (seat, payout) in enumerate(zip(table.seats, table.payouts, strict=True))
                if seat.player
            ]
            await self._connection.execute(
                _FILE_OUTCOMES, [{**which, "stake": stake, **row} for row in rows]
            )

    async def players_among(self, people: Collection[int]) -> set[int]:
        """Those of these people who have finished a game."""
        has_played = exists().where(
            outcomes.c.group_id == accounts.c.group_id, outcomes.c.player == accounts.c.player
        )
        theirs = accounts.c.group_id == self._group_id, accounts.c.player.in_(people)
        query = select(accounts.c.player).where(*theirs, has_played)
        return set(await self._connection.scalars(query))

    async def table(self, number: int | None) -> Table | None:
        """The table with this number, or the game that ended last."""
        ours = select(past_tables.c.document).filter_by(group_id=self._group_id)
        scalar = self._connection.scalar
        if number is None:
            last = ours.where(past_tables.c.played).limit(1)
            ordinal = past_tables.c.ordinal
            document = await scalar(last.where(ordinal.is_not(None)).order_by(ordinal.desc()))
            document = document or await scalar(last.order_by(past_tables.c.number.desc()))
        else:
            document = await scalar(ours.filter_by(number=number))
        return TABLE.load(document) if document else None

    async def tournaments(self, numbers: Collection[int]) -> set[int]:
        """Those of `numbers` whose tables were a tournament, or one of a tournament's games."""
        rows = await self._connection.execute(
            select(*past_tables.c["number", "document"]).where(
                past_tables.c.group_id == self._group_id, past_tables.c.number.in_(numbers)
            )
        )
        # Read as text, so that a damaged table does not cost anyone their history.
        return {number for number, document in rows if re.search('"games":[2-9]', document)}

    async def latest(self, most: int) -> list[Table]:
        """The latest past tables, closed lobbies included, newest first."""
        documents = await self._connection.scalars(
            select(past_tables.c.document)
            .where(past_tables.c.group_id == self._group_id)
            .order_by(past_tables.c.number.desc())
            .limit(most)
        )
        return list(map(TABLE.load, documents))

    async def documents_between(self, after: int, until: int) -> tuple[str, ...]:
        """The stored games whose numbers are above `after` and up to `until`, in that order."""
        ours = past_tables.c.group_id == self._group_id, past_tables.c.played
        query = select(past_tables.c.document).where(*ours).order_by(past_tables.c.number)
        among = past_tables.c.number.between(after + 1, until)
        return tuple(await self._connection.scalars(query.where(among)))

    async def games_between(self, after: int, until: int) -> list[PastGame]:
        """The games whose ordinals are above `after` and up to `until`, in that order."""
        number, ordinal = past_tables.c["number", "ordinal"]

        def by(column: ColumnElement[int]) -> Select[int, str, float]:
            found = select(column.label("place"), past_tables.c.document, past_tables.c.at)
            played = past_tables.c.group_id == self._group_id, past_tables.c.played
            return found.where(*played, column.between(after + 1, until))

        both = union_all(by(ordinal), by(number).where(ordinal.is_(None))).order_by("place")
        rows = await self._connection.execute(both)
        return [PastGame(_if_whole(document), kyiv_day(at)) for _, document, at in rows]


def _if_whole(document: str) -> Table | None:
    with suppress(ValueError):
        table = TABLE.load(document)
        if table.is_counted:
            return table
    return None
