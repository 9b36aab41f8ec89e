"""Rejecting a flood of requests before it costs any transactions."""

from gopnichky_bot.clock import Clock

# Each is a burst and a rate per second. They scale up if a group may write over 20 times a minute.
_PERSON = 60, 2
_COMMANDS_OF_A_CHAT = 150, 5

_Key = tuple[int, int | None]


class RateLimiter:
    def __init__(self, writes_per_minute: int, clock: Clock) -> None:
        scale = max(1, writes_per_minute / 20)
        # For each kind of bucket: what a request costs and the largest debt allowed, in seconds.
        self._person, self._chat = (
            (1 / (rate * scale), (burst * scale - 0.5) / (rate * scale))
            for burst, rate in (_PERSON, _COMMANDS_OF_A_CHAT)
        )
        self._clock = clock
        self._full_at: dict[_Key, float] = {}

    def admits(self, chat_id: int, person: int, *, command: bool) -> bool:
        now, buckets = self._clock.steady(), self._buckets(chat_id, person, command)
        for key, (_, most_debt) in buckets:
            if self._full_at.get(key, now) - now > most_debt:
                return False
        for key, (cost, _) in buckets:
            self._full_at[key] = max(self._full_at.pop(key, now), now) + cost
        while self._full_at and self._full_at[oldest := next(iter(self._full_at))] <= now:
            del self._full_at[oldest]
        return True

    def refund(self, chat_id: int, person: int, *, command: bool) -> None:
        """Give back a request's cost, so that its redelivery is not rejected for it."""
        for key, (cost, _) in self._buckets(chat_id, person, command):
            if key in self._full_at:
                self._full_at[key] -= cost

    def _buckets(
        self, chat_id: int, person: int, command: bool
    ) -> list[tuple[_Key, tuple[float, float]]]:
        own = (chat_id, person), self._person
        return [own, ((chat_id, None), self._chat)] if command else [own]
