"""One group's unhurried duels."""

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from core.seats import Player
from gopnichky_bot.state.duels import DuelState
from gopnichky_bot.store.documents import DUEL
from gopnichky_bot.store.rows.person_rows import as_written, with_stand_in
from gopnichky_bot.store.schema import duel_seats, duels

_DUE_AT_ONCE = 10


class Duels:
    def __init__(self, connection: AsyncConnection, group_id: int) -> None:
        self._connection = connection
        self._ours = {"group_id": group_id}

    async def find(self, number: int) -> DuelState | None:
        """The duel with this number. It may have ended, if its players have yet to be told."""
        return next(iter(await self._where(duels.c.number == number)), None)

    async def in_play(self, player: int | None = None) -> list[DuelState]:
        """The duels that have yet to end: everyone's, or one player's."""
        theirs = {} if player is None else {"player": player}
        numbers = select(duel_seats.c.number).filter_by(**self._ours, **theirs)
        return await self._where(duels.c.number.in_(numbers))

    async def between(self, one: Player, other: Player) -> DuelState | None:
        """The duel in play between the two, who can have only one in a group."""
        theirs = await self.in_play(one.id)
        return next((state for state in theirs if state.duel.table.seats_player(other)), None)

    async def due(self, by: float) -> list[DuelState]:
        return await self._where(duels.c.due <= by, most=_DUE_AT_ONCE)

    async def next_due(self) -> float | None:
        earliest = select(func.min(duels.c.due)).filter_by(**self._ours)
        return next(iter(await self._connection.scalars(earliest)), None)

    async def stakes(self, player: int | None = None) -> dict[int, int]:
        """The chips that each person has in the group's duels, for everyone or for one player."""
        theirs = {} if player is None else {"player": player}
        totals = select(duel_seats.c.player, func.sum(duel_seats.c.stake))
        totals = totals.filter_by(**self._ours, **theirs).group_by(duel_seats.c.player)
        return {who: int(chips) for who, chips in await self._connection.execute(totals) if chips}

    async def add(self, state: DuelState) -> None:
        """Add the rows of a new duel. The caller goes on to `save` it."""
        which = self._which(state)
        await self._connection.execute(insert(duels).values(**which, document="", due=0))
        seats = [{**which, "player": who.id, "stake": 0} for who in state.duel.table.people]
        await self._connection.execute(insert(duel_seats), seats)

    async def save(self, state: DuelState) -> None:
        """Write the duel back, or delete it if nothing more can come of it."""
        run, which = self._connection.execute, self._which(state)
        if (due := state.due) is None:
            await run(delete(duels).filter_by(**which))
        else:
            await run(update(duels).filter_by(**which).values(document=DUEL.dump(state), due=due))

    async def note_stake(self, state: DuelState, player: Player, chips: int) -> None:
        seat = update(duel_seats).filter_by(**self._which(state), player=player.id)
        await self._connection.execute(seat.values(stake=chips))

    async def unseat(self, state: DuelState) -> None:
        await self._connection.execute(delete(duel_seats).filter_by(**self._which(state)))

    async def hand_over(self, player: int, stand_in: Player) -> None:
        """Put the stand-in in the player's ended duels."""
        named = duels.c.document.contains(as_written(player))
        for state in await self._where(named):
            await self.save(DUEL.load(with_stand_in(DUEL.dump(state), player, stand_in)))

    def _which(self, state: DuelState) -> dict[str, int]:
        return {**self._ours, "number": state.duel.table.number}

    async def _where(self, which: ColumnElement[bool], most: int | None = None) -> list[DuelState]:
        query = select(duels.c.document).filter_by(**self._ours).where(which)
        documents = await self._connection.scalars(query.order_by(duels.c.due).limit(most))
        return list(map(DUEL.load, documents))
