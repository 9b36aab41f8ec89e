"""One group, locked: its state is read once, changed in memory and written back once."""

import secrets
from collections import namedtuple
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from sqlalchemy import bindparam, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel.ext.asyncio.session import AsyncSession

from core.refusals import NoTable, TableIsGone
from core.seats import Player
from core.standings import week_of
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.outbox.queue import Outbox
from gopnichky_bot.state.house_rules import HouseRules
from gopnichky_bot.state.live import Live
from gopnichky_bot.state.next_up import NextUp
from gopnichky_bot.state.notes import Notes
from gopnichky_bot.state.timing import Timing
from gopnichky_bot.store.db.driver import Prebuilt, insert_unless_there
from gopnichky_bot.store.documents import (
    HOUSE_RULES,
    LIVE,
    NEXT_UP,
    NOTES,
    OUTBOX,
    is_before_format_3,
    require_known,
)
from gopnichky_bot.store.downtime import seconds_down
from gopnichky_bot.store.rows.absences import Absences
from gopnichky_bot.store.rows.archive import Archive
from gopnichky_bot.store.rows.bans import Bans
from gopnichky_bot.store.rows.callees import Callees
from gopnichky_bot.store.rows.duels import Duels
from gopnichky_bot.store.rows.erasures import Erasures
from gopnichky_bot.store.rows.friend_links import FriendLinks
from gopnichky_bot.store.rows.ledger import Ledger
from gopnichky_bot.store.rows.person_rows import PersonRows
from gopnichky_bot.store.rows.rankings import Rankings
from gopnichky_bot.store.rows.standings import StandingsRows
from gopnichky_bot.store.schema import Group, accounts, groups

ROW = list(groups.c)
_MOMENTS = ("deadline", "think_at", "write_at", "leased_until", "saved_at")
_STATE = ("chat_id", "live", "outbox", "notes", *_MOMENTS)
"""The columns that a tap changes."""

SKEW = 5  # a group saved further ahead than this was saved by a clock that has been set back

# A row as it was read. Its columns are declared in `schema.Group`, and nowhere else.
if TYPE_CHECKING:
    GroupRow = Any
else:
    GroupRow = namedtuple("GroupRow", groups.c.keys())

# A tap runs three statements: lock the row, note the update's id, and save the row.
_LOCK_BY = {
    column: Prebuilt(select(*ROW).where(groups.c[column] == bindparam("value")).with_for_update())
    for column in ("id", "chat_id", "former_chat_id")
}
_NOTE_UPDATE = Prebuilt(
    text("INSERT INTO seen_updates (id, at) VALUES (:id, :at) ON CONFLICT DO NOTHING RETURNING id")
)


@cache
def _saving(columns: tuple[str, ...]) -> Prebuilt:
    """An UPDATE of only these columns, since SQLite rewrites the index of every column it sets."""
    values: dict[str, Any] = {column: bindparam(column) for column in columns}
    return Prebuilt(update(groups).where(groups.c.id == bindparam("group_id")).values(values))


def secret_key() -> str:
    return secrets.token_hex(32)


async def lock_group(connection: AsyncConnection, column: str, value: int) -> GroupRow | None:
    rows = await _LOCK_BY[column].run(connection, value=value)
    return GroupRow(*rows[0]) if rows else None


async def lock_chat(connection: AsyncConnection, chat_id: int) -> GroupRow:
    """The chat's group, made if it is new. Late updates still come from a group's former id."""
    while True:
        for column in ("chat_id", "former_chat_id"):
            if row := await lock_group(connection, column, chat_id):
                return row
        await insert_unless_there(connection, groups, chat_id=chat_id)


def pair_of(one: int, other: int) -> str:
    return f":{min(one, other)}:{max(one, other)}:"


class GroupState:
    """A group's row, unpacked lazily so that one damaged document spoils only what needs it."""

    def __init__(self, row: GroupRow) -> None:
        require_known(row.house_rules, row.live, row.outbox, row.next_up, row.notes)
        self.row = row
        self.group_id: int = row.id
        # Typed as the model, but not built as one: that would cost more than a statement.
        self.group = cast(Group, SimpleNamespace(**row._asdict()))
        """The row's columns, to read and to change. For JSON ones, use the properties below."""

    @property
    def chat_id(self) -> int | None:
        return self.group.chat_id

    @property
    def private(self) -> bool:
        return self.chat_id is not None and self.chat_id > 0

    @property
    def of_friends(self) -> bool:
        """Whether the group is two friends, who have no chat and play only unhurried duels."""
        return self.group.pair is not None

    @property
    def retired(self) -> bool:
        return self.chat_id is None and not self.of_friends

    @property
    def tables_ended(self) -> int:
        return self.group.tables_opened - self.group.set_aside - bool(self.live)

    @property
    def counting(self) -> bool:
        """Whether some finished games have not yet been counted toward the standings."""
        return self.group.counted < self.tables_ended

    def table(self, tag: str | None = None) -> Live:
        """The live table. Refuses if there is none, or if a button's `tag` names another."""
        if self.live is None:
            raise TableIsGone if tag else NoTable
        if tag and tag != self.live.table.tag:
            raise TableIsGone
        return self.live

    @cached_property
    def live(self) -> Live | None:
        if not self.row.live:
            return None
        live = LIVE.load(self.row.live)
        # Trust the columns over the document: after a bug, `Groups.postpone` changes only them.
        live.clock, live.think_at = live.clock.until(self.row.deadline), self.row.think_at
        if is_before_format_3(self.row.live) and self.row.outbox:
            # Those formats kept this with the board, and not with the clock.
            board = OUTBOX.load(self.row.outbox).board
            live.clock = replace(live.clock, in_chat=bool(board and board.shown))
        return live

    @cached_property
    def outbox(self) -> Outbox:
        return OUTBOX.load(self.row.outbox) if self.row.outbox else Outbox()

    @cached_property
    def notes(self) -> Notes:
        stored = self.row.outbox if is_before_format_3(self.row.outbox) else self.row.notes
        return NOTES.load(stored) if stored else Notes()

    @cached_property
    def house_rules(self) -> HouseRules:
        return HOUSE_RULES.load(self.row.house_rules) if self.row.house_rules else HouseRules()

    @cached_property
    def next_up(self) -> NextUp | None:
        return NEXT_UP.load(self.row.next_up) if self.row.next_up else None


class Transaction(GroupState):
    """A locked group. `Groups` opens it, and saves and commits it when its block ends."""

    def __init__(
        self,
        connection: AsyncConnection,
        row: GroupRow,
        now: float,
        timing: Timing,
        new_key: Callable[[], str],
    ) -> None:
        super().__init__(row)
        self.connection = connection
        self.now = now
        self.timing = timing
        self.new_key = new_key
        self.log_lines: list[tuple[str, int | None]] = []
        """Lines for the log, each with its game, to be written once this is committed."""
        self.asked = False
        """Whether this transaction handles an update or a page's move."""
        self.wanted: set[int] = set()
        """The people whom a game has just begun to need, for their open pages to be told."""
        self._seconds_down: float | None = None
        if row.saved_at and row.saved_at > now + SKEW:
            self._set_back(row.saved_at - now)

    @property
    def attended(self) -> bool:
        """Whether somebody is likely to be waiting: they have just asked, or are in a game."""
        live = vars(self).get("live")
        return self.asked or bool(live and live.table.game)

    @cached_property
    def session(self) -> AsyncSession:
        """A session for SQLModel's models. `save` flushes it, and nothing else may commit it."""
        return AsyncSession(self.connection)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.connection, self.group_id, self.now)

    @cached_property
    def archive(self) -> Archive:
        return Archive(self.connection, self.group_id, self.now)

    @cached_property
    def standings(self) -> StandingsRows:
        return StandingsRows(self.connection, self.group_id)

    @cached_property
    def rankings(self) -> Rankings:
        return Rankings(self.connection, self.group_id)

    @cached_property
    def absences(self) -> Absences:
        return Absences(self.connection, self.group_id)

    @cached_property
    def person_rows(self) -> PersonRows:
        return PersonRows(self.connection, self.group_id)

    @property
    def duels(self) -> Duels:
        return Duels(self.connection, self.group_id)

    @property
    def friend_links(self) -> FriendLinks:
        return FriendLinks(self.connection, self.now)

    @property
    def erasures(self) -> Erasures:
        return Erasures(self.connection)

    @property
    def callees(self) -> Callees:
        return Callees(self.session, self.group_id)

    @property
    def bans(self) -> Bans:
        return Bans(self.connection, self.group_id, self.now)

    @property
    def week(self) -> int:
        return week_of(kyiv_day(self.now))

    async def duel_time(self) -> float:
        """The time on the duels' clock, which stands still while the bot is down."""
        if self._seconds_down is None:
            self._seconds_down = await seconds_down(self.connection, self.now)
        return self.now - self._seconds_down

    async def note_update(self, update_id: int) -> bool:
        """Record the update's id. Returns False if it has been handled before."""
        self.asked = True
        return bool(await _NOTE_UPDATE.run(self.connection, id=update_id, at=self.now))

    async def also_lock(self, chat_id: int) -> "Transaction":
        """Lock a second group in the same commit. The caller must save it."""
        row = await lock_chat(self.connection, chat_id)
        return Transaction(self.connection, row, self.now, self.timing, self.new_key)

    async def wallets_everywhere(self, player: Player) -> list[tuple[GroupState, int]]:
        """Every group where the player has a wallet, unlocked, with its balance."""
        rows = await self.connection.execute(
            select(accounts.c.balance, *ROW)
            .join_from(accounts, groups)
            .where(accounts.c.player == player.id, groups.c.chat_id.is_not(None))
            .order_by(groups.c.id)
        )
        return [(GroupState(GroupRow(*row)), balance) for balance, *row in rows]

    async def save(self) -> None:
        if "session" in vars(self):
            await self.session.flush()
        changed = self._changes()
        if changed.keys() - _STATE:
            await self.connection.execute(
                update(groups).where(groups.c.id == self.group_id).values(changed)
            )
        elif changed:
            await _saving(tuple(changed)).run(self.connection, group_id=self.group_id, **changed)

    def _changes(self) -> dict[str, Any]:
        """The columns that are to be saved."""
        self._pack()
        pairs = zip(vars(self.group).items(), self.row, strict=True)
        changed = {name: value for (name, value), stored in pairs if value != stored}
        if changed:
            self.group.saved_at = changed["saved_at"] = self.now
        return changed

    def _set_back(self, seconds: float) -> None:
        """Move every stored moment with the clock, so that each wait keeps its length."""
        self.group.saved_at = self.now
        self.group.leased_until = max(0, self.group.leased_until - seconds)
        self.group.duel_at = self.group.duel_at and self.group.duel_at - seconds
        self.outbox.set_back(seconds)
        if live := self.live:
            live.set_back(seconds)
        self.notes.invitations = [
            replace(x, until=x.until - seconds) for x in self.notes.invitations
        ]
        if waiting := self.next_up:
            self.next_up = replace(waiting, until=waiting.until - seconds)

    def _pack(self) -> None:
        """Put the documents that were opened back in their columns."""
        group, opened = self.group, vars(self)
        if live := opened.get("live"):
            group.live = LIVE.dump(live)
            group.deadline, group.think_at = live.clock.deadline, live.think_at
        elif "live" in opened:
            group.live = group.deadline = group.think_at = None
        if "house_rules" in opened and (group.house_rules or self.house_rules != HouseRules()):
            group.house_rules = HOUSE_RULES.dump(self.house_rules)
        if "next_up" in opened:
            group.next_up = NEXT_UP.dump(self.next_up) if self.next_up else None
        if "notes" in opened or is_before_format_3(group.outbox):
            self.notes.prune(self.now)
            group.notes = NOTES.dump(self.notes)
        group.outbox = OUTBOX.dump(self.outbox)
        due = self.outbox.write_at(self.timing.pace) if self.chat_id else None
        # While a sender holds the lease, the next write waits for it.
        group.write_at = max(due, group.leased_until) if due else due
