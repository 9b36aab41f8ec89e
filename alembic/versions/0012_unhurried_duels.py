"""Unhurried duels, friends with no chat, and tables that end out of the order of their numbers."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("groups", sa.Column("pair", sa.Text))
    op.add_column("groups", sa.Column("set_aside", sa.Integer, nullable=False, server_default="0"))
    op.add_column("groups", sa.Column("duel_at", sa.Double))
    changes = sa.Column("duel_changes", sa.Integer, nullable=False, server_default="0")
    op.add_column("groups", changes)
    op.create_index("ix_groups_pair", "groups", ["pair"], unique=True)
    is_set = sa.text("duel_at IS NOT NULL")
    op.create_index(
        "ix_groups_duel_at", "groups", ["duel_at"], postgresql_where=is_set, sqlite_where=is_set
    )
    for table, key in (("past_tables", ["group_id"]), ("outcomes", ["group_id", "player"])):
        op.add_column(table, sa.Column("ordinal", sa.Integer))
        op.create_index(f"ix_{table}_ordinal", table, [*key, "ordinal"])

    op.create_table(
        "duels",
        _group_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
    )
    op.create_index("ix_duels_due", "duels", ["group_id", "due"])
    op.create_table(
        "duel_seats",
        _group_id(),
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("stake", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_duel_seats_player", "duel_seats", ["player"])
    op.create_table(
        "friend_links",
        _group_id(),
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("until", sa.Double, nullable=False),
    )
    for column in ("token", "player", "until"):
        name = f"ix_friend_links_{column}"
        op.create_index(name, "friend_links", [column], unique=column == "token")
    op.create_table(
        "downtimes",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("up_at", sa.Double, nullable=False),
    )


def downgrade() -> None:
    for table in ("downtimes", "friend_links", "duel_seats", "duels"):
        op.drop_table(table)
    for table in ("past_tables", "outcomes"):
        op.drop_index(f"ix_{table}_ordinal", table)
        op.drop_column(table, "ordinal")
    for column in ("duel_at", "pair"):
        op.drop_index(f"ix_groups_{column}", "groups")
    for column in ("duel_changes", "duel_at", "set_aside", "pair"):
        op.drop_column("groups", column)


def _group_id() -> sa.Column[int]:
    return sa.Column("group_id", sa.BigInteger, sa.ForeignKey("groups.id"), primary_key=True)
