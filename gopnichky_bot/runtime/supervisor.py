"""Keeps every background loop going, and knows which of them are in trouble."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from telegram.error import InvalidToken, RetryAfter, TelegramError

from gopnichky_bot.clock import Clock
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.runtime.outbound.writes import retry_seconds
from gopnichky_bot.store.db.outages import DatabaseAway

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
STALLED_SECONDS = 60


@dataclass
class Loop:
    name: str
    step: Callable[[float], Awaitable[None]]
    pause: float
    stepped_at: float = 0
    trouble: str | None = None
    long_steps: bool = False
    """Whether a step may take minutes without counting as stalled."""


class Supervisor:
    def __init__(self, loops: list[Loop], clock: Clock) -> None:
        self._loops = loops
        self._clock = clock
        for loop in loops:
            loop.stepped_at = clock.steady()

    async def run(self) -> None:
        """Run the loops until cancelled, or until one meets a fault that needs the operator."""
        tasks = [asyncio.create_task(self._keep_going(loop)) for loop in self._loops]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)

    def health(self) -> dict[str, str]:
        def state(loop: Loop) -> str:
            overdue = self._clock.steady() - loop.stepped_at - loop.pause
            if overdue > STALLED_SECONDS and not loop.long_steps:
                return "stalled"
            return "failing" if loop.trouble else "ok"

        return {loop.name: state(loop) for loop in self._loops}

    async def step(self, loop: Loop) -> float:
        """Run one step of the loop, and return the pause before the next."""
        pause, trouble = loop.pause, None
        try:
            await loop.step(self._clock.now())
        except (CannotRun, InvalidToken):
            raise
        except (DatabaseAway, TelegramError) as error:
            pause = retry_seconds(error) if isinstance(error, RetryAfter) else RETRY_SECONDS
            if (trouble := type(error).__name__) != loop.trouble:
                log.warning("loop waiting loop=%s reason=%r", loop.name, error)
        except Exception as error:
            pause = RETRY_SECONDS
            if (trouble := type(error).__name__) != loop.trouble:
                log.exception("loop failed loop=%s", loop.name)
        if loop.trouble and not trouble:
            log.info("loop recovered loop=%s", loop.name)
        loop.stepped_at, loop.trouble = self._clock.steady(), trouble
        return pause

    async def _keep_going(self, loop: Loop) -> None:
        while True:
            pause = await self.step(loop)
            await asyncio.sleep(pause)
