"""A bot's real process behind a sandbox."""

import asyncio
import sys
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import psutil

from gopnichky_bot.sandbox.chat import Chat, Member
from gopnichky_bot.sandbox.limits import LIFTED, Limits
from gopnichky_bot.sandbox.messages import Tap
from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram
from tests.support.process import PROGRAM, Process, launched, settings_for, until

IN_FLIGHT = 16
_WEBHOOK_CONNECTIONS = 40  # Telegram's default
NAMES = ("Оля", "Іван", "Тарас", "Соломія")
OURS = (*PROGRAM, "run")
STOCK = (sys.executable, "-m", "benchmarks.stock_bot")


class Rig:
    def __init__(self, telegram: Telegram, bot: Process) -> None:
        self.telegram = telegram
        self.address = str(telegram.main_app)
        self.noisy, self.measured = asyncio.Event(), asyncio.Event()
        """Lets a disturbance say when it is set up, and learn when the measuring has ended."""
        self._bot = bot
        self.writes: Counter[int] = Counter()
        self.writes_at_deal: dict[int, int] = {}
        self._process = psutil.Process(bot.child.pid)
        self._news: dict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self.written_at: dict[int, float] = {}
        telegram.on_write = lambda chat, _: self._written(chat)
        telegram.on_answer = lambda tap: self._news[_chat_of(tap)].set()

    @property
    def cpu_seconds(self) -> float:
        """The CPU time of all of the process's threads, in user and system mode."""
        times = self._process.cpu_times()
        return times.user + times.system

    @property
    def megabytes(self) -> float:
        return self._process.memory_info().rss / 1e6

    def group(self, chat_id: int | None = None) -> Chat:
        chat = self.telegram.group("Двір", chat_id)
        chat.bot_status = "member"
        for user_id, name in enumerate(NAMES, 1):
            chat.member(name, user_id if chat_id else None)
        return chat

    def stranger(self, *, private: bool = False) -> Member:
        """A new user. With `private`, they also have a private chat with the bot."""
        member = self.telegram.group("Деінде").member("Гість")
        return self.telegram.private(member.user).members[member.id] if private else member

    async def restart(self) -> None:
        await self._bot.end()
        await self._bot.launch()

    async def wait(self, chat_id: int, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(120):
            while not condition():
                self._news[chat_id].clear()
                await self._news[chat_id].wait()

    async def answered(self, taps: list[Tap]) -> None:
        await self.wait(_chat_of(taps[0]), lambda: all(tap.answered_at for tap in taps))

    def _written(self, chat: Chat) -> None:
        self.written_at[chat.id] = time.time()
        self.writes[chat.id] += 1
        self._news[chat.id].set()


@asynccontextmanager
async def rig(
    url: str,
    command: tuple[str, ...] = OURS,
    *,
    webhook: bool = True,
    real: bool = False,
    pages: bool = False,
    **more: object,
) -> AsyncIterator[Rig]:
    """Start a bot. With `real`, Telegram's limits apply and each call takes 80 to 300 ms."""
    telegram = Telegram(time.time, Limits() if real else LIFTED)
    async with Server(telegram, connections=_WEBHOOK_CONNECTIONS if real else IN_FLIGHT) as api:
        api.latency = (0.08, 0.3) if real else (0, 0)
        settings = settings_for(api, url, webhook=webhook, TURN_SECONDS=3600, LOBBY_SECONDS=3600)
        if webhook or pages:
            telegram.main_app = settings["PUBLIC_URL"] = f"http://127.0.0.1:{settings['PORT']}"
        async with launched(settings | more, command) as process:
            await until(lambda: telegram.webhook or telegram.allowed_updates)
            await asyncio.sleep(0.5)
            yield Rig(telegram, process)


def _chat_of(tap: Tap) -> int:
    return int(tap.update["callback_query"]["message"]["chat"]["id"])
