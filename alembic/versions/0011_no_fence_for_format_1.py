"""Drop migration 0002's fence: only the last release may serve beside new code."""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute("DROP FUNCTION fence_groups, fence_seen_updates CASCADE")


def downgrade() -> None:
    op.get_context().environment_context.script.get_revision("0002").module.upgrade()  # type: ignore[union-attr]
