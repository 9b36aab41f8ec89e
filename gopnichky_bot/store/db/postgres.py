"""Reaching a Postgres, directly or through a pooler."""

import asyncio
import os
import re
import ssl
from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import asyncpg
from sqlalchemy import URL

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.tls import trusting_context

# asyncpg would hand any other parameter to the server, which refuses it.
_KNOWN_PARAMETERS = ("host", "port", "user", "password", "options", "target_session_attrs")
_TLS_PARAMETERS = (
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "sslcrl",
    "sslpassword",
    "sslnegotiation",
    "ssl_min_protocol_version",
    "ssl_max_protocol_version",
)
_NAME = "gopnichky bot"
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# Other tools' spellings of the TLS parameters and of their values.
_MODE_NAMES = ("sslmode", "ssl", "usessl", "requiressl", "tls")
_CHECK_NAMES = (
    "sslaccept",
    "sslverify",
    "sslrejectunauthorized",
    "sslverifyservercert",
    "sslverifycert",
    "sslverifyidentity",
)
_YES = ("true", "1", "on", "yes", "strict")
_OTHER_MODES = {
    "false": "disable",
    "0": "disable",
    "off": "disable",
    "disabled": "disable",
    "preferred": "prefer",
    "verify-identity": "verify-full",
}
_OTHER_MODES |= dict.fromkeys((*_YES, "required", "no-verify"), "require")

# Statements prepared on one server connection would be missing on the next.
THROUGH_A_POOLER: dict[str, Any] = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


def arguments(address: URL) -> dict[str, Any]:
    """The keyword arguments with which `asyncpg.connect` reaches this address."""
    query = _normalized(address.query)
    if query.get("sslmode") == "verify-full" and not _has_own_roots():
        query.setdefault("sslrootcert", "system")
    context = _system_roots(query) if query.get("sslrootcert") == "system" else None
    dsn = address.set(drivername="postgresql", query=query).render_as_string(hide_password=False)
    return {"dsn": dsn, "ssl": context, "server_settings": {"application_name": _NAME}}


async def with_default_tls(address: URL) -> URL:
    """Require TLS of a server at a public address, unless the address or PGSSLMODE sets a mode."""
    query = _normalized(address.query)
    has_a_mode = "sslmode" in query or any(_bare(name) in _MODE_NAMES for name in address.query)
    if has_a_mode or os.environ.get("PGSSLMODE"):
        return address
    if query.get("sslrootcert") == "system":  # this implies verify-full, which is stricter
        return address
    hosts = address.host or query.get("host") or os.environ.get("PGHOST", "")
    for host in hosts.split(",") if isinstance(hosts, str) else hosts:
        if await is_public(host):
            return address.update_query_dict({"sslmode": "require"})
    return address


async def is_public(host: str) -> bool:
    if not host or host.startswith("/"):  # a Unix socket
        return False
    name = re.sub(r"^\[(.*)\].*|^([^:]*):\d+$", r"\1\2", host)  # without any port
    found = await asyncio.get_running_loop().getaddrinfo(name, None)
    return any(ip_address(address[0]).is_global for *_, address in found)


def _normalized(given: Mapping[str, Any]) -> dict[str, Any]:
    """The address's parameters that asyncpg knows, under its names for them.

    Another tool's parameter is dropped, but the TLS that it asks for is kept in `sslmode`.
    """
    known = {_bare(name): name for name in (*_KNOWN_PARAMETERS, *_TLS_PARAMETERS)}
    known["sslca"] = "sslrootcert"
    bare = {_bare(name): value for name, value in given.items()}
    query = {known[name]: value for name, value in bare.items() if name in known}
    said = {name: str(value).lower().replace("_", "-") for name, value in bare.items()}
    own = said.get("sslmode") or said.get("ssl")
    if own:
        own = _OTHER_MODES.get(own, own)
        if own not in _MODES and "sslmode" in said:
            raise CannotRun(f"DATABASE_URL's sslmode is not one of {', '.join(_MODES)}.")
    asked = (_OTHER_MODES.get(said[name], said[name]) for name in _MODE_NAMES if name in said)
    modes = [mode if mode in _MODES else "require" for mode in asked if mode != "disable"]
    modes += ["verify-full" for name in _CHECK_NAMES if said.get(name) in _YES]
    # Only Postgres's own `sslmode=disable` overrides another parameter that asks for TLS.
    if own == "disable" and ("sslmode" in said or not modes):
        return query | {"sslmode": own}
    if modes and not own and os.environ.get("PGSSLMODE") in _MODES:
        modes.append(os.environ["PGSSLMODE"])
    if not modes:
        return query
    strictest = max(modes, key=_MODES.index)
    return query | {"sslmode": strictest}


def _bare(name: str) -> str:
    return re.sub("[-_]", "", name.lower())


async def is_pooled(address: URL, seconds: float) -> bool:
    """Whether a pooler stands before Postgres. The pooler's mode cannot be detected.

    A pooler is known by the made-up process id that it gives a client. Neon's direct address makes
    one up too, so `?pgbouncer=false` in the address can say that there is no pooler.
    """
    said = str(address.query.get("pgbouncer")).lower()
    if said in ("true", "1", "false", "0"):
        return said in ("true", "1")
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
    """A TLS context for libpq's `sslrootcert=system`, which asyncpg would take for a file's name.

    It implies verify-full. The parameters that the context replaces are removed from `query`.
    """
    context = trusting_context()
    del query["sslrootcert"]
    context.check_hostname = query.pop("sslmode", None) != "verify-ca"
    if certificate := query.pop("sslcert", None):
        context.load_cert_chain(certificate, query.pop("sslkey", None), query.get("sslpassword"))
    return context
