"""Letting pages in, up to the limits, and seeing them out."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from gopnichky_bot.store.outages import DatabaseAway
from gopnichky_bot.tickets import Ticket
from gopnichky_bot.views.page import labels
from gopnichky_bot.web.moves import Hello
from gopnichky_bot.web.signin import NotSignedIn, sign_in
from gopnichky_bot.web.sitting import House, Sitting, TurnedAway

_MOST_PAGES = 2000
_MOST_STRANGERS = 200  # connected, but yet to show a token
_MOST_SPECTATORS = 50
_MOST_PER_PERSON = 3
_LARGEST_MESSAGE = 8192
_HELLO_SECONDS = 5
_SPARE_FILES = 300  # for the webhook, the database and calls to Telegram


class Door:
    def __init__(self, house: House, bot_token: str) -> None:
        self._house = house
        self._bot_token = bot_token
        self._most_pages = _room_for_pages()
        self._sockets: set[web.WebSocketResponse] = set()
        self._strangers = 0
        self._present: dict[tuple[int, int | None], list[Sitting]] = {}
        """By group and person. Spectators are all None."""
        self._closing = False

    async def receive(self, request: web.Request) -> web.StreamResponse:
        full = len(self._sockets) >= self._most_pages or self._strangers >= _MOST_STRANGERS
        if full or self._closing:
            raise web.HTTPServiceUnavailable(headers={"Retry-After": "5"})
        # Compression would keep some 300 kB for each page.
        socket = web.WebSocketResponse(max_msg_size=_LARGEST_MESSAGE, compress=False, timeout=1)
        self._sockets.add(socket)
        try:
            await self._seat(socket, await self._hello(socket, request))
        except (TurnedAway, NotSignedIn) as why:
            with suppress(ConnectionError):
                await socket.send_json({"refused": str(why) or labels.NOT_SIGNED_IN})
        except ValidationError:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        except (ConnectionError, TimeoutError, DatabaseAway):
            pass  # it comes back by itself, and sends again what was not answered
        finally:
            self._sockets.remove(socket)
        return socket

    async def close(self, _: web.Application) -> None:
        """Their people stay noted as present: they will be back at the next process."""
        self._closing = True
        closings = (x.close(code=WSCloseCode.SERVICE_RESTART) for x in self._sockets if x.prepared)
        await asyncio.gather(*closings)

    async def _hello(self, socket: web.WebSocketResponse, request: web.Request) -> Hello:
        self._strangers += 1
        try:
            await socket.prepare(request)
            async with asyncio.timeout(_HELLO_SECONDS):
                said = await socket.receive()
        finally:
            self._strangers -= 1
        if said.type is not WSMsgType.TEXT:
            raise ConnectionError
        return Hello.model_validate_json(said.data)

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
            seated = await sitting.enter(room)
            with self._counted(sitting, ticket, seated=seated):
                try:
                    await sitting.run()
                finally:
                    if not self._closing:
                        await sitting.leave()

    @contextmanager
    def _counted(self, sitting: Sitting, ticket: Ticket, *, seated: bool) -> Iterator[None]:
        """Spectators can never keep a player out."""
        who = ticket.group_id, sitting.person.id if seated and sitting.person else None
        others = self._present.get(who, [])
        crowded = len(others) >= _MOST_SPECTATORS or len(self._sockets) > self._most_pages * 0.75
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


def _room_for_pages() -> int:
    """Each is an open file, and many hosts start a process with leave for only 1 024."""
    if sys.platform == "win32":
        return _MOST_PAGES
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 5 * _MOST_PAGES if ceiling == resource.RLIM_INFINITY else min(5 * _MOST_PAGES, ceiling)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed := wanted, ceiling))
    return min(_MOST_PAGES, allowed - _SPARE_FILES) if allowed >= 0 else _MOST_PAGES
