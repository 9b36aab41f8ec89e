"""Turning a flood away before it costs a transaction."""

from gopnichky_bot.clock import Clock

# At Telegram's 20 writes a minute: how many at once, and how many a second after that.
_PERSON = 60, 2
_COMMANDS_OF_A_CHAT = 150, 5


class Doorman:
    def __init__(self, writes_per_minute: int, clock: Clock) -> None:
        self._scale = max(1, writes_per_minute / 20)
        self._clock = clock
        self._full_at: dict[tuple[int, int | None], float] = {}

    def admits(self, chat_id: int, person: int, *, command: bool) -> bool:
        now = self._clock.steady()
        for key, burst, cost in self._buckets(chat_id, person, command):
            if self._full_at.get(key, now) - now > (burst - 0.5) * cost:
                return False
        for key, _, cost in self._buckets(chat_id, person, command):
            self._full_at[key] = max(self._full_at.pop(key, now), now) + cost
        while self._full_at and self._full_at[oldest := next(iter(self._full_at))] <= now:
            del self._full_at[oldest]
        return True

    def refund(self, chat_id: int, person: int, *, command: bool) -> None:
        """It will be delivered again, and must not be turned away for that."""
        for key, _, cost in self._buckets(chat_id, person, command):
            if key in self._full_at:
                self._full_at[key] -= cost

    def _buckets(
        self, chat_id: int, person: int, command: bool
    ) -> list[tuple[tuple[int, int | None], float, float]]:
        """Each one's key, its size, and the seconds that one request costs it."""
        limits = {person: _PERSON, None: _COMMANDS_OF_A_CHAT} if command else {person: _PERSON}
        return [
            ((chat_id, whose), burst * self._scale, 1 / (rate * self._scale))
            for whose, (burst, rate) in limits.items()
        ]
