"""The real program in a process of its own, talking to a sandbox."""

import asyncio
import os
import signal
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from gopnichky_bot.config.settings import Settings
from gopnichky_bot.sandbox.server import Server
from tests.support.postgres import free_port

ROOT = Path(__file__).parents[2]
PROGRAM = (sys.executable, "-m", "gopnichky_bot")


def environment(**settings: object) -> dict[str, str]:
    """None of the developer's own settings get through, and Telegram's address is never used."""
    ours = {name.upper() for name in Settings.model_fields}
    ours |= {"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"}
    ours.add("PYTHONDONTWRITEBYTECODE")  # or each start would compile the whole program
    inherited = {name: value for name, value in os.environ.items() if name.upper() not in ours}
    safe = {"PYTHONPATH": ROOT, "TELEGRAM_API_URL": "http://127.0.0.1:1", "HOST": "127.0.0.1"}
    return inherited | {name: str(value) for name, value in (safe | settings).items()}


def settings_for(api: Server, url: str, *, webhook: bool, **more: object) -> dict[str, object]:
    port = more.pop("PORT", None) or free_port()
    return {
        "BOT_TOKEN": api.telegram.token,
        "TELEGRAM_API_URL": api.url,
        "DATABASE_URL": url,
        "PORT": port,
        "WEBHOOK_URL": f"http://127.0.0.1:{port}" if webhook else "",
        "GROUP_WRITES_PER_MINUTE": api.telegram.limits.per_minute,
        "BOT_WRITES_PER_SECOND": api.telegram.limits.per_second,
        **more,
    }


async def until(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        await asyncio.sleep(0.01)


class Process:
    def __init__(self, command: Sequence[str], settings: dict[str, object], folder: Path) -> None:
        self._command = command
        self.settings = settings
        self._folder = folder
        self._log = folder / "log"

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8")

    async def launch(self) -> None:
        with self._log.open("a") as log:
            self.child = await asyncio.create_subprocess_exec(
                *self._command,
                env=environment(**self.settings),
                cwd=self._folder,
                stdout=log,
                stderr=log,
            )
        self._launched_at = len(self.output)

    async def says(self, words: str) -> None:
        def said() -> bool:
            if words in self.output[self._launched_at :]:
                return True
            assert self.child.returncode is None, self.output
            return False

        await until(said)

    async def end(self, how: signal.Signals = signal.SIGKILL) -> int:
        if self.child.returncode is None:
            self.child.send_signal(how)
        return await self.child.wait()


@asynccontextmanager
async def launched(
    settings: dict[str, object], command: Sequence[str] = (*PROGRAM, "run")
) -> AsyncIterator[Process]:
    with tempfile.TemporaryDirectory(prefix="gopnichky-") as folder:
        process = Process(command, settings, Path(folder))
        await process.launch()
        try:
            yield process
        except BaseException:
            print(process.output[-5000:])
            raise
        finally:
            await process.end()


@asynccontextmanager
async def serving(
    settings: dict[str, object], command: Sequence[str] = (*PROGRAM, "run")
) -> AsyncIterator[Process]:
    async with launched(settings, command) as process:
        await process.says("webhook registered" if settings.get("WEBHOOK_URL") else "serving")
        yield process


async def run(*arguments: str, **settings: object) -> tuple[int, str]:
    """A command's exit code and output."""
    async with launched(settings, (*PROGRAM, *arguments)) as process:
        return await asyncio.wait_for(process.child.wait(), 60), process.output
