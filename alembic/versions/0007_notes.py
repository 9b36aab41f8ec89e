"""Format 3: a group's notes leave its outbox, each at the group's next commit."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("groups", sa.Column("notes", sa.Text))


def downgrade() -> None:
    op.drop_column("groups", "notes")
