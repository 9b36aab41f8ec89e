"""Whether a tap could commit now. Whatever stops that is an outage, and no turn runs out."""

import asyncio
from math import inf

from gopnichky_bot.runtime.monitoring.outage_tracker import OutageTracker
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.write_check import require_writable

_FRESH_SECONDS = 1  # so that neither /healthz nor a heap of deadlines multiplies the writes
_REFUSAL_SECONDS = 3  # a nearly full disk can take a small write and refuse a tap
_CALM_SECONDS = 15


class Health:
    def __init__(self, database: Database, outages: OutageTracker) -> None:
        self._database = database
        self._outages = outages
        self._trying = asyncio.Lock()
        self._good_until = 0.0
        """How long the last answer stands, be it `trouble` or none."""
        self.trouble: DatabaseAway | None = None
        self._began = self._last_seen = -inf

    @property
    def failing_for(self) -> float:
        """In seconds, while it lasts."""
        return self._last_seen - self._began if self.trouble else 0

    async def require(self, _: float = 0) -> None:
        """Raises `DatabaseAway` if not. Also a loop's step."""
        async with self._trying:
            if (now := self._outages.clock.steady()) >= self._good_until:
                try:
                    await require_writable(self._database)
                    if now >= self._good_until:  # unless a tap was refused meanwhile
                        self.trouble, self._good_until = None, now + _FRESH_SECONDS
                except DatabaseAway as away:
                    self._note(away, _FRESH_SECONDS)
        if self.trouble:
            raise self.trouble.with_traceback(None)

    def note_refusal(self, refusal: DatabaseAway) -> None:
        self._note(refusal, _REFUSAL_SECONDS)

    def _note(self, trouble: DatabaseAway, seconds: float) -> None:
        now = self._outages.clock.steady()
        if not self.trouble and now - self._last_seen > _CALM_SECONDS:
            self._began = now
        self.trouble, self._last_seen, self._good_until = trouble, now, now + seconds
        self._outages.note_outage()
