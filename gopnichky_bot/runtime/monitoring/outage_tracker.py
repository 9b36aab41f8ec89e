"""Tracks whatever may have delayed a tap, so that no turn runs out because of it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gopnichky_bot.clock import Clock
from gopnichky_bot.store.db.outages import DatabaseAway

PULSE_SECONDS = 0.5
_HOLD_SECONDS = 2
_OUTAGE_SECONDS = 3  # shorter trouble restarts nobody's turn
_FORGET_SECONDS = 60
_LONGEST_TURN = 7200


class OutageTracker:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._last_outage_at = clock.steady()
        self._held_until = 0.0
        self._last_pulse_at: float | None = None
        self._troubles: dict[str, tuple[float, float]] = {}
        """For each failing part, the times of its first and its latest failure."""
        self._chat_outages: dict[int | None, float] = {}
        self._in_flight: dict[int | None, set[asyncio.Future[None]]] = {}
        self.on_outage: Callable[[float], None] = lambda _: None
        """Called repeatedly during an outage, with the seconds that it is known to have lasted."""

    # Outages of the whole bot

    def note_outage(self, lasted: float = 0) -> None:
        """Note that taps may not have been getting through until now, so turns start afresh."""
        self._last_outage_at = self.clock.steady()
        self.on_outage(lasted)

    def hold(self) -> None:
        """Let no turn end for a moment, since taps may be on their way."""
        self._held_until = self.clock.steady() + _HOLD_SECONDS

    def note_trouble(self, part: str) -> None:
        self.hold()
        now = self.clock.steady()
        first, last = self._troubles.get(part, (now, now))
        if now - last >= _FORGET_SECONDS:
            first = now
        self._troubles[part] = first, now
        if now - first >= _OUTAGE_SECONDS:
            self.note_outage(now - first)

    def note_recovery(self, part: str) -> None:
        self._troubles.pop(part, None)

    async def pulse(self, _: float) -> None:
        """A loop's step. If it runs late, the whole process was paused."""
        self._notice_a_pause()
        self._last_pulse_at = self.clock.steady()

    # Outages of one chat

    @contextmanager
    def receiving(self, chat_id: int | None) -> Iterator[None]:
        """Count an update as in flight, from its arrival until it is committed."""
        done = asyncio.get_running_loop().create_future()
        in_flight = self._in_flight.setdefault(chat_id, set())
        in_flight.add(done)
        try:
            yield
        except DatabaseAway:
            self.note_chat_outage(chat_id)
            raise
        finally:
            done.set_result(None)
            in_flight.remove(done)
            if not in_flight:
                del self._in_flight[chat_id]

    def note_chat_outage(self, chat_id: int | None) -> None:
        by_chat, now = self._chat_outages, self.clock.steady()
        by_chat.pop(chat_id, None)
        by_chat[chat_id] = now
        while by_chat[oldest := next(iter(by_chat))] < now - _LONGEST_TURN:
            del by_chat[oldest]

    # What a deadline needs to know

    def in_flight(self, chat_id: int | None) -> set[asyncio.Future[None]]:
        return set(self._in_flight.get(chat_id, ()))

    def since_outage(self, chat_id: int | None) -> float:
        self._notice_a_pause()
        return self.clock.steady() - max(self._last_outage_at, self._chat_outages.get(chat_id, 0))

    def held_for(self) -> float:
        return max(0, self._held_until - self.clock.steady())

    def _notice_a_pause(self) -> None:
        now = self.clock.steady()
        if self._last_pulse_at and (gap := now - self._last_pulse_at - PULSE_SECONDS) > 1:
            self._last_pulse_at = now
            self.hold()
            if gap >= _OUTAGE_SECONDS:
                self.note_outage(gap)
