"""Long polling. The offset passes an update only after its transaction commits."""

import asyncio
import logging
import warnings
from collections import defaultdict
from collections.abc import Callable

from telegram import Bot
from telegram.error import Conflict, TelegramError

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.handlers.routes import UPDATE_KINDS
from gopnichky_bot.runtime.dispatch import Dispatcher, Parcel, Payload
from gopnichky_bot.store.database import DatabaseAway
from gopnichky_bot.store.election import Election

log = logging.getLogger(__name__)

POLL_SECONDS = 10
STANDBY_SECONDS = 0.5
WEBHOOK_IS_SET = (
    "This bot has a webhook, so it is probably running elsewhere: set WEBHOOK_URL, "
    "or take it over with `gopnichky run --drop-webhook`."
)

# `Bot.get_updates` parses a batch as a whole, so one unreadable update would block them all.
warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")


class Poller:
    def __init__(
        self, bot: Bot, dispatcher: Dispatcher, election: Election, note_outage: Callable[[], None]
    ) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self._election = election
        self._note_outage = note_outage
        self._leading = False
        self._offset: int | None = None
        self._answering: set[asyncio.Task[None]] = set()

    async def start(self, *, drop_webhook: bool) -> None:
        if (await self._bot.get_webhook_info()).url:
            if not drop_webhook:
                raise CannotRun(WEBHOOK_IS_SET)
            await self._bot.delete_webhook()

    async def step(self, now: float) -> None:
        was_leading, self._leading = self._leading, False
        if not await self._election.won():
            self._offset = None
            await asyncio.sleep(STANDBY_SECONDS)
            return
        self._leading = True
        if not was_leading:
            log.info("this process polls")
            self._note_outage()

        batch = await self._fetch()
        chats: dict[int | None, list[Parcel]] = defaultdict(list)
        for parcel in filter(None, map(self._dispatcher.route, batch)):
            chats[parcel.chat_id].append(parcel)
        stuck = set(await asyncio.gather(*map(self._handle_in_order, chats.values())))
        # Ids can restart anywhere, so no offset is kept beyond the batch that it confirms.
        self._offset = None
        for payload in batch:
            if payload["update_id"] in stuck:
                raise DatabaseAway("updates are left for the next poll")
            self._offset = payload["update_id"] + 1

    async def drain(self) -> None:
        await asyncio.gather(*self._answering)

    async def _fetch(self) -> list[Payload]:
        asked = {"offset": self._offset, "timeout": POLL_SECONDS, "allowed_updates": UPDATE_KINDS}
        try:
            batch: list[Payload] = await self._bot.do_api_request(
                "getUpdates", asked, read_timeout=POLL_SECONDS + 5
            )
        except TelegramError as error:
            if isinstance(error, Conflict) and "webhook is active" in error.message:
                raise CannotRun(WEBHOOK_IS_SET) from None
            self._note_outage()
            raise
        return batch

    async def _handle_in_order(self, parcels: list[Parcel]) -> int | None:
        """Returns the id of the first update that has to wait for the database."""
        for parcel in parcels:
            try:
                answer = await self._dispatcher.handle(parcel)
            except DatabaseAway:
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
