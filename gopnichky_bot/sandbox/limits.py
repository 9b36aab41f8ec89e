"""Flood control."""

import math
from collections import deque
from dataclasses import dataclass, field

from gopnichky_bot.sandbox.errors import too_many_requests


@dataclass(frozen=True)
class Limits:
    per_minute: int = 20
    """Writes per group. The pause between writes to one chat, 1 s by default, scales with it."""
    per_second: int = 30
    """Writes to all chats together."""


LIFTED = Limits(per_minute=10**9, per_second=10**9)


@dataclass
class Window:
    """At most `most` writes in any span of `seconds`."""

    most: int
    seconds: float
    writes: deque[float] = field(default_factory=deque)

    def wait(self, now: float) -> float:
        while self.writes and self.writes[0] + self.seconds <= now:
            self.writes.popleft()
        return self.writes[0] + self.seconds - now if len(self.writes) >= self.most else 0


def admit(windows: list[Window], now: float) -> None:
    if wait := max(window.wait(now) for window in windows):
        raise too_many_requests(math.ceil(wait))
    for window in windows:
        window.writes.append(now)
