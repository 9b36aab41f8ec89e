"""Who is called to new tables, and whose seats are kept at the next one."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("groups", sa.Column("next_up", sa.Text))
    op.create_table(
        "callees",
        sa.Column("group_id", sa.BigInteger, sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("willing", sa.Boolean, nullable=False),
        sa.Column("switched_at", sa.Double, nullable=False),
        sa.Column("called_at", sa.Double, nullable=False),
        sa.Column("ignored", sa.Integer, nullable=False),
    )


def downgrade() -> None:
    op.drop_table("callees")
    op.drop_column("groups", "next_up")
