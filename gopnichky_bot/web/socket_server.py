"""Accepting pages' WebSockets, up to the limits, and handling their disconnection."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socket import SO_RCVBUF, SOL_SOCKET

from aiohttp import WSCloseCode, web
from pydantic import ValidationError

from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.runtime.listener import allowed_files
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.views.page import labels
from gopnichky_bot.web.connection import Connection, Rejected, Shared
from gopnichky_bot.web.moves import Hello
from gopnichky_bot.web.receiving import Flooding, HungUp, receive_text
from gopnichky_bot.web.signin import NotSignedIn, sign_in

_MOST_PAGES = 2000
_MOST_SPECTATORS = 50
_MOST_PER_PERSON = 3
_LARGEST_MESSAGE = 8192
_HELLO_SECONDS = 5
_MOST_BEFORE_HELLO = 3  # frames
_REDIAL_SECONDS = 3  # a page that is cut off is usually back by then
_SPARE_FILES = 300  # for the webhook, the database and calls to Telegram


class SocketServer:
    def __init__(self, shared: Shared, bot_token: str) -> None:
        self._shared = shared
        self._bot_token = bot_token
        self._most_pages = min(_MOST_PAGES, allowed_files() - _SPARE_FILES)
        self._pages: set[web.WebSocketResponse] = set()
        self._unidentified: dict[asyncio.Transport, None] = {}
        """The connections that have yet to say hello, oldest first."""
        self._connections: dict[tuple[int, int | None], list[Connection]] = {}
        """The open connections, by group and person. For spectators the person is None."""
        self._closing = asyncio.Event()

    async def receive(self, request: web.Request) -> web.StreamResponse:
        transport = request.transport
        if (
            not transport
            or transport.is_closing()
            or len(self._pages) >= self._most_pages
            or self._closing.is_set()
        ):
            raise web.HTTPServiceUnavailable(headers={"Retry-After": "5"})
        # Compression would keep some 300 kB for each page.
        socket = web.WebSocketResponse(
            max_msg_size=_LARGEST_MESSAGE, compress=False, timeout=1, autoping=False
        )
        try:
            with self._while_unidentified(transport):
                hello = await _hello(socket, request, transport)
            await self._seat(socket, hello)
        except (Rejected, NotSignedIn) as why:
            with suppress(ConnectionError):
                await socket.send_json({"refused": str(why) or labels.NOT_SIGNED_IN})
        except ValidationError:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        except Flooding:
            transport.abort()
        except (ConnectionError, TimeoutError, DatabaseAway):
            pass  # the page reconnects, and sends again what was not answered
        # Given a socket whose handshake was cut short, aiohttp would log an error.
        return web.Response() if transport.is_closing() else socket

    async def close(self, _: web.Application) -> None:
        """Close every socket for a shutdown.

        People stay noted as present, since their pages will reconnect to the next process.
        """
        self._closing.set()
        for transport in self._unidentified:
            transport.abort()
        await asyncio.gather(
            *(page.close(code=WSCloseCode.SERVICE_RESTART) for page in self._pages)
        )

    @contextmanager
    def _while_unidentified(self, transport: asyncio.Transport) -> Iterator[None]:
        """Track a connection until its hello.

        At the limit the oldest such connection is dropped, so they can never keep a page out.
        """
        if self._unidentified and len(self._unidentified) + len(self._pages) >= self._most_pages:
            oldest = next(iter(self._unidentified))
            del self._unidentified[oldest]
            oldest.abort()
        self._unidentified[transport] = None
        try:
            yield
        finally:
            self._unidentified.pop(transport, None)

    async def _seat(self, socket: web.WebSocketResponse, hello: Hello) -> None:
        shared, now = self._shared, self._shared.groups.clock.now()
        if not (table_ref := shared.link_tokens.read("table", hello.token)):
            raise Rejected(labels.BAD_LINK)
        signed_in = sign_in(hello.init_data, self._bot_token, now) if hello.init_data else None
        connection = Connection(shared, socket, table_ref, signed_in)
        connection.follows = hello.follows
        who = signed_in.person.id if signed_in else 0
        if not shared.rate_limiter.admits(table_ref.group_id, who, command=False):
            return
        with shared.feeds.listening(table_ref.group_id, connection.news) as feed:
            self._pages.add(socket)
            try:
                seated = await connection.enter(feed)
                with self._counted(connection, table_ref, seated=seated):
                    await connection.run()
            except BaseException as why:
                self._pages.remove(socket)
                await self._handle_disconnect(connection, why)
                raise

    async def _handle_disconnect(self, connection: Connection, why: BaseException) -> None:
        """Note that the person has left, unless they lost the connection and are soon back."""
        cut = isinstance(why, ConnectionError) and not isinstance(why, HungUp | Flooding)
        if cut and connection.at_a_live_table:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _REDIAL_SECONDS)
        if connection.at_a_live_table and not isinstance(why, Flooding):
            async with self._shared.feeds.background_slots:
                if not (self._closing.is_set() or (cut and self._is_back(connection))):
                    await connection.leave()

    def _is_back(self, gone: Connection) -> bool:
        person_id = gone.person.id if gone.person else 0
        theirs = self._connections.get((gone.table_ref.group_id, person_id), ())
        return any(other.table_ref == gone.table_ref for other in theirs)

    @contextmanager
    def _counted(
        self, connection: Connection, table_ref: TableRef, *, seated: bool
    ) -> Iterator[None]:
        """Count the connection toward the limits. Spectators can never keep a player out."""
        player_id = connection.person.id if seated and connection.person else None
        who = table_ref.group_id, player_id
        others = self._connections.get(who, [])
        crowded = len(others) >= _MOST_SPECTATORS or len(self._pages) > self._most_pages * 0.75
        if crowded and not seated:
            raise Rejected(labels.CROWDED)
        others.append(connection)
        self._connections[who] = others
        if seated:
            for oldest in others[:-_MOST_PER_PERSON]:
                oldest.dismissed = labels.OPENED_ELSEWHERE
                oldest.news.set()
        try:
            yield
        finally:
            others.remove(connection)
            if not others:
                del self._connections[who]


async def _hello(
    socket: web.WebSocketResponse, request: web.Request, transport: asyncio.Transport
) -> Hello:
    # Keep reads small: whatever one read brings is parsed in one go, however many frames that is.
    transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, _LARGEST_MESSAGE)
    await socket.prepare(request)
    allowed = iter([True] * _MOST_BEFORE_HELLO)
    async with asyncio.timeout(_HELLO_SECONDS):
        return Hello.model_validate_json(await receive_text(socket, lambda: next(allowed, False)))
