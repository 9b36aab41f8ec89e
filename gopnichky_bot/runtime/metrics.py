"""One process's figures, for Prometheus. No label names a chat or a person."""

import asyncio
import logging
import math
from contextlib import suppress
from typing import get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from gopnichky_bot.clock import Clock
from gopnichky_bot.runtime.inbound.dispatch import RoutedUpdate
from gopnichky_bot.runtime.monitoring.faults import Fault
from gopnichky_bot.store import counts
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import DueColumn
from gopnichky_bot.store.transaction import GroupState, Transaction

_COUNT_SECONDS = 3
# The keys are public labels of /metrics, so "courier" (the sender) must stay.
_JOBS: dict[str, DueColumn] = {
    "courier": "write_at",
    "deadlines": "deadline",
    "computer": "think_at",
    "duels": "duel_at",
}


class Metrics:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        updates = Counter("gopnichky_updates", "Updates handled.", ["kind"], registry=own)
        self._taps, self._messages, self._others = map(updates.labels, ("tap", "message", "other"))
        self._answers = Histogram(
            "gopnichky_answer_seconds",
            "From a tap's arrival until it is committed and its answer is ready.",
            registry=own,
        )
        self._reveals = Histogram(
            "gopnichky_reveal_seconds",
            "From the moment when a reveal may be shown until Telegram has taken it.",
            buckets=(0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60),
            registry=own,
        )
        self._replies = Counter(
            "gopnichky_telegram_calls", "Calls, by HTTP status or none.", ["status"], registry=own
        )
        self._errors = Counter("gopnichky_errors", "Errors logged.", ["kind"], registry=own)
        self._live = Gauge("gopnichky_live_tables", "Lobbies and games.", registry=own)
        self._duels = Gauge("gopnichky_duels", "Unhurried duels in play.", registry=own)
        self._backlog = Gauge(
            "gopnichky_backlog_groups", "Groups whose job is due.", ["job"], registry=own
        )
        self._lag = Gauge(
            "gopnichky_backlog_seconds", "The longest of their waits.", ["job"], registry=own
        )
        # Start each series at zero: one that first appears with its first event shows no rise.
        for status in ("200", "429", "none"):
            self._replies.labels(status)
        for kind in get_args(Fault):
            self._errors.labels(kind)

    def note_update(self, routed: RoutedUpdate, came: float) -> None:
        if routed.update.callback_query:
            self._taps.inc()
            self._answers.observe(max(0, self._clock.now() - came))
        elif routed.update.message:
            self._messages.inc()
        else:
            self._others.inc()

    def note_commit(self, tx: Transaction) -> None:
        """Record how long a reveal waited to be shown.

        The wait is read from the row, since another process may have made the reveal.
        """
        if tx.group.leased_until or not tx.row.leased_until:
            return  # no write has just ended; a tap pays only for this check
        before, after = GroupState(tx.row).outbox.board, tx.outbox.board
        if not before or before.stage <= 1 or before.shown or before.throttled:
            return  # no reveal was waiting
        if not after or after.shown or after.stage != before.stage:
            self._reveals.observe(max(0, tx.now - (before.due or tx.now)))

    def note_reply(self, status: int | None) -> None:
        self._replies.labels(status or "none").inc()

    def note_fault(self, kind: Fault, _: logging.LogRecord) -> None:
        self._errors.labels(kind).inc()

    async def page(self) -> bytes:
        live = duels = math.nan
        backlogs = dict.fromkeys(_JOBS, (math.nan, math.nan))
        # The other metrics matter most during an outage, so these are then left as NaN.
        with suppress(DatabaseAway, TimeoutError):
            async with (
                asyncio.timeout(_COUNT_SECONDS),
                self._database.begin(reading=True) as connection,
            ):
                live = await counts.live_tables(connection)
                duels = await counts.duels_in_play(connection)
                for job, column in _JOBS.items():
                    backlogs[job] = await counts.backlog(connection, column, self._clock.now())
        self._live.set(live)
        self._duels.set(duels)
        for job, (groups, seconds) in backlogs.items():
            self._backlog.labels(job).set(groups)
            self._lag.labels(job).set(seconds)
        return generate_latest(self._registry)
