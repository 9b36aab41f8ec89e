"""Letting pages in, up to the limits, and seeing them out."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from socket import SO_RCVBUF, SOL_SOCKET

from aiohttp import WSCloseCode, web
from pydantic import ValidationError

from gopnichky_bot.runtime.listener import allowed_files
from gopnichky_bot.store.outages import DatabaseAway
from gopnichky_bot.tickets import Ticket
from gopnichky_bot.views.page import labels
from gopnichky_bot.web.hearing import Flooding, HungUp, hear
from gopnichky_bot.web.moves import Hello
from gopnichky_bot.web.signin import NotSignedIn, sign_in
from gopnichky_bot.web.sitting import House, Sitting, TurnedAway

_MOST_PAGES = 2000
_MOST_SPECTATORS = 50
_MOST_PER_PERSON = 3
_LARGEST_MESSAGE = 8192
_HELLO_SECONDS = 5
_MOST_BEFORE_HELLO = 3  # frames
_REDIAL_SECONDS = 3  # a page that is cut off is usually back by then
_SPARE_FILES = 300  # for the webhook, the database and calls to Telegram


class Door:
    def __init__(self, house: House, bot_token: str) -> None:
        self._house = house
        self._bot_token = bot_token
        self._most_pages = min(_MOST_PAGES, allowed_files() - _SPARE_FILES)
        self._pages: set[web.WebSocketResponse] = set()
        self._strangers: dict[asyncio.Transport, None] = {}
        """Connected, but yet to say hello. Oldest first."""
        self._present: dict[tuple[int, int | None], list[Sitting]] = {}
        """By group and person. Spectators are all None."""
        self._closing = asyncio.Event()

    async def receive(self, request: web.Request) -> web.StreamResponse:
        line = request.transport
        if (
            not line
            or line.is_closing()
            or len(self._pages) >= self._most_pages
            or self._closing.is_set()
        ):
            raise web.HTTPServiceUnavailable(headers={"Retry-After": "5"})
        # Compression would keep some 300 kB for each page.
        socket = web.WebSocketResponse(
            max_msg_size=_LARGEST_MESSAGE, compress=False, timeout=1, autoping=False
        )
        try:
            with self._as_a_stranger(line):
                hello = await _hello(socket, request, line)
            await self._seat(socket, hello)
        except (TurnedAway, NotSignedIn) as why:
            with suppress(ConnectionError):
                await socket.send_json({"refused": str(why) or labels.NOT_SIGNED_IN})
        except ValidationError:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        except Flooding:
            line.abort()
        except (ConnectionError, TimeoutError, DatabaseAway):
            pass  # it comes back by itself, and sends again what was not answered
        # Given a socket whose handshake was cut short, aiohttp would log an error.
        return web.Response() if line.is_closing() else socket

    async def close(self, _: web.Application) -> None:
        """Their people stay noted as present: they will be back at the next process."""
        self._closing.set()
        for stranger in self._strangers:
            stranger.abort()
        await asyncio.gather(*(x.close(code=WSCloseCode.SERVICE_RESTART) for x in self._pages))

    @contextmanager
    def _as_a_stranger(self, line: asyncio.Transport) -> Iterator[None]:
        """Strangers can never keep a page out: the one that has been silent longest makes way."""
        if self._strangers and len(self._strangers) + len(self._pages) >= self._most_pages:
            del self._strangers[oldest := next(iter(self._strangers))]
            oldest.abort()
        self._strangers[line] = None
        try:
            yield
        finally:
            self._strangers.pop(line, None)

    async def _seat(self, socket: web.WebSocketResponse, hello: Hello) -> None:
        house, now = self._house, self._house.groups.clock.now()
        if not (ticket := house.tickets.read("table", hello.token)):
            raise TurnedAway(labels.BAD_LINK)
        visitor = sign_in(hello.init_data, self._bot_token, now) if hello.init_data else None
        sitting = Sitting(house, socket, ticket, visitor)
        sitting.follows = hello.follows
        who = visitor.person.id if visitor else 0
        if not house.doorman.admits(ticket.group_id, who, command=False):
            return
        with house.rooms.listening(ticket.group_id, sitting.news) as room:
            self._pages.add(socket)
            try:
                with self._counted(sitting, ticket, seated=await sitting.enter(room)):
                    await sitting.run()
            except BaseException as why:
                self._pages.remove(socket)
                await self._see_out(sitting, why)
                raise

    async def _see_out(self, sitting: Sitting, why: BaseException) -> None:
        """Someone whose line is cut, and who is soon back, has not left."""
        cut = isinstance(why, ConnectionError) and not isinstance(why, HungUp | Flooding)
        if cut and sitting.at_a_live_table:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _REDIAL_SECONDS)
        if sitting.at_a_live_table and not isinstance(why, Flooding):
            async with self._house.rooms.errands:
                if not (self._closing.is_set() or (cut and self._is_back(sitting))):
                    await sitting.leave()

    def _is_back(self, gone: Sitting) -> bool:
        theirs = self._present.get((gone.ticket.group_id, gone.person.id if gone.person else 0), ())
        return any(other.ticket == gone.ticket for other in theirs)

    @contextmanager
    def _counted(self, sitting: Sitting, ticket: Ticket, *, seated: bool) -> Iterator[None]:
        """Spectators can never keep a player out."""
        who = ticket.group_id, sitting.person.id if seated and sitting.person else None
        others = self._present.get(who, [])
        crowded = len(others) >= _MOST_SPECTATORS or len(self._pages) > self._most_pages * 0.75
        if crowded and not seated:
            raise TurnedAway(labels.CROWDED)
        others.append(sitting)
        self._present[who] = others
        for oldest in others[:-_MOST_PER_PERSON] if seated else ():
            oldest.dismissed = labels.OPENED_ELSEWHERE
            oldest.news.set()
        try:
            yield
        finally:
            others.remove(sitting)
            if not others:
                del self._present[who]


async def _hello(
    socket: web.WebSocketResponse, request: web.Request, line: asyncio.Transport
) -> Hello:
    # Whatever one read brings is parsed in one go, however many frames that is.
    line.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, _LARGEST_MESSAGE)
    await socket.prepare(request)
    allowed = iter([True] * _MOST_BEFORE_HELLO)
    async with asyncio.timeout(_HELLO_SECONDS):
        return Hello.model_validate_json(await hear(socket, lambda: next(allowed, False)))
