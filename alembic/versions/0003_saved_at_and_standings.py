"""When each group was last saved, and an index of wallets by balance."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("groups", sa.Column("saved_at", sa.Double))
    wallets = sa.text("player IS NOT NULL")
    op.create_index(
        "ix_accounts_richest",
        "accounts",
        ["group_id", "balance", "player"],
        postgresql_where=wallets,
        sqlite_where=wallets,
    )


def downgrade() -> None:
    op.drop_index("ix_accounts_richest", "accounts")
    op.drop_column("groups", "saved_at")
