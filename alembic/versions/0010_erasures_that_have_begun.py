"""Format 4. An erasure records that it has begun, and can then no longer be withdrawn."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    begun = sa.Column("begun", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("erasures", begun)
    if op.get_bind().dialect.name == "sqlite":
        # Earlier erasures left names in the file's unused space: see `sqlite.scrub`.
        op.execute("PRAGMA user_version = 1")


def downgrade() -> None:
    op.drop_column("erasures", "begun")
