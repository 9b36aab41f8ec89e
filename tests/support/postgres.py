"""A real Postgres for tests and benchmarks: TEST_DATABASE_URL's, or a throwaway cluster."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from sqlalchemy import make_url

from gopnichky_bot.store.db.database import Database

PASSWORD = "p%40ss-w0rd"  # with an @ in it, as hosts hand them out


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def binaries() -> Path | None:
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    found = shutil.which("pg_ctl") or (packaged[-1] if packaged else None)
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, folder: Path, *, durable: bool) -> None:
        self.folder = folder
        self.port = free_port()
        self.url = f"postgres://gopnichky:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        # Postgres refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        (folder / "password").write_text(PASSWORD.replace("%40", "@"))
        if self._user:
            shutil.chown(folder, self._user)
        self._run(
            "initdb", "-NU", "gopnichky", "--pwfile=password", "-Amd5", "-EUTF8", "--locale=C"
        )
        self.configure(
            f"port={self.port}",
            "listen_addresses='127.0.0.1'",
            "unix_socket_directories=''",
            f"fsync={'on' if durable else 'off'}",
        )

    def configure(self, *lines: str) -> None:
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.writelines(f"{line}\n" for line in lines)

    def secure(self) -> None:
        """Turn TLS on, with a certificate of its own."""
        request = "req -new -x509 -nodes -out server.crt -keyout server.key -subj /CN=localhost"
        request += " -addext subjectAltName=IP:127.0.0.1"
        self._spawn(["openssl", *request.split()], self.folder / "data")
        self.configure("ssl=on")
        self.stop("fast")
        self.start()

    def start(self) -> None:
        self._run("pg_ctl", "start", "-wl", "log")

    def stop(self, mode: str = "immediate") -> None:
        self._run("pg_ctl", "stop", "-wm", mode)

    def _run(self, program: str, *arguments: str) -> None:
        folder = binaries()
        assert folder, "Postgres is not installed"
        self._spawn([str(folder / program), "-D", "data", *arguments], self.folder)

    def _spawn(self, command: list[str], folder: Path) -> None:
        subprocess.run(command, cwd=folder, user=self._user, check=True, capture_output=True)


@contextmanager
def cluster(*, durable: bool = False) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="gopnichky-pg-") as folder:
        made = Cluster(Path(folder), durable=durable)
        made.start()
        try:
            yield made
        finally:
            if (made.folder / "data" / "postmaster.pid").exists():
                made.stop()


@contextmanager
def server(*, durable: bool = False) -> Iterator[str]:
    if url := os.environ.get("TEST_DATABASE_URL"):
        yield url
    else:
        with cluster(durable=durable) as made:
            yield made.url


@asynccontextmanager
async def empty_database(
    server_url: str | None, *, quick: bool = False, like: str | None = None
) -> AsyncIterator[str]:
    """On this Postgres server, or in a SQLite file if there is none: a `quick` one in memory.

    It starts as a copy of the database at `like`.
    """
    template = make_url(like).database if like else None
    if server_url is None:
        where = "/dev/shm" if quick and os.access("/dev/shm", os.W_OK) else None
        with tempfile.TemporaryDirectory(prefix="gopnichky-", dir=where) as folder:
            if template:
                shutil.copy(template, f"{folder}/test.db")
            yield f"sqlite:///{folder}/test.db"
        return
    name = f"gopnichky_{secrets.token_hex(6)}"
    await administer(server_url, f"CREATE DATABASE {name} TEMPLATE {template or 'template1'}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        await administer(server_url, f"DROP DATABASE {name} WITH (FORCE)")


async def administer(server_url: str, statement: str) -> None:
    database = Database(server_url, patient=True)
    async with database.connect() as connection:
        await connection.exec_driver_sql(statement)
    await database.close()


def pgbouncer_program() -> str | None:
    return shutil.which("pgbouncer", path=f"{os.environ.get('PATH', '')}:/usr/sbin")


@contextmanager
def pgbouncer(url: str, mode: str) -> Iterator[str]:
    """The same database's address through a PgBouncer that is otherwise on its defaults."""
    behind, port = make_url(url), free_port()
    with tempfile.TemporaryDirectory(prefix="gopnichky-pooler-") as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{behind.username}" "{behind.password or ""}"\n')
        (folder / "ini").write_text(
            f"[databases]\n* = host={behind.host} port={behind.port or 5432}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_file = users\npool_mode = {mode}\n"
        )
        folder.chmod(0o755)
        user = "nobody" if os.geteuid() == 0 else None
        command = [str(pgbouncer_program()), "-q", "ini"]
        with subprocess.Popen(command, cwd=folder, user=user) as pooler:
            try:
                while pooler.poll() is None and not listens(port):
                    time.sleep(0.02)
                yield behind.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
            finally:
                pooler.kill()


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
