"""python-telegram-bot's HTTP over aiohttp, which takes a fraction of httpx's CPU."""

import warnings
from collections.abc import Callable
from functools import cached_property
from ssl import SSLContext
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.tls import trusting_context

TIMEOUT = 8
WRITE_TIMEOUT = 30  # Telegram itself may hold a write for 8 s, and then be slow
_CONNECT_TIMEOUT = 5
_WRITES = ("send", "edit", "delete")
_GAVE_UP_WAITING = (500, 504, 524)
FORM = {"Content-Type": "application/x-www-form-urlencoded"}

# Its advice to use a typed method instead of `call_raw`.
warnings.filterwarnings("ignore", "Please use 'Bot")


class ErrorPage(NetworkError):
    """A reply that is not Telegram's JSON, such as a proxy's error page."""


class AiohttpRequest(BaseRequest):
    """After `TimedOut` a call may have been carried out. After any other error, it was not."""

    def __init__(
        self, *, proxy: str | None = None, on_reply: Callable[[int | None], None] = lambda _: None
    ) -> None:
        """`on_reply` gets each call's HTTP status, or None if there was no reply."""
        self._on_reply = on_reply
        self._proxy = proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    @cached_property
    def _ssl_context(self) -> SSLContext:
        return trusting_context()

    async def initialize(self) -> None:
        self._session = self._session or aiohttp.ClientSession(
            # With no limit, so that slow writes keep no tap's answer waiting for a connection.
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=self._proxy,
        )

    async def shutdown(self) -> None:
        if session := self._session:
            self._session = None
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session, "not initialized"
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT
        if url.rpartition("/")[2].startswith(_WRITES):
            seconds = WRITE_TIMEOUT
        body = _body(request_data or RequestData())
        # The errors' own messages can quote the URL, and the token is in it.
        try:
            async with self._session.request(
                method,
                url,
                data=body,
                ssl=self._ssl_context if self._proxy or url.startswith("https") else True,
                headers=FORM if isinstance(body, bytes) else None,
                timeout=aiohttp.ClientTimeout(total=seconds, connect=_CONNECT_TIMEOUT),
            ) as response:
                status, reply = response.status, await response.read()
        except (
            aiohttp.ClientConnectorError,
            aiohttp.ConnectionTimeoutError,
            aiohttp.ClientHttpProxyError,
        ) as error:
            self._on_reply(None)
            raise NetworkError(type(error).__name__) from None
        except (TimeoutError, aiohttp.ClientError) as error:
            self._on_reply(None)
            raise TimedOut(type(error).__name__) from None
        self._on_reply(status)
        return from_telegram(status, reply)


def from_telegram(status: int, body: bytes) -> tuple[int, bytes]:
    """Return the reply if it is Telegram's own JSON, and raise otherwise.

    A proxy's 404, for example, says nothing about the token.
    """
    if status in _GAVE_UP_WAITING:  # from Telegram or a proxy alike
        raise TimedOut(f"error {status}")
    if body.lstrip().startswith(b"{") and b'"ok"' in body:
        return status, body
    raise ErrorPage(f"an error page, {status}")


def proxy_for(url: str) -> str | None:
    """The proxy that HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY choose for `url`."""
    address, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(address.netloc):
        return None
    if proxy.startswith("socks"):
        raise CannotRun("A SOCKS proxy is not supported: set HTTPS_PROXY to an http:// one.")
    return proxy if "://" in proxy else f"http://{proxy}"


async def call_raw(
    bot: Bot, method: str, parameters: dict[str, Any], seconds: float = TIMEOUT
) -> Any:
    """A Bot API call whose result stays plain JSON."""
    try:
        return await bot.do_api_request(method, parameters, read_timeout=seconds)
    except EndPointNotFound:  # how this kind of call reports a revoked token
        raise InvalidToken from None


def _body(data: RequestData) -> bytes | aiohttp.FormData:
    if not data.contains_files:
        url = URL.build(query=data.json_parameters)  # in C, unlike urllib
        return url.raw_query_string.encode()
    form = aiohttp.FormData(data.json_parameters)
    for name, (filename, content, content_type) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form
