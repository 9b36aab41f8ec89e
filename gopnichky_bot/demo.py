"""The real bot on a throwaway database, behind the sandbox and its chat page."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

from gopnichky_bot.app import App
from gopnichky_bot.clock import Clock
from gopnichky_bot.config.settings import Settings
from gopnichky_bot.runtime.listener import listen
from gopnichky_bot.runtime.outbound.transport import AiohttpRequest
from gopnichky_bot.sandbox.limits import Limits
from gopnichky_bot.sandbox.page import Page
from gopnichky_bot.sandbox.server import Server
from gopnichky_bot.sandbox.telegram import Telegram

LOOPBACK = "127.0.0.1"


async def run_demo(port: int, writes_per_minute: int = 20) -> None:
    """Serve the demo until cancelled."""
    logging.getLogger("gopnichky_bot").setLevel(logging.WARNING)
    clock = Clock()
    telegram = Telegram(clock.now, Limits(per_minute=writes_per_minute))
    page = Page(telegram, pace=20 / writes_per_minute)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="gopnichky-"))
        api = await stack.enter_async_context(Server(telegram))
        listener = await listen(page.routes(), LOOPBACK, port, "--port")
        stack.push_async_callback(listener.cleanup)
        stack.callback(asyncio.create_task(page.keep_playing()).cancel)
        table_port = _free_port()
        telegram.main_app = f"http://{LOOPBACK}:{table_port}"
        settings = Settings(
            bot_token=telegram.token,
            telegram_api_url=api.url,
            database_url=f"sqlite:///{folder}/demo.db",
            host=LOOPBACK,
            port=table_port,
            public_url=telegram.main_app,
            group_writes_per_minute=writes_per_minute,
            lobby_seconds=45,  # so that a lone lobby soon shows its invitation
        )
        print(f"Open http://{LOOPBACK}:{listener.port} (Ctrl+C stops it)", flush=True)
        await App(settings, clock, request=AiohttpRequest(proxy=None)).serve()


def _free_port() -> int:
    """Find a free port, since the bot has to know its address before it listens."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])
