"""Careers, weeks, rivalries and absences. The running bot fills them in from past games."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("groups", sa.Column("counted", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "groups", sa.Column("record_pot", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("groups", sa.Column("crowned_in", sa.Integer))
    _create(
        "careers",
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("rating", sa.Integer),
        sa.Column("rated_on", sa.Integer, nullable=False),
    )
    op.create_index("ix_careers_rated", "careers", ["group_id", "rating", "rated_on", "player"])
    _create(
        "weeks",
        sa.Column("week", sa.Integer, primary_key=True),
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
    )
    op.create_index("ix_weeks_best", "weeks", ["group_id", "week", "points", "player"])
    _create(
        "rivalries",
        *(sa.Column(name, sa.BigInteger, primary_key=True) for name in ("player", "rival")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("games", "ahead", "behind")),
    )
    _create(
        "absences",
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("left_in", sa.Integer, primary_key=True),
        sa.Column("back_in", sa.Integer),
    )


def downgrade() -> None:
    for table in ("absences", "rivalries", "weeks", "careers"):
        op.drop_table(table)
    for column in ("crowned_in", "record_pot", "counted"):
        op.drop_column("groups", column)


def _create(table: str, *columns: sa.Column[int] | sa.Column[str]) -> None:
    group = sa.Column("group_id", sa.BigInteger, sa.ForeignKey("groups.id"), primary_key=True)
    op.create_table(table, group, *columns)
