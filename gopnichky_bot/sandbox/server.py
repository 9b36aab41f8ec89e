"""The sandbox over HTTP, on loopback: Bot API calls, long polls and webhook deliveries."""

import asyncio
import random
from collections import deque
from contextlib import suppress
from typing import Self

import aiohttp
from aiohttp import web

from gopnichky_bot.sandbox.errors import ApiError, Json
from gopnichky_bot.sandbox.methods import call
from gopnichky_bot.sandbox.telegram import Telegram
from gopnichky_bot.sandbox.updates import Pending

TWO_POLLERS = "Conflict: terminated by other getUpdates request; make sure that only one bot runs"


class Server:
    def __init__(self, telegram: Telegram, *, connections: int = 40, backoff: float = 2) -> None:
        """A failed delivery is retried at once, then after `backoff` seconds, doubling."""
        self.telegram = telegram
        self.away = False
        """Answer everything with 502, and deliver nothing."""
        self.error_page: int | None = None
        """Answer everything with this status and some HTML, as a proxy does."""
        self.test_environment = False
        self.latency = 0.0, 0.0
        """The least and the most that a call takes. Half of the least is spent on the way in."""
        self.held_sends = self.slow_sends = 0.0
        """Delays of a send, in seconds: before the message is posted, and after.

        A held message is posted even if its caller has left.
        """
        self._connections = asyncio.Semaphore(connections)
        self._backoff = backoff
        self._news = asyncio.Event()
        self._hurried = asyncio.Event()
        self._polls = 0
        self._retry_after: dict[int, float] = {}
        self._queues: dict[object, tuple[deque[Json], asyncio.Task[None]]] = {}
        telegram.on_update = self._arrived

    async def __aenter__(self) -> Self:
        application = web.Application(client_max_size=64 * 2**20)
        application.router.add_route("*", "/bot{token}/{method}", self._serve)
        application.router.add_route("*", "/bot{token}/{environment:test}/{method}", self._serve)
        self._runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=0.1, handler_cancellation=True
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self._session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=60))
        return self

    async def __aexit__(self, *_: object) -> None:
        self.telegram.on_update = lambda _: None
        for _queue, worker in list(self._queues.values()):
            worker.cancel()
        await self._session.close()
        await self._runner.cleanup()

    def hurry(self) -> None:
        """Let every held or slow send finish now, and delay no more of them."""
        self.held_sends = self.slow_sends = 0
        self._hurried.set()
        self._hurried = asyncio.Event()

    async def _serve(self, request: web.Request) -> web.Response:
        method, params = request.match_info["method"], dict[str, object](request.query)
        for name, value in (await request.post()).items():
            params[name] = value.file.read() if isinstance(value, web.FileField) else value
        if self.error_page:
            page = f"<html><body><h1>{self.error_page}</h1></body></html>"
            return web.Response(status=self.error_page, text=page, content_type="text/html")
        way_in = self.latency[0] / 2
        way_out = random.uniform(*self.latency) - way_in
        if method.startswith("send"):
            way_in += self.held_sends
            way_out += self.slow_sends
        try:
            self._admit(request)
            if way_in:
                result = await asyncio.shield(self._call_after(way_in, method, params))
            else:
                result = call(self.telegram, method, params)
            if method.lower() == "getupdates":
                result = await self._long_poll(request, params, result)
            response = web.json_response({"ok": True, "result": result})
        except ApiError as error:
            response = web.json_response(error.reply, status=error.code)
        if way_out:
            await self._delay(way_out)
        return response

    async def _call_after(self, seconds: float, method: str, params: Json) -> object:
        await self._delay(seconds)
        return call(self.telegram, method, params)

    async def _delay(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurried.wait(), seconds)

    def _admit(self, request: web.Request) -> None:
        if self.away:
            raise ApiError(502, "Bad Gateway")
        elsewhere = ("environment" in request.match_info) != self.test_environment
        if elsewhere or request.match_info["token"] != self.telegram.token:
            raise ApiError(401, "Unauthorized")

    async def _long_poll(self, request: web.Request, params: Json, ready: object) -> object:
        self._polls += 1
        this_poll = self._polls
        self._wake_poll()
        if ready or not (seconds := int(params.get("timeout", 0))):
            return ready
        if not self.telegram.pending:  # one may have come since `ready` was read
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), seconds)
        self._admit(request)
        if self._polls != this_poll:
            self.telegram.faults.append(("getUpdates", ApiError(409, TWO_POLLERS)))
        return call(self.telegram, "getUpdates", {"limit": params.get("limit", 100)})

    def _wake_poll(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _arrived(self, pending: Pending) -> None:
        self._wake_poll()
        if not self.telegram.webhook:
            return
        if pending.queue not in self._queues:
            self._queues[pending.queue] = deque(), asyncio.create_task(self._work(pending.queue))
        self._queues[pending.queue][0].append(pending.update)

    async def _work(self, key: object) -> None:
        queue, failures = self._queues[key][0], 0
        while queue and self.telegram.webhook:
            if queue[0]["update_id"] not in self.telegram.pending or await self._post(queue[0]):
                self.telegram.pending.pop(queue.popleft()["update_id"], None)
                failures = 0
            else:
                backoff = self._backoff * 2 ** min(failures - 1, 4)
                wait = self._retry_after.pop(queue[0]["update_id"], backoff)
                await asyncio.sleep(wait if failures else 0)
                failures += 1
        del self._queues[key]

    async def _post(self, update: Json) -> bool:
        if self.away:
            return False
        webhook = self.telegram.webhook
        headers = {"X-Telegram-Bot-Api-Secret-Token": webhook.get("secret_token", "")}
        try:
            async with (
                self._connections,
                self._session.post(
                    webhook["url"], json=update, headers=headers, allow_redirects=False
                ) as response,
            ):
                if 200 <= response.status < 300:
                    is_json = response.content_type == "application/json"
                    if is_json and (reply := await response.json()):
                        with suppress(ApiError):  # its result is discarded
                            call(self.telegram, reply.pop("method", ""), reply)
                    return True
                if asked := response.headers.get("Retry-After"):
                    self._retry_after[update["update_id"]] = float(asked)
                why = f"Wrong response from the webhook: {response.status} {response.reason}"
        except (aiohttp.ClientError, TimeoutError):
            why = "Connection refused"
        webhook.update(last_error_date=int(self.telegram.now()), last_error_message=why)
        return False
