"""Long polling. The offset passes an update only after its transaction commits."""

import asyncio
import logging
from collections import defaultdict

from telegram import Bot
from telegram.error import Conflict, TelegramError

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.handlers.routes import UPDATE_KINDS
from gopnichky_bot.runtime.dealer import Dealer
from gopnichky_bot.runtime.dispatch import Dispatcher, Parcel, Payload
from gopnichky_bot.runtime.transport import call_raw
from gopnichky_bot.store.documents import NewerDocument
from gopnichky_bot.store.election import Election
from gopnichky_bot.store.outages import DatabaseAway

log = logging.getLogger(__name__)

POLL_SECONDS = 10
SLOW_BATCH = 2
STANDBY_SECONDS = 0.5
WEBHOOK_IS_SET = (
    "This bot has a webhook, so it is probably running elsewhere: set WEBHOOK_URL, "
    "or take it over with `gopnichky run --drop-webhook`."
)


class Poller:
    def __init__(
        self, bot: Bot, dispatcher: Dispatcher, dealer: Dealer, election: Election
    ) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self._election = election
        self._dealer = dealer
        dealer.listening = False
        self._offset: int | None = None
        self._outdated = False
        self._answering: set[asyncio.Task[None]] = set()

    async def start(self, *, drop_webhook: bool) -> None:
        if (await self._bot.get_webhook_info()).url:
            if not drop_webhook:
                raise CannotRun(WEBHOOK_IS_SET)
            await self._bot.delete_webhook()

    async def step(self, now: float) -> None:
        if not await self._election.won():
            self._dealer.listening, self._offset = False, None
            await asyncio.sleep(STANDBY_SECONDS)
            return
        if not self._dealer.listening:
            log.info("this process polls")
            self._dealer.listening = True
            self._dealer.note_outage()

        batch = await self._fetch()
        chats: dict[int | None, list[Parcel]] = defaultdict(list)
        for parcel in filter(None, map(self._dispatcher.route, batch)):
            chats[parcel.chat_id].append(parcel)
        # While one chat holds up a batch, everyone else's taps wait for the next.
        too_slow = asyncio.get_running_loop().call_later(SLOW_BATCH, self._dealer.note_outage)
        stuck = set(await asyncio.gather(*map(self._handle_in_order, chats.values())))
        too_slow.cancel()
        if self._outdated:  # a newer process must be standing by, and takes over within a second
            self._outdated = self._dealer.listening = False
            await self._election.resign()
        # Ids can restart anywhere, so no offset is kept beyond the batch that it confirms.
        self._offset = None
        for payload in batch:
            if payload["update_id"] in stuck:
                raise DatabaseAway("updates are left for the next poll")
            self._offset = payload["update_id"] + 1

    async def stop(self) -> None:
        await asyncio.gather(self._election.resign(), *self._answering)

    async def _fetch(self) -> list[Payload]:
        asked = {"offset": self._offset, "timeout": POLL_SECONDS, "allowed_updates": UPDATE_KINDS}
        try:
            # `get_updates` parses a batch whole, so one unreadable update would block the rest.
            batch: list[Payload] = await call_raw(self._bot, "getUpdates", asked, POLL_SECONDS + 5)
        except TelegramError as error:
            if isinstance(error, Conflict) and "webhook is active" in error.message:
                raise CannotRun(WEBHOOK_IS_SET) from None
            self._dealer.note_outage()
            raise
        return batch

    async def _handle_in_order(self, parcels: list[Parcel]) -> int | None:
        """Returns the id of the first update that has to wait for the database."""
        for parcel in parcels:
            try:
                answer = await self._dispatcher.handle(parcel)
            except DatabaseAway as away:
                self._outdated |= isinstance(away, NewerDocument)
                return parcel.update.update_id
            if answer:
                task = asyncio.create_task(self._answer(answer))
                self._answering.add(task)
                task.add_done_callback(self._answering.discard)
        return None

    async def _answer(self, answer: Payload) -> None:
        try:
            await self._bot.answer_callback_query(**answer)
        except TelegramError as error:
            log.info("tap not answered reason=%r", error)
