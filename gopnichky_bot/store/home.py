"""What one person has across all groups. Each read is a fixed number of queries."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Select, and_, bindparam, case, exists, func, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from core.career import Career
from core.table import Table
from gopnichky_bot.state.duels import DuelState
from gopnichky_bot.store.db.outages import NewerDocument
from gopnichky_bot.store.documents import CAREER, DUEL, NOTES, TABLE
from gopnichky_bot.store.rows.absences import KNOWN_BY, is_present
from gopnichky_bot.store.rows.ledger import OPENING_CHIPS
from gopnichky_bot.store.rows.person_rows import as_written
from gopnichky_bot.store.schema import (
    absences,
    accounts,
    bans,
    careers,
    duel_seats,
    duels,
    groups,
    outcomes,
    past_tables,
    weeks,
)
from gopnichky_bot.store.transaction import ROW, GroupRow, GroupState

UNREADABLE = ValueError, NewerDocument
"""What an unreadable document raises. It is skipped, so that it does not hide the others."""

_LATEST_GAMES = 5
_PLAYER = bindparam("player", type_=accounts.c.player.type)
_KNOWN_IN = union(
    select(groups.c.id).where(groups.c.chat_id == _PLAYER).correlate(None),
    *(select(table.c.group_id).where(table.c.player == _PLAYER) for table in KNOWN_BY),
)


def _their(table: Any) -> tuple[Any, ...]:
    return table.c.group_id == groups.c.id, table.c.player == _PLAYER


_THEIR_GROUPS = (
    groups.c.id.in_(_KNOWN_IN),
    groups.c.chat_id.is_not(None) | groups.c.pair.is_not(None),
    ~exists().where(*_their(absences), absences.c.back_in.is_(None)),
)
_NAMED_AT_THE_TABLE = select(*ROW).where(
    *_THEIR_GROUPS, groups.c.live.contains(bindparam("written"))
)
_THEIR_GAMES = select(outcomes.c.number).where(*_their(outcomes)).limit(1).correlate(groups)
_HAS_ORDINAL = outcomes.c.ordinal.is_not(None)
_LAST_GAME = func.coalesce(
    _THEIR_GAMES.where(_HAS_ORDINAL).order_by(outcomes.c.ordinal.desc()).scalar_subquery(),
    _THEIR_GAMES.order_by(outcomes.c.number.desc()).scalar_subquery(),
)
_PLAYED_AT = select(past_tables.c.at).where(
    past_tables.c.group_id == groups.c.id, past_tables.c.number == _LAST_GAME
)
_GROUP_SUMMARIES = select(
    groups.c.id,
    groups.c.chat_id,
    # Notes with no invitation come back as NULL, so that they are not parsed.
    case((groups.c.notes.contains('"invitations":[{'), groups.c.notes)),
    func.coalesce(_PLAYED_AT.scalar_subquery(), 0),
).where(*_THEIR_GROUPS)

_WEEK = weeks.c.week == bindparam("week")
_POINTS = select(weeks.c.points).where(*_their(weeks), _WEEK).correlate(groups).scalar_subquery()
_RIVALS = weeks.alias()
_RIVALS_ABOVE = select(func.count()).where(
    _RIVALS.c.group_id == groups.c.id,
    _RIVALS.c.week == bindparam("week"),
    _RIVALS.c.points > _POINTS,
    is_present(_RIVALS.c.group_id, _RIVALS.c.player),
)
_MEMBERSHIPS = select(
    func.coalesce(
        select(accounts.c.balance).where(*_their(accounts)).scalar_subquery(), bindparam("opening")
    ),
    case((_POINTS.is_not(None), _RIVALS_ABOVE.scalar_subquery() + 1)),
    exists().where(*_their(bans), bans.c.until.is_(None) | (bans.c.until > bindparam("now"))),
    select(careers.c.document).where(*_their(careers)).scalar_subquery(),
    *ROW,
).where(groups.c.id.in_(bindparam("ids", expanding=True)))
_TITLE = select(groups.c.title).where(groups.c.id == past_tables.c.group_id).scalar_subquery()
_GAMES = select(*past_tables.c["group_id", "document", "at"], _TITLE).order_by(
    past_tables.c.at.desc(), past_tables.c.number.desc()
)

_SAME_DUEL = and_(duel_seats.c.group_id == duels.c.group_id, duel_seats.c.number == duels.c.number)
_THEIR_DUELS = (
    select(groups.c.id, groups.c.title, duels.c.document)
    .select_from(duel_seats.join(duels, _SAME_DUEL).join(groups, groups.c.id == duels.c.group_id))
    .where(duel_seats.c.player == _PLAYER)
)


class KnownIn(NamedTuple):
    group_id: int
    chat_id: int | None
    """None for two friends."""
    inviting: bool
    """An invitation stands in the group, though it may not be meant for this person."""
    played_at: float


@dataclass(frozen=True)
class Membership:
    group: GroupState
    chips: int
    place: int | None
    """The person's place by this week's points."""
    banned: bool
    stored_career: str | None

    @property
    def career(self) -> Career:
        return CAREER.load(self.stored_career) if self.stored_career else Career()


@dataclass(frozen=True)
class RecentGame:
    group_id: int
    group_title: str
    table: Table
    at: float


@dataclass(frozen=True)
class OwnDuel:
    group_id: int
    group_title: str
    """Empty for two friends."""
    state: DuelState


class Home:
    """Reads about one person. Its lists of groups omit those they are known to have left."""

    def __init__(self, connection: AsyncConnection, player: int) -> None:
        self.connection = connection
        self._player = player

    async def groups_whose_table_names_them(self) -> list[GroupState]:
        which = {"player": self._player, "written": as_written(self._player)}
        rows = await self.connection.execute(_NAMED_AT_THE_TABLE, which)
        return [group for row in rows for group in _if_readable(row)]

    async def duels(self) -> list[OwnDuel]:
        """The person's duels in play, even in groups that they have left."""
        found = []
        for group_id, title, document in await self.connection.execute(
            _THEIR_DUELS, {"player": self._player}
        ):
            with suppress(*UNREADABLE):
                found.append(OwnDuel(group_id, title, DUEL.load(document)))
        return found

    async def duel_stakes(self) -> Counter[int]:
        """The chips that the person has in duels, by group."""
        seats = select(*duel_seats.c["group_id", "stake"]).filter_by(player=self._player)
        stakes: Counter[int] = Counter()
        for group_id, stake in await self.connection.execute(seats):
            stakes[group_id] += stake
        return stakes

    async def count_duels(self) -> int:
        seats = select(func.count()).where(duel_seats.c.player == self._player)
        return await self.connection.scalar(seats) or 0

    async def groups(self, now: float) -> list[KnownIn]:
        """The person's groups, starting with the one where they played last."""
        rows = await self.connection.execute(_GROUP_SUMMARIES, {"player": self._player})
        known = (
            KnownIn(group_id, chat_id, _is_inviting(notes, now), played_at)
            for group_id, chat_id, notes, played_at in rows
        )
        return sorted(known, key=lambda group: (-group.played_at, -group.group_id))

    async def memberships(
        self, ids: Collection[int], week: int, now: float
    ) -> dict[int, Membership]:
        which = {"player": self._player, "ids": list(ids), "opening": OPENING_CHIPS}
        rows = await self.connection.execute(_MEMBERSHIPS, which | {"week": week, "now": now})
        return {
            group.group_id: Membership(group, chips, place, bool(banned), career)
            for chips, place, banned, career, *row in rows
            for group in _if_readable(row)
        }

    async def latest_games(self, known: Sequence[KnownIn]) -> list[RecentGame]:
        """The person's few latest games, newest first. `known` is what `groups` returned.

        The query reads only that many games of each group, however long its history is.
        """
        theirs = select(outcomes.c.group_id, outcomes.c.number).filter_by(player=self._player)
        # Games filed before format 4 have no ordinal, and ended in the order of their numbers.
        orders = (
            theirs.where(_HAS_ORDINAL).order_by(outcomes.c.ordinal.desc()),
            theirs.order_by(outcomes.c.number.desc()),
        )
        latest = [
            ordered.filter_by(group_id=group.group_id).limit(_LATEST_GAMES).subquery().select()
            for group in known[:_LATEST_GAMES]
            for ordered in orders
        ]
        if not latest:
            return []
        keys = union(*latest).subquery()
        same_game = and_(*(column == past_tables.c[column.name] for column in keys.c))
        query = _GAMES.join_from(keys, past_tables, same_game)
        return await self._games(query.limit(_LATEST_GAMES))

    async def games(self, group_id: int, numbers: Collection[int]) -> list[RecentGame]:
        which = past_tables.c.group_id == group_id, past_tables.c.number.in_(numbers)
        return await self._games(_GAMES.where(*which))

    async def _games(self, query: Select[Any, Any, Any, Any]) -> list[RecentGame]:
        found = []
        for group_id, document, at, title in await self.connection.execute(query):
            with suppress(*UNREADABLE):
                found.append(RecentGame(group_id, title, TABLE.load(document), at))
        return found


def _is_inviting(notes: str | None, now: float) -> bool:
    with suppress(*UNREADABLE):
        return bool(notes and NOTES.load(notes).standing_invitations(now))
    return False


def _if_readable(row: Sequence[Any]) -> Iterator[GroupState]:
    with suppress(*UNREADABLE):
        yield GroupState(GroupRow(*row))
