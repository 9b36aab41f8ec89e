"""Neon's proxy and Supabase's pooler, as a stand-in on loopback that answers as they do."""

import asyncio
import struct
from contextlib import asynccontextmanager, suppress

import pytest
from sqlalchemy import make_url

from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.outages import DatabaseAway
from tests.support.marks import on_postgres

pytestmark = on_postgres


@asynccontextmanager
async def proxy(url, refusal, places):
    """Passes so many connections on at once, and refuses the rest with SQLSTATE XX000."""
    behind, passed = make_url(url), set()

    async def pipe(reader, writer):
        with suppress(ConnectionError):
            while chunk := await reader.read(65536):
                writer.write(chunk)
        writer.close()

    async def serve(reader, writer):
        if len(passed) < places:
            passed.add(writer)
            from_server, to_server = await asyncio.open_connection(behind.host, behind.port)
            await asyncio.gather(pipe(reader, to_server), pipe(from_server, writer))
            passed.remove(writer)
        else:
            await reader.read(1024)
            fields = f"SFATAL\0CXX000\0M{refusal}\0\0".encode()
            writer.write(b"E" + struct.pack("!I", 4 + len(fields)) + fields)
            writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    front = behind.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
    yield f"{front.render_as_string(hide_password=False)}?sslmode=disable"
    server.close()


@pytest.mark.parametrize("hint", ["", "&pgbouncer=true"])
async def test_a_server_that_the_proxy_cannot_reach_is_an_outage(empty_url, hint):
    async with proxy(empty_url, "Couldn't connect to compute node", 0) as url:
        database, outages = Database(url + hint), []
        database.on_outage = lambda: outages.append(1)
        with pytest.raises(DatabaseAway, match="compute node"):
            await database.ping()
        assert outages


async def test_a_full_pooler_is_asked_for_fewer_connections(empty_url):
    async def backend():
        async with database.connect() as connection:
            return (await connection.exec_driver_sql("SELECT pg_backend_pid()")).scalar()

    async with proxy(empty_url, "Max client connections reached", 3) as url:
        database = Database(f"{url}&pgbouncer=true")
        assert len(set(await asyncio.gather(*(backend() for _ in range(30))))) == 3
        await database.close()


async def test_an_address_can_say_that_a_made_up_process_id_is_no_pooler(empty_url, pgbouncer):
    with pgbouncer(empty_url, "session") as url:
        for hint, pooled in (("", True), ("?pgbouncer=false", False)):
            database = Database(url + hint)
            await database.ping()
            assert database.pooled is pooled
            await database.close()
