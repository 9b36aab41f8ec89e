"""The bot that a database belongs to, and erasures that take more than one commit."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "identities",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("bot", sa.BigInteger, nullable=False),
        sa.Column("username", sa.Text, nullable=False),
    )
    op.create_table(
        "handovers",
        sa.Column("group_id", sa.BigInteger, sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("stand_in", sa.BigInteger, nullable=False),
        sa.Column("reached", sa.Integer, nullable=False),
    )
    op.create_index(
        "ix_past_tables_lobbies",
        "past_tables",
        ["group_id", "number"],
        postgresql_where=sa.text("NOT played"),
        sqlite_where=sa.text("played = 0"),
    )


def downgrade() -> None:
    op.drop_index("ix_past_tables_lobbies", "past_tables")
    for table in ("handovers", "identities"):
        op.drop_table(table)
