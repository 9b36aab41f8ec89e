"""A group's write budget: a token bucket, kept as the moment at which it is full again."""

from dataclasses import dataclass
from functools import cached_property

MINUTE = 61  # a second to spare, since our clock is not Telegram's


@dataclass(frozen=True)
class Pace:
    per_minute: int

    @cached_property
    def burst(self) -> int:
        return 3 if self.per_minute >= 10 else 1

    @cached_property
    def refill(self) -> float:
        """Seconds per token. A burst plus a minute's refills never exceeds the limit."""
        return MINUTE / (self.per_minute - self.burst + 1)

    @cached_property
    def reading_time(self) -> float:
        """How long a reveal stays up: 3 s at Telegram's limit."""
        return MINUTE / self.per_minute

    @cached_property
    def gap(self) -> float:
        """The pause between any two writes: 1 s at Telegram's limit."""
        return self.reading_time / 3

    @cached_property
    def double_tap(self) -> float:
        """The longest that a double tap lasts: a third of a second at Telegram's limit."""
        return self.gap / 3

    def token_at(self, full_at: float, *, spare: int = 0, cost: int = 1) -> float:
        """When a write can go and still leave `spare` tokens for more urgent ones."""
        return full_at - max(0, self.burst - 1 - spare) * self.refill * cost

    def spend(self, full_at: float, now: float, *, cost: int = 1) -> float:
        return max(full_at, now) + self.refill * cost
