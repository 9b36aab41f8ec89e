"""Whether a tap could commit now. If not, that is an outage, during which no turn runs out."""

import asyncio
from math import inf

from gopnichky_bot.runtime.monitoring.outage_tracker import OutageTracker
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.write_check import require_writable

_FRESH_SECONDS = 1  # so that neither /healthz nor many deadlines multiply the test writes
_REFUSAL_SECONDS = 3  # a nearly full disk can take a small write and refuse a tap
_CALM_SECONDS = 15


class Health:
    def __init__(self, database: Database, outages: OutageTracker) -> None:
        self._database = database
        self._outages = outages
        self._trying = asyncio.Lock()
        self._cached_until = 0.0
        """Until this time, `trouble` is trusted without another test write."""
        self.trouble: DatabaseAway | None = None
        self._began = self._last_seen = -inf

    @property
    def failing_for(self) -> float:
        """For how many seconds the database has been failing; 0 if it works."""
        return self._last_seen - self._began if self.trouble else 0

    async def require(self, _: float = 0) -> None:
        """Raise `DatabaseAway` unless a tap could commit. Also a loop's step."""
        async with self._trying:
            if (now := self._outages.clock.steady()) >= self._cached_until:
                try:
                    await require_writable(self._database)
                    if now >= self._cached_until:  # unless a tap was refused meanwhile
                        self.trouble = None
                        self._cached_until = now + _FRESH_SECONDS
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
        self.trouble = trouble
        self._last_seen = now
        self._cached_until = now + seconds
        self._outages.note_outage()
