"""A Postgres that grants every new table to a role which anyone can use, as Supabase does."""

import asyncpg
import pytest
from sqlalchemy import make_url

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.audit.checks import audit
from gopnichky_bot.store.db.migrations import migrate
from tests.support.marks import on_postgres
from tests.support.observing import query
from tests.support.postgres import administer

pytestmark = on_postgres

EVERYTHING = """
    SELECT relname, relkind::text FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm', 'S')
"""


def as_role(url, role):
    return make_url(url).set(username=role, password="pw").render_as_string(hide_password=False)


@pytest.fixture
def template():
    return None


@pytest.fixture
async def empty_url(empty_url, database_server):
    """Migrated by an owner who is no superuser."""
    name = make_url(empty_url).database
    for role in (name, f"anon_{name}"):
        await administer(database_server, f"CREATE ROLE {role} LOGIN PASSWORD 'pw'")
    await administer(database_server, f"ALTER DATABASE {name} OWNER TO {name}")
    url = as_role(empty_url, name)
    for kind in ("TABLES", "SEQUENCES"):
        await administer(url, f"ALTER DEFAULT PRIVILEGES GRANT ALL ON {kind} TO anon_{name}")
    await migrate(url)
    return url


@pytest.fixture
def anon_url(empty_url):
    return as_role(empty_url, f"anon_{make_url(empty_url).database}")


async def require_closed(url, anon_url):
    """Whatever the migrations have made, and not only what the models list."""
    anon = await asyncpg.connect(anon_url)
    for name, kind in await query(url, EVERYTHING):
        if kind == "S":
            changes = [f"SELECT setval('{name}', 1)"]
        else:
            hidden = await anon.fetchval("SELECT row_security_active($1::text)", name)
            assert hidden and await anon.fetch(f"SELECT * FROM {name}") == [], name
            changes = [f"{verb} {name}" for verb in ("TRUNCATE", "DELETE FROM")]
            changes.append(f"INSERT INTO {name} DEFAULT VALUES")
            assert not await anon.fetchval("SELECT has_table_privilege($1::text, 'TRIGGER')", name)
        for change in changes:
            with pytest.raises(asyncpg.InsufficientPrivilegeError):
                await anon.execute(change)
    await anon.close()


async def test_another_role_reads_nothing_and_changes_nothing(world, group, anon_url):
    await group.deal(2)
    await require_closed(world.url, anon_url)
    await group.play()
    assert group.result and sum((await group.balances()).values()) == 2000


async def test_what_has_been_opened_since_is_closed_at_the_next_start(empty_url, anon_url):
    await administer(empty_url, "GRANT ALL ON ALL TABLES IN SCHEMA public TO PUBLIC")
    await administer(empty_url, "ALTER TABLE accounts DISABLE ROW LEVEL SECURITY")
    await migrate(empty_url)
    await require_closed(empty_url, anon_url)


async def test_another_programs_table_is_left_as_it_is(empty_url, anon_url):
    await administer(empty_url, "CREATE TABLE theirs (id serial)")
    await migrate(empty_url)
    assert await query(anon_url, "INSERT INTO theirs DEFAULT VALUES RETURNING id") == [(1,)]


async def test_a_role_that_is_shut_out_is_told_so_and_the_changelogs_step_lets_it_read(
    empty_url, anon_url, database_server
):
    for command in (audit, migrate):
        with pytest.raises(CannotRun, match="connect as the role that owns them"):
            await command(anon_url)
    await administer(database_server, f"ALTER ROLE {make_url(anon_url).username} BYPASSRLS")
    assert await audit(anon_url) == []
