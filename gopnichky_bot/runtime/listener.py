"""Listening on a port, where idle connections must not use up the process's open files."""

import asyncio
import os
import sys

from aiohttp import web
from aiohttp.typedefs import Handler

from gopnichky_bot.errors import CannotRun

_GRACE_SECONDS = 1.5  # aiohttp may wait twice this long for a request under way
_FIRST_REQUEST_SECONDS = 10
_NEXT_REQUEST_SECONDS = 120  # longer than a host's router keeps a connection for reuse
_WANTED_FILES = 10_000


class Listener:
    """A server that closes idle connections: after a timeout, or oldest first if too many."""

    def __init__(self, application: web.Application) -> None:
        application.middlewares.append(self._during_request)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=_GRACE_SECONDS)
        self._idle: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        """The idle connections, oldest first, each with the timer that will close it."""
        self._most_idle = allowed_files() // 4

    async def start(self, host: str | None, port: int) -> None:
        await self._runner.setup()
        try:
            self._server = await asyncio.get_running_loop().create_server(self._accept, host, port)
        except OSError:
            await self._runner.cleanup()
            raise

    @property
    def port(self) -> int:
        return int(self._server.sockets[0].getsockname()[1])

    async def cleanup(self) -> None:
        self._server.close()
        await self._runner.cleanup()
        for connection in list(self._idle):
            self._close(connection)

    def _accept(self) -> web.RequestHandler:
        assert self._runner.server
        connection = self._runner.server()
        # Deferred, since a connection that is not yet made cannot be closed to make room.
        loop = asyncio.get_running_loop()
        loop.call_soon(self._note_idle, connection, _FIRST_REQUEST_SECONDS)
        return connection

    @web.middleware
    async def _during_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if timer := self._idle.pop(request.protocol, None):
            timer.cancel()
        try:
            return await handler(request)
        finally:
            if request.transport:
                self._note_idle(request.protocol, _NEXT_REQUEST_SECONDS)

    def _note_idle(self, connection: web.RequestHandler, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        self._idle[connection] = loop.call_later(seconds, self._close, connection)
        if len(self._idle) > self._most_idle:
            self._close(next(iter(self._idle)))

    def _close(self, connection: web.RequestHandler) -> None:
        self._idle.pop(connection).cancel()
        connection.force_close()


async def listen(
    application: web.Application, host: str | None, port: int, setting: str = "PORT or HOST"
) -> Listener:
    """With no host, listens on every interface, IPv4 and IPv6."""
    listener = Listener(application)
    try:
        await listener.start(host, port)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CannotRun(f"Cannot listen on port {port} ({why}): change {setting}.") from None
    return listener


def allowed_files() -> int:
    """The limit on open files, raised as far as we need and may. Many hosts start at 1 024."""
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED_FILES if ceiling == resource.RLIM_INFINITY else min(_WANTED_FILES, ceiling)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return wanted
