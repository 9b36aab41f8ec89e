"""Keeping other Postgres roles out of our tables, which hold the keys of live games.

Hosts such as Supabase grant every new table to roles that anyone can use over HTTP. Row security
with no policy hides the rows from all but the owner, and survives a restore. It does not cover
TRUNCATE, triggers or sequences, so every right but SELECT is revoked too.
"""

from sqlalchemy import Connection, text

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.schema import groups

# The schema may hold another program's tables too.
_OUR_TABLES = """
    SELECT to_regclass(name)::oid FROM unnest(CAST(:names AS text[])) AS name
"""
_WITHOUT_ROW_SECURITY = f"""
    SELECT oid::regclass::text FROM pg_class
    WHERE oid IN ({_OUR_TABLES}) AND NOT relrowsecurity ORDER BY 1
"""
_WRITERS = f"""
    SELECT DISTINCT class.oid::regclass::text, coalesce(quote_ident(rolname), 'PUBLIC'),
        privilege_type
    FROM pg_class AS class, aclexplode(relacl) LEFT JOIN pg_roles ON pg_roles.oid = grantee
    WHERE grantee <> relowner AND privilege_type <> 'SELECT' AND (
        class.oid IN ({_OUR_TABLES})
        OR relkind = 'S' AND class.oid IN (
            SELECT objid FROM pg_depend WHERE refobjid IN ({_OUR_TABLES})))
    ORDER BY 1, 2
"""
_POLICIES = f"""
    SELECT format('%I ON %s', polname, polrelid::regclass) FROM pg_policy
    WHERE polrelid IN ({_OUR_TABLES}) AND polpermissive ORDER BY 1
"""
_EXEMPT_READERS = """
    SELECT quote_ident(rolname) FROM pg_roles
    WHERE rolbypassrls AND NOT rolsuper AND rolname <> user
        AND has_table_privilege(oid, to_regclass('groups'), 'SELECT') ORDER BY 1
"""


def close_tables(connection: Connection) -> None:
    """Close our tables to other roles. If all are closed, this changes and locks nothing."""
    for table in connection.scalars(text(_WITHOUT_ROW_SECURITY), _names()).all():
        connection.exec_driver_sql(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
    for table, role, right in connection.execute(text(_WRITERS), _names()).all():
        connection.exec_driver_sql(f"REVOKE {right} ON {table} FROM {role} CASCADE")


def unclosed_tables(connection: Connection) -> list[str]:
    """The tables and sequences that `close_tables` would close."""
    queries = _WITHOUT_ROW_SECURITY, _WRITERS
    return sorted({name for query in queries for name in connection.scalars(text(query), _names())})


def policies(connection: Connection) -> list[str]:
    """Row security policies that let someone in, each as `name ON table`. The bot makes none."""
    return list(connection.scalars(text(_POLICIES), _names()))


def exempt_readers(connection: Connection) -> list[str]:
    """The roles that can read in spite of row security, as a backup role has to."""
    return list(connection.scalars(text(_EXEMPT_READERS)))


def require_access(connection: Connection) -> None:
    """Refuse a role that row security shuts out, as every table would look empty to it."""
    if connection.scalar(text("SELECT row_security_active(to_regclass('groups'))")):
        raise CannotRun(
            "Row security hides the tables from this role: connect as the role that owns them."
        )


def _names() -> dict[str, list[str]]:
    return {"names": ["alembic_version", *groups.metadata.tables]}
