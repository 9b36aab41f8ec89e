"""One group, locked: its state is read once, changed in memory and written back once."""

from functools import cached_property
from typing import NamedTuple

from sqlalchemy import bindparam, select, text, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from core.seats import Player
from gopnichky_bot.store.archive import Archive
from gopnichky_bot.store.documents import HOUSE_RULES, LIVE, OUTBOX, HouseRules, Live
from gopnichky_bot.store.driver import Prebuilt
from gopnichky_bot.store.ledger import Ledger
from gopnichky_bot.store.outbox import Outbox
from gopnichky_bot.store.schema import accounts, groups
from gopnichky_bot.store.timing import Timing


class GroupRow(NamedTuple):
    """`schema.Group`'s columns."""

    id: int
    chat_id: int | None
    title: str
    greeted: bool
    tables_opened: int
    house_rules: str | None
    live: str | None
    outbox: str | None
    deadline: float | None
    think_at: float | None
    write_at: float | None
    leased_until: float


ROW = [groups.c[name] for name in GroupRow._fields]
STATE = ("chat_id", "live", "outbox", "deadline", "think_at", "write_at", "leased_until")

# A tap is these three statements.
_LOCK_BY = {
    column: Prebuilt(select(*ROW).where(groups.c[column] == bindparam("value")).with_for_update())
    for column in ("id", "chat_id", "former_chat_id")
}
_NOTE_UPDATE = Prebuilt(
    text("INSERT INTO seen_updates (id, at) VALUES (:id, :at) ON CONFLICT DO NOTHING RETURNING id")
)
_SAVE = Prebuilt(
    update(groups)
    .where(groups.c.id == bindparam("group_id"))
    .values({column: bindparam(column) for column in STATE})
)


async def lock_group(connection: AsyncConnection, column: str, value: int) -> GroupRow | None:
    rows = await _LOCK_BY[column].run(connection, value=value)
    return GroupRow(*rows[0]) if rows else None


async def lock_chat(connection: AsyncConnection, chat_id: int) -> GroupRow:
    """The chat's group, made if it is new. Late updates still come from a group's former id."""
    while True:
        for column in ("chat_id", "former_chat_id"):
            if row := await lock_group(connection, column, chat_id):
                return row
        insert = postgresql.insert if connection.dialect.name == "postgresql" else sqlite.insert
        await connection.execute(insert(groups).values(chat_id=chat_id).on_conflict_do_nothing())


class GroupState:
    """A group's row, unpacked lazily so that one damaged document spoils only what needs it."""

    def __init__(self, row: GroupRow) -> None:
        self.row = row
        self.group_id: int = row.id
        self.chat_id: int | None = row.chat_id
        self.deadline: float | None = row.deadline
        self.think_at: float | None = row.think_at
        self.leased_until: float = row.leased_until

    @property
    def private(self) -> bool:
        return self.chat_id is not None and self.chat_id > 0

    @cached_property
    def live(self) -> Live | None:
        return LIVE.load(self.row.live) if self.row.live else None

    @cached_property
    def outbox(self) -> Outbox:
        return OUTBOX.load(self.row.outbox) if self.row.outbox else Outbox()

    @cached_property
    def house_rules(self) -> HouseRules:
        return HOUSE_RULES.load(self.row.house_rules) if self.row.house_rules else HouseRules()


class Transaction(GroupState):
    def __init__(
        self, connection: AsyncConnection, row: GroupRow, now: float, timing: Timing
    ) -> None:
        super().__init__(row)
        self._connection = connection
        self.now = now
        self.timing = timing
        self.ledger = Ledger(connection, self.group_id, now)
        self.archive = Archive(connection, self.group_id, now)
        self.write_at: float | None = row.write_at
        self.amendments: dict[str, object] = {}
        """New values for the columns that seldom change."""
        self.events: list[tuple[str, int | None]] = []
        """What happened and to which game, to be logged once it is committed."""

    async def note_update(self, update_id: int) -> bool:
        """False if this update has been handled before."""
        return bool(await _NOTE_UPDATE.run(self._connection, id=update_id, at=self.now))

    async def also_lock(self, chat_id: int) -> "Transaction":
        """A second group in the same commit. The caller saves it."""
        row = await lock_chat(self._connection, chat_id)
        return Transaction(self._connection, row, self.now, self.timing)

    async def wallets_everywhere(self, player: Player) -> list[tuple[GroupState, int]]:
        """Every group where the player has a wallet, unlocked, with its balance."""
        rows = await self._connection.execute(
            select(accounts.c.balance, *ROW)
            .join_from(accounts, groups)
            .where(accounts.c.player == player.id, groups.c.chat_id.is_not(None))
            .order_by(groups.c.id)
        )
        return [(GroupState(GroupRow(*row)), balance) for balance, *row in rows]

    async def save(self) -> None:
        wanted = self.outbox.write_at(self.timing.pace) if self.chat_id else None
        self.write_at = wanted and max(wanted, self.leased_until)
        live = self.row.live
        if "live" in vars(self):
            live = LIVE.dump(self.live) if self.live else None
        state = {
            "chat_id": self.chat_id,
            "live": live,
            "outbox": OUTBOX.dump(self.outbox),
            "deadline": self.deadline,
            "think_at": self.think_at,
            "write_at": self.write_at,
            "leased_until": self.leased_until,
        }
        if any(getattr(self.row, column) != state[column] for column in STATE):
            await _SAVE.run(self._connection, group_id=self.group_id, **state)
        if self.amendments:
            amend = update(groups).where(groups.c.id == self.group_id).values(self.amendments)
            await self._connection.execute(amend)
