"""Reading a page's socket."""

from collections.abc import Callable

from aiohttp import WSMsgType, web


class Flooding(ConnectionError):
    """It is to be dropped unread: a polite close would go on reading."""


class HungUp(ConnectionError):
    """On purpose, unlike a line that is cut."""


async def receive_text(socket: web.WebSocketResponse, admits: Callable[[], bool]) -> str:
    """The next text. Control frames count as messages, but are not returned."""
    while True:
        said = await socket.receive()
        if said.type is WSMsgType.CLOSE:
            raise HungUp
        if said.type not in (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG):
            raise ConnectionError
        if not admits():
            raise Flooding
        if said.type is WSMsgType.TEXT:
            return str(said.data)
        if said.type is WSMsgType.PING:
            await socket.pong(said.data)
