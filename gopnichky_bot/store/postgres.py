"""Reaching a Postgres, directly or through a pooler."""

import os
import ssl
from pathlib import Path
from typing import Any

import asyncpg
from sqlalchemy import URL

from gopnichky_bot.tls import trusting_context

# asyncpg would hand any other libpq parameter to the server, which refuses it.
KNOWN_PARAMETERS = ("ssl", "host", "port", "user", "password", "options", "target_session_attrs")
# Plain "gopnichky" is the first release, which migration 0002 fences off.
_NAME = "gopnichky bot"
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}

# Statements prepared on one server connection would be missing on the next.
THROUGH_A_POOLER: dict[str, Any] = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


def arguments(address: URL) -> dict[str, Any]:
    """For `asyncpg.connect`."""
    query = {k: v for k, v in address.query.items() if k.startswith(KNOWN_PARAMETERS)}
    if mode := str(query.pop("ssl", "")).lower():  # SQLAlchemy's spelling
        query.setdefault("sslmode", _SSL_MODES.get(mode, mode))
    if query.get("sslmode") == "verify-full" and not _has_own_roots():
        query.setdefault("sslrootcert", "system")
    context = _system_roots(query) if query.get("sslrootcert") == "system" else None
    dsn = address.set(drivername="postgresql", query=query).render_as_string(hide_password=False)
    return {"dsn": dsn, "ssl": context, "server_settings": {"application_name": _NAME}}


async def is_pooled(address: URL, seconds: float) -> bool:
    """A pooler makes up the process id that it gives a client. Its mode cannot be told."""
    if str(address.query.get("pgbouncer")).lower() in ("true", "1"):
        return True
    connection = await asyncpg.connect(**arguments(address), timeout=seconds)
    try:
        claimed = f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}"
        return str(await connection.execute(claimed, timeout=seconds)) != "SELECT 1"
    finally:
        await connection.close(timeout=seconds)


def _has_own_roots() -> bool:
    folders = (
        Path(os.environ.get("HOME", ""), ".postgresql"),
        Path(os.environ.get("APPDATA", ""), "postgresql"),
    )
    return "PGSSLROOTCERT" in os.environ or any((f / "root.crt").is_file() for f in folders)


def _system_roots(query: dict[str, Any]) -> ssl.SSLContext:
    """libpq's `sslrootcert=system`, which asyncpg would take for a file. It implies verify-full."""
    context = trusting_context()
    del query["sslrootcert"]
    context.check_hostname = query.pop("sslmode", None) != "verify-ca"
    if certificate := query.pop("sslcert", None):
        context.load_cert_chain(certificate, query.pop("sslkey", None), query.get("sslpassword"))
    return context
