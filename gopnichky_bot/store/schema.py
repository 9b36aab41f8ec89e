"""The database's tables. The triggers that guard the ledger are in the migrations.

Moments are Unix seconds, and the JSON columns are described in `documents`.
"""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)
from sqlmodel import Field, SQLModel

# On SQLite only a plain INTEGER key counts up by itself, and it is 64 bits wide there.
Serial = BigInteger().with_variant(Integer, "sqlite")


def _where_set(table: str, column: str) -> Index:
    is_set = text(f"{column} IS NOT NULL")
    return Index(f"ix_{table}_{column}", column, postgresql_where=is_set, sqlite_where=is_set)


class Group(SQLModel, table=True):
    """One chat, or two friends who have none. Its row is the lock on everything that it owns."""

    __tablename__ = "groups"
    __table_args__ = (
        CheckConstraint("(live IS NULL) = (deadline IS NULL)", name="a_live_table_has_a_deadline"),
        _where_set("groups", "former_chat_id"),
        _where_set("groups", "deadline"),
        _where_set("groups", "think_at"),
        _where_set("groups", "write_at"),
        _where_set("groups", "duel_at"),
        Index("ix_groups_pair", "pair", unique=True),
    )

    id: int | None = Field(default=None, primary_key=True, sa_type=Serial)
    chat_id: int | None = Field(default=None, unique=True, sa_type=BigInteger)
    """None for two friends, and once the group is retired."""
    title: str = Field(default="", sa_type=Text)
    greeted: bool = False
    tables_opened: int = 0
    house_rules: str | None = Field(default=None, sa_type=Text)
    live: str | None = Field(default=None, sa_type=Text)
    outbox: str | None = Field(default=None, sa_type=Text)
    deadline: float | None = Field(default=None, sa_type=Double)
    think_at: float | None = Field(default=None, sa_type=Double)
    write_at: float | None = Field(default=None, sa_type=Double)
    leased_until: float = Field(default=0, sa_type=Double)
    former_chat_id: int | None = Field(default=None, sa_type=BigInteger)
    saved_at: float | None = Field(default=None, sa_type=Double)
    """When the row last changed. If that is in the future, the clock has been set back."""
    next_up: str | None = Field(default=None, sa_type=Text)
    counted: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """How many tables, in the order of their ending, are counted in the standings."""
    record_pot: int = Field(default=0, sa_type=BigInteger, sa_column_kwargs={"server_default": "0"})
    crowned_in: int | None = None
    """The last week in which a champion was looked for."""
    blocked: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """The operator has blocked this chat."""
    notes: str | None = Field(default=None, sa_type=Text)
    pair: str | None = Field(default=None, sa_type=Text)
    """Set only for two friends with no chat: their ids, as `:lower:higher:`."""
    set_aside: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """How many table numbers are neither live nor ended: duels', and any kept for a tournament."""
    duel_at: float | None = Field(default=None, sa_type=Double)
    duel_changes: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """Counts every change to the group's duels, so that open pages notice one."""
    # New columns go last: `GroupRow` takes them in this order.


class Account(SQLModel, table=True):
    __tablename__ = "accounts"
    __table_args__ = (
        CheckConstraint("balance >= 0 OR code = 'mint'", name="no_overdraft"),
        Index("ix_accounts_wallets", "group_id", "player"),
        _where_set("accounts", "player"),
        Index(
            "ix_accounts_richest",
            *("group_id", "balance", "player"),
            postgresql_where=text("player IS NOT NULL"),
            sqlite_where=text("player IS NOT NULL"),
        ),
    )

    group_id: int = Field(primary_key=True, foreign_key="groups.id", sa_type=BigInteger)
    code: str = Field(primary_key=True, sa_type=Text)
    """`mint`, `wallet:<user id>` or `pot:<game number>`."""
    player: int | None = Field(default=None, sa_type=BigInteger)
    name: str | None = Field(default=None, sa_type=Text)
    balance: int = Field(default=0, sa_type=BigInteger)


class Transfer(SQLModel, table=True):
    """A move of chips. Both accounts share one `group_id`, so none can cross between groups."""

    __tablename__ = "transfers"
    __table_args__ = (
        ForeignKeyConstraint(["group_id", "source"], ["accounts.group_id", "accounts.code"]),
        ForeignKeyConstraint(["group_id", "target"], ["accounts.group_id", "accounts.code"]),
        UniqueConstraint("group_id", "key", name="a_transfer_happens_once"),
        CheckConstraint("amount > 0 AND amount = CAST(amount AS BIGINT)", name="whole_chips"),
        CheckConstraint("source <> target", name="two_accounts"),
        Index("ix_transfers_out", "group_id", "source", "id"),
        Index("ix_transfers_in", "group_id", "target", "id"),
    )

    id: int | None = Field(default=None, primary_key=True, sa_type=Serial)
    group_id: int = Field(sa_type=BigInteger)
    source: str = Field(sa_type=Text)
    target: str = Field(sa_type=Text)
    amount: int = Field(sa_type=BigInteger)
    reason: str = Field(sa_type=Text)
    key: str = Field(sa_type=Text)
    game: int | None = None
    at: float = Field(sa_type=Double)
    note: str | None = Field(default=None, sa_type=Text)


class PastTable(SQLModel, table=True):
    """A finished game or a closed lobby."""

    __tablename__ = "past_tables"
    __table_args__ = (
        Index(
            "ix_past_tables_lobbies",
            *("group_id", "number"),
            postgresql_where=text("NOT played"),
            sqlite_where=text("played = 0"),
        ),
        Index("ix_past_tables_ordinal", "group_id", "ordinal"),
    )

    group_id: int = Field(primary_key=True, foreign_key="groups.id", sa_type=BigInteger)
    number: int = Field(primary_key=True)
    played: bool
    document: str = Field(sa_type=Text)
    at: float = Field(sa_type=Double)
    ordinal: int | None = None
    """Its place in the order of ending. Before format 4 that was its number, and this is None."""


class DuelRow(SQLModel, table=True):
    """An unhurried duel that is in play, or whose end its players have yet to be told."""

    __tablename__ = "duels"
    __table_args__ = (Index("ix_duels_due", "group_id", "due"),)

    group_id: int = Field(primary_key=True, foreign_key="groups.id", sa_type=BigInteger)
    number: int = Field(primary_key=True)
    document: str = Field(sa_type=Text)
    due: float = Field(sa_type=Double)
    """On the duels' clock: see `Downtime`."""


class _OfAPerson(SQLModel):
    """The base of tables keyed by group and person. Each must be listed in `personal`."""

    group_id: int = Field(primary_key=True, foreign_key="groups.id", sa_type=BigInteger)
    player: int = Field(primary_key=True, sa_type=BigInteger)


class Outcome(_OfAPerson, table=True):
    """How one game went for one person."""

    __tablename__ = "outcomes"
    __table_args__ = (Index("ix_outcomes_ordinal", "group_id", "player", "ordinal"),)

    number: int = Field(primary_key=True)
    won: bool
    stake: int = Field(sa_type=BigInteger)
    payout: int = Field(sa_type=BigInteger)
    ordinal: int | None = None
    """The same as its past table's."""


class DuelSeat(_OfAPerson, table=True):
    """A person's seat in an unhurried duel that is in play."""

    __tablename__ = "duel_seats"
    __table_args__ = (Index("ix_duel_seats_player", "player"),)

    number: int = Field(primary_key=True)
    stake: int = Field(sa_type=BigInteger)
    """What they have put in its pot so far."""


class FriendLinkRow(_OfAPerson, table=True):
    """A link by which one friend may begin a duel. It belongs to its maker's private chat."""

    __tablename__ = "friend_links"
    __table_args__ = (
        Index("ix_friend_links_token", "token", unique=True),
        Index("ix_friend_links_player", "player"),
        Index("ix_friend_links_until", "until"),
    )

    token: str = Field(primary_key=True, sa_type=Text)
    name: str = Field(sa_type=Text)
    key: str = Field(sa_type=Text)
    until: float = Field(sa_type=Double)


class Callee(_OfAPerson, table=True):
    """Someone who has asked to be called to new tables, was called, or sat at a friendly one."""

    __tablename__ = "callees"
    __table_args__ = (Index("ix_callees_player", "player"),)

    name: str = Field(sa_type=Text)
    willing: bool = False
    switched_at: float = Field(default=0, sa_type=Double)
    called_at: float = Field(default=0, sa_type=Double)
    ignored: int = 0
    """How many times they have been called since they last sat at a table."""


class CareerRow(_OfAPerson, table=True):
    """One person's career. Days and weeks are stored as ordinals.

    `careers`, `weeks` and `rivalries` together store a `core.standings.Standings`.
    """

    __tablename__ = "careers"
    __table_args__ = (
        Index("ix_careers_rated", "group_id", "rating", "rated_on", "player"),
        Index("ix_careers_player", "player"),
    )

    name: str = Field(sa_type=Text)
    document: str = Field(sa_type=Text)
    rating: int | None = None
    """A copy of the document's rating, to rank by. None while the rating is provisional."""
    rated_on: int = 0


class WeekRow(SQLModel, table=True):
    __tablename__ = "weeks"
    __table_args__ = (Index("ix_weeks_best", "group_id", "week", "points", "player"),)

    group_id: int = Field(primary_key=True, foreign_key="groups.id", sa_type=BigInteger)
    week: int = Field(primary_key=True)
    player: int = Field(primary_key=True, sa_type=BigInteger)
    points: int


class RivalryRow(_OfAPerson, table=True):
    __tablename__ = "rivalries"

    rival: int = Field(primary_key=True, sa_type=BigInteger)
    games: int
    ahead: int
    behind: int


class Absence(_OfAPerson, table=True):
    """A run of weeks at whose ends someone was gone or banned.

    Absences that are over are kept, as they decide who the past champions were.
    """

    __tablename__ = "absences"

    left_in: int = Field(primary_key=True)
    back_in: int | None = None


class Ban(_OfAPerson, table=True):
    """Someone whom a group's admins keep from its tables."""

    __tablename__ = "bans"

    name: str = Field(sa_type=Text)
    """Empty once the person has been erased."""
    until: float | None = Field(default=None, sa_type=Double)
    """None means that the ban is permanent."""


class Erasure(SQLModel, table=True):
    """Someone who has asked to be erased."""

    __tablename__ = "erasures"

    player: int = Field(
        primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False}
    )
    due: float = Field(sa_type=Double)
    begun: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    """A begun erasure cannot be withdrawn, and the person cannot sit down until it is done."""


class Handover(_OfAPerson, table=True):
    """An erasure that is under way: some of a long history is already the stand-in's."""

    __tablename__ = "handovers"

    stand_in: int = Field(sa_type=BigInteger)
    reached: int
    """The number of the last table that has been rewritten."""


class Identity(SQLModel, table=True):
    """The bot that this database belongs to. There is at most one row."""

    __tablename__ = "identities"

    id: int = Field(default=1, primary_key=True, sa_column_kwargs={"autoincrement": False})
    bot: int = Field(sa_type=BigInteger)
    username: str = Field(sa_type=Text)


class Pause(SQLModel, table=True):
    """The operator's pause. While this table has its one row, no group can open a table."""

    __tablename__ = "pauses"

    id: int = Field(default=1, primary_key=True, sa_column_kwargs={"autoincrement": False})
    note: str = Field(sa_type=Text)


class Downtime(SQLModel, table=True):
    """For how long the bot has been down in all. The duels' clock is the time less that."""

    __tablename__ = "downtimes"

    id: int = Field(default=1, primary_key=True, sa_column_kwargs={"autoincrement": False})
    seconds: float = Field(sa_type=Double)
    up_at: float = Field(sa_type=Double)
    """When the bot was last known to be serving."""


class Alert(SQLModel, table=True):
    """When the bot's owner was last told of this kind of trouble."""

    __tablename__ = "alerts"

    kind: str = Field(primary_key=True, sa_type=Text)
    at: float = Field(sa_type=Double)


class SeenUpdate(SQLModel, table=True):
    __tablename__ = "seen_updates"

    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    at: float = Field(sa_type=Double, index=True)


def _table(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


groups = _table(Group)
accounts = _table(Account)
transfers = _table(Transfer)
past_tables = _table(PastTable)
outcomes = _table(Outcome)
seen_updates = _table(SeenUpdate)
careers = _table(CareerRow)
weeks = _table(WeekRow)
rivalries = _table(RivalryRow)
absences = _table(Absence)
callees = _table(Callee)
bans = _table(Ban)
erasures = _table(Erasure)
handovers = _table(Handover)
identities = _table(Identity)
duels = _table(DuelRow)
duel_seats = _table(DuelSeat)
friend_links = _table(FriendLinkRow)
downtimes = _table(Downtime)
