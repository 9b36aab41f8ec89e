"""Indexes by which a person's home finds their groups."""

from alembic import op

revision = "0008"
down_revision = "0007"

_TABLES = ("callees", "careers")


def upgrade() -> None:
    for table in _TABLES:
        op.create_index(f"ix_{table}_player", table, ["player"])


def downgrade() -> None:
    for table in _TABLES:
        op.drop_index(f"ix_{table}_player", table)
