"""The table's page without a browser: its socket, opened by a button as Telegram would."""

import asyncio
import json
import secrets
import time
from contextlib import suppress
from socket import SHUT_RDWR
from typing import Any
from urllib.parse import parse_qs, urlsplit

import aiohttp

from gopnichky_bot.sandbox.chat import Member
from gopnichky_bot.sandbox.launch import launch, open_app_button
from gopnichky_bot.sandbox.scripted import live_board
from gopnichky_bot.sandbox.telegram import Telegram

Json = dict[str, Any]
HANDSHAKE = (
    b"GET /socket HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
PING = b"\x89\x80\0\0\0\0"


def table_address(telegram: Telegram, member: Member, *, dark: bool = False) -> str:
    board = live_board(member.chat)
    button = board.button("Відкрити стіл") if board else None
    address = launch(telegram, member, button or {}, dark=dark)
    assert address
    return address


def home_address(telegram: Telegram, member: Member, *, dark: bool = False) -> str:
    """As «Open App» on the bot's profile opens it."""
    address = launch(telegram, member, open_app_button(telegram), dark=dark)
    assert address
    return address


def launch_data_of(address: str) -> str:
    return parse_qs(urlsplit(address).fragment)["tgWebAppData"][0]


def hello_of(address: str) -> dict[str, str]:
    url, init_data = urlsplit(address), launch_data_of(address)
    [token] = parse_qs(url.query).get("table") or parse_qs(init_data)["start_param"]
    return {"token": token, "init_data": init_data}


async def solo_hello(http: aiohttp.ClientSession, telegram: Telegram, member: Member) -> Json:
    """After a tap on «Грати з ботом»."""
    init_data = launch_data_of(home_address(telegram, member))
    address, headers = f"{telegram.main_app}/home/play", {"X-Launch-Data": init_data}
    async with http.post(address, headers=headers) as reply:
        return {"token": (await reply.json())["token"], "init_data": init_data}


class Tab:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.frame: Json = {}
        self.frames: list[str] = []
        """As they were sent."""
        self.revealed_at: dict[int, float] = {}
        self.refused: str | None = None
        self._answers: dict[str, str] = {}
        self._pongs = 0
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, http: aiohttp.ClientSession, base: str, hello: Json) -> "Tab":
        tab = cls(await http.ws_connect(f"{base}/socket"))
        await tab.socket.send_json(hello)
        await tab.until(lambda: tab.frame or tab.closed)
        return tab

    @property
    def closed(self) -> bool:
        return self._reader.done()

    @property
    def round(self) -> int:
        return int(self.frame["felt"]["played"]) + 1

    @property
    def awaited(self) -> bool:
        return self.frame["seat"] in self.frame["waiting"]

    async def until(self, condition: Any, seconds: float = 30) -> None:
        async with asyncio.timeout(seconds):
            while not condition():
                assert not self.closed, self.refused or "the socket has closed"
                self._news.clear()
                await self._news.wait()

    async def does(self, what: str, **more: object) -> str | None:
        """Returns the answer's words, or None if the page was rejected."""
        move = {"do": what, "id": secrets.token_hex(8), "tag": self.frame.get("tag", ""), **more}
        await self.socket.send_json(move)
        await self.until(lambda: move["id"] in self._answers or self.closed)
        return self._answers.pop(move["id"], None)

    async def lays(self, card: int | None = None, **more: object) -> str | None:
        """In «Стратегія», by default the lowest card."""
        if not (card or self.frame["blind"]):
            card = self.frame["felt"]["seats"][self.frame["seat"]]["hand"][0]
        return await self.does("lay", **{"round": self.round, "card": card, **more})

    async def ping(self) -> None:
        pongs = self._pongs
        await self.socket.send_json({"do": "ping"})
        await self.until(lambda: self._pongs > pongs)

    def cut(self) -> None:
        """With no goodbye."""
        self.socket.get_extra_info("socket").shutdown(SHUT_RDWR)

    async def close(self) -> None:
        await self.socket.close()
        await self._reader

    async def _read(self) -> None:
        with suppress(aiohttp.ClientError):
            async for message in self.socket:
                said = json.loads(message.data) if message.type is aiohttp.WSMsgType.TEXT else {}
                if frame := said.get("frame"):
                    self.frame = frame
                    self.frames.append(message.data)
                    self.revealed_at.setdefault(frame["felt"]["played"], time.time())
                elif "answer" in said:
                    self._answers[said["answer"]] = said["words"]
                self._pongs += "now" in said
                self.refused = said.get("refused", self.refused)
                self._news.set()
        asyncio.get_running_loop().call_soon(self._news.set)
