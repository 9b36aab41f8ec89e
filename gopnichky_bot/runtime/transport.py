"""python-telegram-bot's HTTP over aiohttp, which takes a fraction of httpx's CPU."""

import warnings
from typing import Any

import aiohttp
from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

TIMEOUT = 8
FORM = {"Content-Type": "application/x-www-form-urlencoded"}

warnings.filterwarnings("ignore", "Please use 'Bot")  # that is, not `call_raw`


class AiohttpRequest(BaseRequest):
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        self._session = self._session or aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())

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
        body = _body(request_data or RequestData())
        # The errors' own messages can quote the URL, and the token is in it.
        try:
            async with self._session.request(
                method,
                url,
                data=body,
                headers=FORM if isinstance(body, bytes) else None,
                timeout=aiohttp.ClientTimeout(total=seconds),
            ) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None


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
        return data.url_encoded_parameters().encode()
    form = aiohttp.FormData(data.json_parameters)
    for name, (filename, content, content_type) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form
