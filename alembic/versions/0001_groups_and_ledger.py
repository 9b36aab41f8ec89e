"""Groups, the ledger with its guards, past tables and seen updates."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")
HISTORY = ("transfers", "past_tables", "outcomes")
MOVE_CHIPS = """
    UPDATE accounts SET balance = balance - NEW.amount
        WHERE group_id = NEW.group_id AND code = NEW.source;
    UPDATE accounts SET balance = balance + NEW.amount
        WHERE group_id = NEW.group_id AND code = NEW.target;
"""


def upgrade() -> None:
    op.create_table(
        "groups",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("chat_id", sa.BigInteger, unique=True),
        sa.Column("former_chat_id", sa.BigInteger),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("greeted", sa.Boolean, nullable=False),
        sa.Column("tables_opened", sa.Integer, nullable=False),
        sa.Column("house_rules", sa.Text),
        sa.Column("live", sa.Text),
        sa.Column("outbox", sa.Text),
        sa.Column("deadline", sa.Double),
        sa.Column("think_at", sa.Double),
        sa.Column("write_at", sa.Double),
        sa.Column("leased_until", sa.Double, nullable=False),
        sa.CheckConstraint(
            "(live IS NULL) = (deadline IS NULL)", name="a_live_table_has_a_deadline"
        ),
    )
    for column in ("former_chat_id", "deadline", "think_at", "write_at"):
        index_where_set("groups", column)

    op.create_table(
        "accounts",
        sa.Column("group_id", sa.BigInteger, sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("player", sa.BigInteger),
        sa.Column("name", sa.Text),
        sa.Column("balance", sa.BigInteger, nullable=False),
        sa.CheckConstraint("balance >= 0 OR code = 'mint'", name="no_overdraft"),
    )
    op.create_index("ix_accounts_wallets", "accounts", ["group_id", "player"])
    index_where_set("accounts", "player")

    op.create_table(
        "transfers",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("group_id", sa.BigInteger, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("target", sa.Text, nullable=False),
        sa.Column("amount", sa.BigInteger, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("game", sa.Integer),
        sa.Column("at", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(["group_id", "source"], ["accounts.group_id", "accounts.code"]),
        sa.ForeignKeyConstraint(["group_id", "target"], ["accounts.group_id", "accounts.code"]),
        sa.UniqueConstraint("group_id", "key", name="a_transfer_happens_once"),
        sa.CheckConstraint("amount > 0 AND amount = CAST(amount AS BIGINT)", name="whole_chips"),
        sa.CheckConstraint("source <> target", name="two_accounts"),
    )
    op.create_index("ix_transfers_out", "transfers", ["group_id", "source", "id"])
    op.create_index("ix_transfers_in", "transfers", ["group_id", "target", "id"])

    op.create_table(
        "past_tables",
        sa.Column("group_id", sa.BigInteger, sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("played", sa.Boolean, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "outcomes",
        sa.Column("group_id", sa.BigInteger, sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("stake", sa.BigInteger, nullable=False),
        sa.Column("payout", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "seen_updates",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )

    if on_postgres():
        guard_postgres()
    else:
        guard_sqlite()


def downgrade() -> None:
    for table in ("seen_updates", *HISTORY, "accounts", "groups"):
        op.drop_table(table)
    if on_postgres():
        op.execute("DROP FUNCTION move_chips, keep_history")


def on_postgres() -> bool:
    return op.get_bind().dialect.name == "postgresql"


def index_where_set(table: str, column: str) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(
        f"ix_{table}_{column}", table, [column], postgresql_where=is_set, sqlite_where=is_set
    )


def guard_postgres() -> None:
    op.execute(
        "CREATE FUNCTION move_chips() RETURNS trigger LANGUAGE plpgsql AS $$ "
        f"BEGIN {MOVE_CHIPS} RETURN NULL; END $$"
    )
    op.execute(
        "CREATE TRIGGER move_chips AFTER INSERT ON transfers "
        "FOR EACH ROW EXECUTE FUNCTION move_chips()"
    )
    op.execute(
        "CREATE FUNCTION keep_history() RETURNS trigger LANGUAGE plpgsql AS $$ "
        "BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'history is final'; END $$"
    )
    for table in HISTORY:
        op.execute(
            f"CREATE TRIGGER keep_history BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION keep_history()"
        )


def guard_sqlite() -> None:
    op.execute(f"CREATE TRIGGER move_chips AFTER INSERT ON transfers BEGIN {MOVE_CHIPS} END")
    for table in HISTORY:
        for action in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER {table}_no_{action} BEFORE {action} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'history is final'); END"
            )
