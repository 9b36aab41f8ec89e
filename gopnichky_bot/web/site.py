"""The pages' routes, and the links to them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cached_property, lru_cache
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic_core import to_json
from telegram import Bot

from core.table import Table
from gopnichky_bot.link_tokens import LinkTokens
from gopnichky_bot.runtime.inbound.rate_limiter import RateLimiter
from gopnichky_bot.runtime.server import bases_of
from gopnichky_bot.services.unit_of_work import UnitOfWork
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import GroupState
from gopnichky_bot.views.links import Links
from gopnichky_bot.views.page.replay import record
from gopnichky_bot.web import files
from gopnichky_bot.web.connection import Shared
from gopnichky_bot.web.feeds import GroupFeeds
from gopnichky_bot.web.home import HomeRoutes
from gopnichky_bot.web.socket_server import SocketServer

_MOST_REPLAYS = 4  # at once: each takes the thread that also draws the chat's pictures
_TELEGRAM = "https://telegram.org https://*.telegram.org"
_LOOPBACK = ("127.0.0.1", "localhost")


class Site:
    def __init__(
        self,
        address: str | None,
        bot: Bot,
        groups: Groups,
        workers: Executor,
        new_key: Callable[[], str],
    ) -> None:
        """With no `address` there are no routes and no links, only the checker's file."""
        self._address = address
        self._bot = bot
        self._groups = groups
        self._workers = workers
        self._link_tokens = LinkTokens(bot.token)
        self.feeds = GroupFeeds(groups)
        rate_limiter = RateLimiter(groups.timing.pace.per_minute, groups.clock)
        unit_of_work = UnitOfWork(groups, by_id=True)
        self._shared = Shared(
            groups, self.feeds, unit_of_work, rate_limiter, self._link_tokens, new_key
        )
        self._replays = 0

    def links(self, group: GroupState) -> Links | None:
        if self._address is None:
            return None
        main_app = self._bot.username if self._bot.bot.has_main_web_app else None
        return Links(self._address, self._link_tokens, group.group_id, group.private, main_app)

    def checker(self, table: Table) -> bytes:
        return files.stand_alone(record(table))

    def add_routes(self, application: web.Application) -> None:
        if self._address is None:
            return
        sockets = SocketServer(self._shared, self._bot.token)
        home = HomeRoutes(self._shared, self._bot)
        application.on_shutdown.append(sockets.close)
        pages = {
            "/": self._table,
            "/home": home.overview,
            "/home/tables": home.tables,
            "/static/{name}": self._static,
            "/replay/{token}": self._replay,
            "/replay/{token}/record": self._record,
        }
        actions = {
            "/home/play": home.play,
            "/home/puzzle": home.puzzle,
            "/home/progress": home.count_progress,
            "/home/link": home.make_link,
            "/home/link/withdraw": home.withdraw_link,
        }
        for base in bases_of(self._address):
            application.router.add_get(f"{base}/socket", sockets.receive)
            for path, action in actions.items():
                application.router.add_post(base + path, _guarded(action, self._address))
            for path, page in pages.items():
                application.router.add_get(base + path, _guarded(page, self._address))
            if base.strip("/"):
                application.router.add_get(base, _add_final_slash)

    @cached_property
    def _files(self) -> dict[str, files.File]:
        return files.load(urlsplit(self._address or "").path)

    async def _table(self, request: web.Request) -> web.Response:
        return self._files["table.html"].response(request)

    async def _static(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files or name.endswith(".html"):
            raise web.HTTPNotFound
        return self._files[name].response(request)

    async def _replay(self, request: web.Request) -> web.Response:
        response = self._files["replay.html"].response(request)
        if response.body and not self._link_tokens.read("replay", request.match_info["token"]):
            response.set_status(404)  # and the page says so in words
        return response

    async def _record(self, request: web.Request) -> web.Response:
        if not (table_ref := self._link_tokens.read("replay", request.match_info["token"])):
            raise web.HTTPNotFound
        if self._replays >= _MOST_REPLAYS:
            raise DatabaseAway("too many replays at once")
        self._replays += 1
        try:
            async with self.feeds.permit():
                table = await self._groups.past_table(table_ref.group_id, table_ref.number)
            if not (table and table.tag == table_ref.tag and table.begun):
                raise web.HTTPNotFound
            body = await asyncio.get_running_loop().run_in_executor(
                self._workers, _record_json, table
            )
        finally:
            self._replays -= 1
        headers = {"Cache-Control": "no-store"}
        return web.Response(body=body, content_type="application/json", headers=headers)


@lru_cache(maxsize=64)  # everyone at a table asks for the same record
def _record_json(table: Table) -> bytes:
    return to_json(record(table))


async def _add_final_slash(request: web.Request) -> web.Response:
    raise web.HTTPFound(request.rel_url.with_path(f"{request.path}/", keep_query=True))


def _guarded(page: Handler, address: str) -> Handler:
    url = urlsplit(address)
    # Telegram's web clients show a Mini App in a frame, and so does the demo.
    frames = _TELEGRAM
    if url.hostname in _LOOPBACK:
        frames += "".join(f" http://{host}:*" for host in _LOOPBACK)
    # Older Safari does not count a WebSocket as 'self'.
    socket = f"{url.scheme.replace('http', 'ws')}://{url.netloc}"
    own = f"script-src 'self'; style-src 'self'; connect-src 'self' {socket}"
    headers = {
        "Content-Security-Policy": f"{files.POLICY}; {own}; frame-ancestors {frames}",
        "X-Content-Type-Options": "nosniff",
        "X-Robots-Tag": "noindex, nofollow",
        "Referrer-Policy": "no-referrer",
    }

    async def guarded(request: web.Request) -> web.StreamResponse:
        try:
            if request.body_exists:
                raise web.HTTPRequestEntityTooLarge(0, request.content_length or 1)
            response = await page(request)
        except DatabaseAway:
            response = web.Response(status=503, headers={"Retry-After": "1"})
        except web.HTTPClientError as refusal:
            response = web.Response(status=refusal.status, text=refusal.reason)
        response.headers.update(headers)
        response.force_close()  # or a browser would keep six idle connections beside its one socket
        return response

    return guarded
