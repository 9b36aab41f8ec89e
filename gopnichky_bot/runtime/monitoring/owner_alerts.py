"""Telling the bot's owner of trouble. It uses no outbox, since that may be what is broken."""

import logging
from contextlib import suppress
from math import inf

from telegram import Bot
from telegram.constants import ParseMode
from telegram.error import TelegramError

from gopnichky_bot.clock import Clock
from gopnichky_bot.logs import OneLine, one_line
from gopnichky_bot.outbox.outcomes import Failed, Flooded
from gopnichky_bot.runtime.monitoring.faults import Fault
from gopnichky_bot.runtime.monitoring.health import Health
from gopnichky_bot.runtime.outbound.writes import outcome_of
from gopnichky_bot.store import alerts, counts
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.views import owner as words

log = logging.getLogger(__name__)

_HOUR = 3600
_LONG_OUTAGE = 60
_ALARM_SECONDS = 30
_CALM_SECONDS = 30  # longer than any part takes to fail again
_LONGEST_LINE = 1000


class OwnerAlerts:
    def __init__(
        self,
        bot: Bot,
        database: Database,
        clock: Clock,
        user_id: int | None,
        secrets: list[str],
        health: Health,
    ) -> None:
        self._bot = bot
        self._database = database
        self._clock = clock
        self._user_id = user_id
        self._log_line = OneLine(secrets).format  # which leaves out secrets and what users wrote
        self._unsent: dict[str, str] = {}
        self._outage: tuple[float, float] | None = None
        """When the current outage began, and when it was last seen."""
        self._quiet_until = 0.0
        self._health = health
        self._secrets = secrets
        self._alarmed_at = -inf
        self._owes_recovery_notice = False

    def note_fault(self, kind: Fault, record: logging.LogRecord) -> None:
        if self._user_id and kind not in self._unsent:
            say = words.bug if kind == "bug" else words.damage
            self._unsent[kind] = say(self._log_line(record)[:_LONGEST_LINE])

    def note_outage(self, lasted: float) -> None:
        self._close_outage_if_over()
        now = self._clock.steady()
        began = self._outage[0] if self._outage else now
        self._outage = min(began, now - lasted), now

    async def note_downtime(self) -> None:
        """At startup, treat an overdue deadline as an outage: no process was there to meet it."""
        if self._user_id:
            async with self._database.begin(reading=True) as connection:
                _, overdue = await counts.backlog(connection, "deadline", self._clock.now())
            self.note_outage(overdue)

    async def step(self, now: float) -> None:
        """A loop's step. A failure to send an alert does not make `/healthz` fail."""
        self._close_outage_if_over()
        if self._user_id and self._clock.steady() >= self._quiet_until:
            await self._alarm_if_failing(self._user_id)
        with suppress(DatabaseAway):
            for kind in list(self._unsent):
                if self._user_id and self._clock.steady() >= self._quiet_until:
                    await self._tell(self._user_id, kind, now)

    def _close_outage_if_over(self) -> None:
        if not self._outage:
            return
        began, last_seen = self._outage
        calm = self._clock.steady() - last_seen
        if calm >= _CALM_SECONDS:
            self._outage = None
            lasted = last_seen - began
            if lasted >= _LONG_OUTAGE or self._owes_recovery_notice:
                self._unsent["outage"] = words.outage(lasted, self._clock.now() - calm)

    async def _alarm_if_failing(self, user_id: int) -> None:
        """Tell the owner that taps cannot commit. This must work without the database."""
        health, now = self._health, self._clock.steady()
        if health.failing_for >= _ALARM_SECONDS and now - self._alarmed_at >= _HOUR:
            why = one_line(str(health.trouble), self._secrets)[:_LONGEST_LINE]
            if await self._send(user_id, "alarm", words.alarm(why)):
                self._alarmed_at = now
                self._owes_recovery_notice = True

    async def _tell(self, user_id: int, kind: str, now: float) -> None:
        owed = kind == "outage" and self._owes_recovery_notice
        if await alerts.claim(self._database, kind, now, 0 if owed else _HOUR):
            if not await self._send(user_id, kind, self._unsent[kind]):
                await alerts.give_back(self._database, kind)
                return
            if owed:
                self._owes_recovery_notice = False
        del self._unsent[kind]

    async def _send(self, user_id: int, kind: str, text: str) -> bool:
        """Returns False if the send failed and is worth trying again."""
        try:
            await self._bot.send_message(user_id, text, ParseMode.HTML)
        except TelegramError as error:
            log.warning("owner not told about=%s reason=%r", kind, error)
            outcome = outcome_of(error)
            if isinstance(outcome, Flooded) or outcome is Failed.UNREACHABLE:
                wait = outcome.seconds if isinstance(outcome, Flooded) else _CALM_SECONDS
                self._quiet_until = self._clock.steady() + wait
                return False
        return True
