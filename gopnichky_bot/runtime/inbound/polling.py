"""Long polling. The offset passes an update only after its transaction commits."""

import asyncio
import logging
from collections.abc import Callable

from telegram import Bot
from telegram.error import Conflict, TelegramError

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.handlers.routes import UPDATE_KINDS
from gopnichky_bot.runtime.inbound.dispatch import Dispatcher, Payload, RoutedUpdate
from gopnichky_bot.runtime.jobs.dealer import Dealer
from gopnichky_bot.runtime.outbound.transport import call_raw
from gopnichky_bot.store.db.election import Election
from gopnichky_bot.store.db.outages import DatabaseAway, NewerDocument

log = logging.getLogger(__name__)

POLL_SECONDS = 10
SLOW_BATCH = 0.1  # seconds to wait for a batch's work before polling again
STANDBY_SECONDS = 0.5
_BATCH = 100  # Telegram shows no more, counting from the oldest that is unconfirmed
_RETRY_SECONDS = 1
WEBHOOK_IS_SET = (
    "This bot has a webhook, so it is probably running elsewhere: set WEBHOOK_URL, "
    "or take it over with `gopnichky run --drop-webhook`."
)


class Poller:
    """Each chat's updates are handled in order, and no chat waits for another."""

    def __init__(
        self, bot: Bot, dispatcher: Dispatcher, dealer: Dealer, election: Election
    ) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self._election = election
        self._dealer = dealer
        self._outages = dealer.outages
        dealer.listening = False
        self._unconfirmed: dict[int, asyncio.Task[None] | None] = {}
        """The last batch in order, by update id, with each update's task if it needs one."""
        self._last_of_chat: dict[int | None, asyncio.Task[None]] = {}
        self._outdated = False
        self._answering: set[asyncio.Task[None]] = set()
        self.on_handled: Callable[[RoutedUpdate, float], None] = lambda *_: None
        """Gets each update once it is committed, with the moment at which it came."""

    async def start(self, *, drop_webhook: bool) -> None:
        if (await self._bot.get_webhook_info()).url:
            if not drop_webhook:
                raise CannotRun(WEBHOOK_IS_SET)
            await self._bot.delete_webhook()

    async def step(self, now: float) -> None:
        if not await self._election.won():
            self._stand_down()
            await asyncio.sleep(STANDBY_SECONDS)
            return
        if not self._dealer.listening:
            log.info("this process polls")
            self._dealer.listening = True
            self._dealer.note_outage()

        batch = await self._fetch()
        known = self._unconfirmed
        if len(batch) == _BATCH:  # more are waiting, and may be taps made in time
            self._outages.hold()
        payloads = {payload["update_id"]: payload for payload in batch}
        self._unconfirmed = {
            update_id: known[update_id] if update_id in known else self._take(payload)
            for update_id, payload in payloads.items()
        }
        if unfinished := self._unfinished():
            await asyncio.wait(unfinished, timeout=SLOW_BATCH)
        if self._outdated:  # a newer process must be standing by, and takes over within a second
            self._stand_down()
            await self._election.resign()
            raise NewerDocument

    async def stop(self) -> None:
        await asyncio.gather(*self._unfinished())
        await asyncio.gather(self._election.resign(), *self._answering)

    def _unfinished(self) -> list[asyncio.Task[None]]:
        return [task for task in self._unconfirmed.values() if task and not task.done()]

    def _stand_down(self) -> None:
        for task in self._unfinished():
            task.cancel()
        self._unconfirmed = {}
        self._last_of_chat = {}
        self._outdated = False
        self._dealer.listening = False

    async def _fetch(self) -> list[Payload]:
        # Ids can restart anywhere, so no offset is kept beyond the batch that it confirms.
        offset = None
        for update_id, task in self._unconfirmed.items():
            if task and not task.done():
                break
            offset = update_id + 1
        asked = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": UPDATE_KINDS}
        try:
            # `get_updates` parses a batch whole, so one unreadable update would block the rest.
            batch: list[Payload] = await call_raw(self._bot, "getUpdates", asked, POLL_SECONDS + 5)
        except TelegramError as error:
            if isinstance(error, Conflict) and "webhook is active" in error.message:
                raise CannotRun(WEBHOOK_IS_SET) from None
            self._outages.note_trouble("polling")
            raise
        self._outages.note_recovery("polling")
        return batch

    def _take(self, payload: Payload) -> asyncio.Task[None] | None:
        if (routed := self._dispatcher.route(payload)) is None:
            return None
        task = asyncio.create_task(self._handle(routed, self._last_of_chat.get(routed.chat_id)))
        self._last_of_chat[routed.chat_id] = task
        return task

    async def _handle(self, routed: RoutedUpdate, previous: asyncio.Task[None] | None) -> None:
        """Handle one update, retrying until it is committed, however long the database takes."""
        chat_id, came = routed.chat_id, self._outages.clock.now()
        with self._outages.receiving(chat_id):
            while True:
                try:
                    answer = await self._dispatcher.handle(routed, previous)
                    break
                except DatabaseAway as away:
                    log.warning("update put off chat=%s reason=%s", chat_id, away)
                    self._outdated |= isinstance(away, NewerDocument)
                    self._outages.note_chat_outage(chat_id)
                    await asyncio.sleep(_RETRY_SECONDS)
        self.on_handled(routed, came)
        if answer:
            task = asyncio.create_task(self._answer(answer))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        # A rate-limited update has not waited for `previous`, and the chat's next update waits only
        # for this one.
        if previous:
            await asyncio.wait([previous])
        if self._last_of_chat.get(chat_id) is asyncio.current_task():
            del self._last_of_chat[chat_id]

    async def _answer(self, answer: Payload) -> None:
        try:
            await self._bot.answer_callback_query(**answer)
        except TelegramError as error:
            log.info("tap not answered reason=%r", error)
