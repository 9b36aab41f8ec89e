"""The one place where the parts are wired together."""

import asyncio
import gc
import logging
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial

from telegram import Bot
from telegram.error import InvalidToken, TelegramError
from telegram.request import BaseRequest

from gopnichky_bot.clock import Clock
from gopnichky_bot.config.settings import Settings
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.runtime import server
from gopnichky_bot.runtime.inbound.dispatch import Dispatcher
from gopnichky_bot.runtime.inbound.polling import Poller
from gopnichky_bot.runtime.inbound.webhook import CHECK_SECONDS, Webhook
from gopnichky_bot.runtime.jobs import erasure
from gopnichky_bot.runtime.jobs.clock_shift import ClockShift
from gopnichky_bot.runtime.jobs.dealer import Dealer
from gopnichky_bot.runtime.jobs.duels import DuelJob
from gopnichky_bot.runtime.jobs.recount import STEP_SECONDS, Recount
from gopnichky_bot.runtime.jobs.scheduler import Scheduler
from gopnichky_bot.runtime.listener import listen
from gopnichky_bot.runtime.metrics import Metrics
from gopnichky_bot.runtime.monitoring.faults import capturing_faults
from gopnichky_bot.runtime.monitoring.outage_tracker import PULSE_SECONDS
from gopnichky_bot.runtime.monitoring.owner_alerts import OwnerAlerts
from gopnichky_bot.runtime.outbound.profile import Profile
from gopnichky_bot.runtime.outbound.sender import Sender
from gopnichky_bot.runtime.outbound.throttle import Throttle
from gopnichky_bot.runtime.outbound.transport import AiohttpRequest, ErrorPage, proxy_for
from gopnichky_bot.runtime.priority_gate import ActiveGroups
from gopnichky_bot.runtime.supervisor import Loop, Supervisor
from gopnichky_bot.services.solo import puzzles
from gopnichky_bot.state.timing import Timing
from gopnichky_bot.store import identity
from gopnichky_bot.store.db.database import Database
from gopnichky_bot.store.db.election import Election
from gopnichky_bot.store.db.migrations import migrate
from gopnichky_bot.store.downtime import NOTE_SECONDS
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import Transaction, secret_key
from gopnichky_bot.web.feeds import LOOK_SECONDS
from gopnichky_bot.web.site import Site

log = logging.getLogger(__name__)

SCAN_SECONDS = 2  # how soon work left by another process is noticed
HOUSEKEEPING_SECONDS = 30
DRAIN_SECONDS = 3
_START_TRIES = 20


def make_bot(settings: Settings, request: BaseRequest) -> Bot:
    environment = "/test" if settings.telegram_test_environment else ""
    base_url = f"{settings.telegram_api_url}/bot{{token}}{environment}"
    return Bot(settings.bot_token, base_url=base_url, request=request, get_updates_request=request)


class App:
    """Building an App starts nothing.

    `serve` runs its loops, and tests call their steps directly.
    """

    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        *,
        request: BaseRequest | None = None,
        new_key: Callable[[], str] = secret_key,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self.database = Database(settings.database_url, connections=settings.database_connections)
        pace = Pace(settings.group_writes_per_minute)
        timing = Timing(settings.lobby_seconds, settings.turn_seconds, pace)
        self.groups = Groups(self.database, timing, clock, new_key)
        self.metrics = Metrics(self.database, clock)
        self.groups.on_commit = self._note_commit
        self._request = request or AiohttpRequest(
            proxy=proxy_for(settings.telegram_api_url), on_reply=self.metrics.note_reply
        )
        self.bot = make_bot(settings, self._request)
        self.dispatcher = Dispatcher(self.bot, self.groups, new_key)

        # One thread: each one that draws keeps megabytes, and Python runs one at a time anyway.
        self._workers = ThreadPoolExecutor(1)
        self._computer_worker = ThreadPoolExecutor(1)  # its own, so that no move waits for a review
        self._active_groups = ActiveGroups(clock)
        self.dealer = Dealer(self.bot, self.groups, self._computer_worker, self._active_groups)
        self.database.on_outage = self.dealer.note_outage
        self.database.on_refusal = self.dealer.health.note_refusal
        self.owner = OwnerAlerts(
            self.bot, self.database, clock, settings.owner_id, settings.secrets, self.dealer.health
        )
        self.dealer.outages.on_outage = self.owner.note_outage
        throttle = Throttle(settings.bot_writes_per_second, clock, self._active_groups)
        recent_messages = self.dispatcher.recent_messages
        self.site = Site(settings.page_address, self.bot, self.groups, self._workers, new_key)
        sender = Sender(
            self.bot,
            self.groups,
            throttle,
            self._workers,
            recent_messages,
            settings.contact,
            self.site,
        )
        self.recount = Recount(self.groups)
        self.duels = DuelJob(
            self.groups, self.dealer.outages, self._active_groups, settings.bot_writes_per_second
        )
        self.schedulers = {
            "computer": Scheduler(self.groups, "think_at", self.dealer.think),
            "deadlines": Scheduler(self.groups, "deadline", self.dealer.meet_deadline),
            "duels": Scheduler(self.groups, "duel_at", self.duels.run),
            # These keys are public labels of /healthz, so "courier" (the sender) must stay.
            "courier": Scheduler(self.groups, "write_at", sender.deliver),
        }

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        try:
            await _retrying_error_pages(self.bot.initialize)
            await self._require_own_database()
            with capturing_faults(self.metrics.note_fault, self.owner.note_fault):
                yield
        finally:
            for scheduler in self.schedulers.values():
                scheduler.close()
            await _wait_at_most(
                DRAIN_SECONDS, *(scheduler.drain() for scheduler in self.schedulers.values())
            )
            await self._request.shutdown()
            await _wait_at_most(1, self.database.close())
            for thread in (self._workers, self._computer_worker):
                thread.shutdown(wait=False, cancel_futures=True)

    async def serve(self, *, drop_webhook: bool = False) -> None:
        """Migrate the database, then serve until cancelled."""
        await migrate(self._settings.database_url)
        self.groups.on_commit = self._note_commit_and_schedule
        with _explaining_telegram_errors(self._settings):
            async with self.connected(), AsyncExitStack() as stack:
                supervisor = await self._open(stack, drop_webhook)
                self.dealer.note_outage()
                gc.freeze()  # or each full collection would stop to walk all that was imported
                try:
                    await supervisor.run()
                finally:
                    self.dealer.listening = False

    async def _open(self, stack: AsyncExitStack, drop_webhook: bool) -> Supervisor:
        """Bind the port and get ready for updates. Closing `stack` undoes both."""
        settings, parts = self._settings, (self.bot, self.dispatcher, self.dealer)
        webhook = poller = None
        if settings.webhook_url:
            webhook = Webhook(*parts, settings.webhook_url, settings.secret_header)
            intake = Loop("webhook", webhook.step, CHECK_SECONDS)
        else:
            poller = Poller(*parts, Election(self.database))
            intake = Loop("polling", poller.step, 0)
        if updates := webhook or poller:
            updates.on_handled = self.metrics.note_update
        await self.owner.note_downtime()
        supervisor = Supervisor([intake, *self._background_loops()], self._clock)
        bases = server.bases_of(settings.webhook_url, settings.public_url)
        routes = server.routes(self.database, supervisor, webhook, self.dealer.health, bases)
        self.site.add_routes(routes)
        if settings.metrics_token:
            server.add_metrics(routes, self.metrics, settings.metrics_token, bases)
        listener = await listen(routes, settings.host, settings.port)
        stack.push_async_callback(listener.cleanup)
        if poller:
            await _retrying_error_pages(partial(poller.start, drop_webhook=drop_webhook))
            stack.push_async_callback(lambda: _wait_at_most(1, poller.stop()))
            if settings.dyno or "PORT" in os.environ:
                log.warning("WEBHOOK_URL is not set, so polling: a host that sleeps needs it")
        log.info(
            "serving bot=@%s by=%s database=%s",
            self.bot.username,
            intake.name,
            settings.database_name,
        )
        return supervisor

    def _background_loops(self) -> Iterator[Loop]:
        # The names are public labels of /healthz, so they must stay, "line" and "pulse" included.
        for name, scheduler in self.schedulers.items():
            yield Loop(name, partial(self._scan, scheduler), SCAN_SECONDS)
        yield Loop("pruning", self.groups.forget_old_updates, HOUSEKEEPING_SECONDS)
        yield Loop("uptime", self._note_serving, NOTE_SECONDS)
        yield Loop("standings", self._count, STEP_SECONDS)
        yield Loop("erasures", self.erase_due, HOUSEKEEPING_SECONDS, long_steps=True)
        yield Loop("puzzles", puzzles.make_tomorrows, HOUSEKEEPING_SECONDS)
        yield Loop("writes", self.dealer.health.require, CHECK_SECONDS)
        yield Loop("identity", self._require_own_database, CHECK_SECONDS)
        yield Loop("profile", Profile(self.bot, self._settings.page_address).step, SCAN_SECONDS)
        yield Loop("clock", ClockShift(self.groups).step, SCAN_SECONDS)
        yield Loop("line", self.dealer.probe_telegram, CHECK_SECONDS)
        yield Loop("pulse", self.dealer.outages.pulse, PULSE_SECONDS)
        if self._settings.page_address:
            yield Loop("pages", self.site.feeds.step, LOOK_SECONDS)
        if self._settings.owner_id:
            yield Loop("owner", self.owner.step, CHECK_SECONDS)

    async def _require_own_database(self, _: float = 0) -> None:
        await identity.require(self.database, self.bot.id, self.bot.username)

    async def _scan(self, scheduler: Scheduler, now: float) -> None:
        # A standby runs no jobs: the polling process may be too old to read what they would save.
        if self.dealer.listening:
            await scheduler.step(now, ahead=SCAN_SECONDS)

    async def erase_due(self, now: float) -> None:
        if self.dealer.listening:
            await erasure.erase_due(self.groups, now)

    async def _note_serving(self, now: float) -> None:
        if self.dealer.listening:
            await self.duels.note_serving(now)

    async def _count(self, now: float) -> None:
        if self.dealer.listening:
            await self.recount.step(now)

    def _note_commit(self, tx: Transaction) -> None:
        self.metrics.note_commit(tx)
        self.site.feeds.note_commit(tx)

    def _note_commit_and_schedule(self, tx: Transaction) -> None:
        self._note_commit(tx)
        if tx.attended:
            self._active_groups.note(tx.group_id)
        for scheduler in self.schedulers.values():
            scheduler.expect(tx.group_id, getattr(tx.group, scheduler.column))


async def ask_who_it_is(settings: Settings) -> identity.KnownBot:
    request = AiohttpRequest(proxy=proxy_for(settings.telegram_api_url))
    try:
        with _explaining_telegram_errors(settings):
            bot = make_bot(settings, request)
            await bot.initialize()
    finally:
        await request.shutdown()
    return identity.KnownBot(bot.id, bot.username)


@contextmanager
def _explaining_telegram_errors(settings: Settings) -> Iterator[None]:
    try:
        yield
    except InvalidToken:
        raise CannotRun(
            "Telegram rejects BOT_TOKEN: it is mistyped or revoked. Ask @BotFather for it."
        ) from None
    except TelegramError as error:
        raise CannotRun(
            f"Cannot reach Telegram at {settings.telegram_api_url} ({error}): "
            "check the network and TELEGRAM_API_URL."
        ) from None


async def _retrying_error_pages(call: Callable[[], Awaitable[None]]) -> None:
    """Retry `call` after an error page, which may be a proxy that is still starting.

    Any other error, such as a wrong address, is raised at once.
    """
    for _ in range(_START_TRIES - 1):
        with suppress(ErrorPage):
            return await call()
        await asyncio.sleep(1)
    return await call()


async def _wait_at_most(seconds: float, *work: Awaitable[object]) -> None:
    """Wait for `work` for up to `seconds`, ignoring its errors.

    Whatever a shutdown cuts short is still in the database for the next process.
    """
    await asyncio.wait([asyncio.gather(*work, return_exceptions=True)], timeout=seconds)
