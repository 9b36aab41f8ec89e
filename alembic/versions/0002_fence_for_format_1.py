"""Keep the first release, while it still serves, off the groups that it cannot read.

It would acknowledge their updates and do nothing, and put off their deadlines and messages.
Told that a lock has timed out, it leaves all of that for another try, which newer code takes.
It is known by its application_name. SQLite serves one process, and needs no fence.
"""

from alembic import op

revision = "0002"
down_revision = "0001"

FIRST_RELEASE = "current_setting('application_name') = 'gopnichky'"
NEWER = """NOT starts_with(outbox, '{"format"' || ':' || '1,')"""  # apart, or `:1` is a parameter
# An update's first statement locks its group, which leaves the transaction's id in `xmax`.
WHICH_GROUP = {
    ("groups", "UPDATE"): "id = OLD.id",
    ("seen_updates", "INSERT"): "xmax = pg_current_xact_id()::xid",
}


def upgrade() -> None:
    if op.get_bind().dialect.name != "postgresql":
        return
    for (table, action), which in WHICH_GROUP.items():
        # Every commit writes the outbox, so its format stands for the group's.
        op.execute(
            f"CREATE FUNCTION fence_{table}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            f"IF EXISTS (SELECT FROM groups WHERE {which} AND {NEWER}) THEN "
            "RAISE lock_not_available USING MESSAGE = 'newer code has this group'; END IF; "
            "RETURN NEW; END $$"
        )
        op.execute(
            f"CREATE TRIGGER fence BEFORE {action} ON {table} "
            f"FOR EACH ROW WHEN ({FIRST_RELEASE}) EXECUTE FUNCTION fence_{table}()"
        )


def downgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute("DROP FUNCTION fence_groups, fence_seen_updates CASCADE")
