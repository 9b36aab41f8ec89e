"""Reading a page's socket."""

from collections.abc import Callable

from aiohttp import WSMsgType, web


class Flooding(ConnectionError):
    """The page sends too much. Abort its socket, since a polite close would go on reading."""


class HungUp(ConnectionError):
    """The page closed its socket on purpose, as opposed to losing the connection."""


async def receive_text(socket: web.WebSocketResponse, admits: Callable[[], bool]) -> str:
    """Return the next text message. Pings and pongs count toward `admits`, but are not returned."""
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
