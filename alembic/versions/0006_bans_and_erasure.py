"""Bans, blocks, the pause, alerts, notes on transfers, and history that can forget a person.

An erased person's place is taken by a stand-in with a negative id. History takes that one
change, and still no other.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

PLAYER = r'\{"id":-?[0-9]+,"name":"([^"\\]|\\.)*"\}'
PEOPLE = ["challenged", "crowned", *(f"seats[{seat}].player" for seat in range(8))]
HISTORY = ("transfers", "past_tables", "outcomes")


def upgrade() -> None:
    blocked = sa.Column("blocked", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("groups", blocked)
    op.add_column("transfers", sa.Column("note", sa.Text))
    op.create_table(
        "bans",
        sa.Column("group_id", sa.BigInteger, sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("player", sa.BigInteger, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("until", sa.Double),
    )
    op.create_table(
        "erasures",
        sa.Column("player", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("due", sa.Double, nullable=False),
    )
    op.create_table(
        "pauses",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("note", sa.Text, nullable=False),
    )
    op.create_table(
        "alerts",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
    )
    for table, allowed in _only_forgetting().items():
        _guard(table, f"({allowed}) IS NOT TRUE")


def downgrade() -> None:
    for table in HISTORY:
        _guard(table, "TRUE")
    for table in ("alerts", "pauses", "erasures", "bans"):
        op.drop_table(table)
    op.drop_column("transfers", "note")
    op.drop_column("groups", "blocked")


def _on_postgres() -> bool:
    return op.get_bind().dialect.name == "postgresql"


def _only_forgetting() -> dict[str, str]:
    """What each table asks of an update."""
    ends = [
        f"(NEW.{end} = OLD.{end} OR OLD.{end} LIKE 'wallet:%' AND NEW.{end} LIKE 'wallet:-%')"
        for end in ("source", "target")
    ]
    forgets = "(NEW.source <> OLD.source OR NEW.target <> OLD.target)"
    return {
        "transfers": " AND ".join([_kept("id group_id amount reason game at"), *ends, forgets]),
        "outcomes": f"{_kept('group_id number won stake payout')} AND NEW.player < 0",
        "past_tables": f"{_kept('group_id number played at')} AND {_same_but_for_people()}",
    }


def _kept(columns: str) -> str:
    same = "IS NOT DISTINCT FROM" if _on_postgres() else "IS"
    return " AND ".join(f"NEW.{column} {same} OLD.{column}" for column in columns.split())


def _same_but_for_people() -> str:
    if _on_postgres():
        new, old = (
            f"regexp_replace({row}.document, '{PLAYER}', '', 'g')" for row in ("NEW", "OLD")
        )
    else:
        paths = ", ".join(f"'$.data.{path}'" for path in PEOPLE)
        new, old = (
            f"iif(json_valid({row}.document), json_remove({row}.document, {paths}), '')"
            for row in ("NEW", "OLD")
        )
    return f"""{new} = {old} AND NEW.document LIKE '%{{"id":-%'"""


def _guard(table: str, refused: str) -> None:
    run = op.get_bind().exec_driver_sql
    if _on_postgres():
        run(
            f"CREATE OR REPLACE TRIGGER keep_history BEFORE DELETE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION keep_history()"
        )
        run(
            f"CREATE OR REPLACE TRIGGER only_forget BEFORE UPDATE ON {table} "
            f"FOR EACH ROW WHEN ({refused}) EXECUTE FUNCTION keep_history()"
        )
    else:
        run(f"DROP TRIGGER {table}_no_update")
        run(
            f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} WHEN {refused} "
            "BEGIN SELECT RAISE(ABORT, 'history is final'); END"
        )
