"""Format 3: a group's notes leave its outbox, each at the group's next commit.

On Postgres, chips move once a statement. Each update of a row within one transaction is slower
than the last, so a reset that updated the mint for every wallet took quadratic time.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# A loop and not a join, whose plan would be kept from whichever statement came first.
MOVE_ALL_CHIPS = """
    CREATE FUNCTION move_all_chips() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE net record;
    BEGIN
        FOR net IN SELECT group_id, code, sum(change)::bigint AS change
            FROM moved, LATERAL (VALUES (source, -amount), (target, amount)) AS ends (code, change)
            GROUP BY group_id, code
        LOOP
            UPDATE accounts SET balance = balance + net.change
                WHERE group_id = net.group_id AND code = net.code;
        END LOOP;
        RETURN NULL;
    END $$
"""


def upgrade() -> None:
    op.add_column("groups", sa.Column("notes", sa.Text))
    if op.get_bind().dialect.name == "postgresql":
        op.execute(MOVE_ALL_CHIPS)
        _move_chips("REFERENCING NEW TABLE AS moved FOR EACH STATEMENT", "move_all_chips")


def downgrade() -> None:
    op.drop_column("groups", "notes")
    if op.get_bind().dialect.name == "postgresql":
        _move_chips("FOR EACH ROW", "move_chips")
        op.execute("DROP FUNCTION move_all_chips")


def _move_chips(when: str, function: str) -> None:
    op.execute("DROP TRIGGER move_chips ON transfers")
    op.execute(
        f"CREATE TRIGGER move_chips AFTER INSERT ON transfers {when} EXECUTE FUNCTION {function}()"
    )
