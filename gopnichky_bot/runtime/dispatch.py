"""One update, one committed transaction."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from telegram import Bot, Chat, Update
from telegram.ext import Application, ApplicationBuilder

from core.refusals import Refusal
from gopnichky_bot.handlers import manners
from gopnichky_bot.handlers.routes import NEEDS, OVERHEARD, Handler, handlers
from gopnichky_bot.handlers.visit import Answer, Needs, Visit
from gopnichky_bot.runtime.chatter import Chatter
from gopnichky_bot.runtime.doorman import Doorman
from gopnichky_bot.runtime.rights import Rights
from gopnichky_bot.runtime.taps import TapReader
from gopnichky_bot.services.clerk import Clerk, Repeated
from gopnichky_bot.services.refusals import UnknownButton
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.outages import DatabaseAway
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.store.trial import require_writable
from gopnichky_bot.views import answers
from gopnichky_bot.views.refusals import reason

log = logging.getLogger(__name__)

Payload = dict[str, Any]


@dataclass(frozen=True)
class Parcel:
    """An update that some handler wants."""

    update: Update
    handler: Handler
    match: object

    @property
    def needs(self) -> Needs:
        return NEEDS.get(self.handler.callback, Needs.NOTHING)

    @property
    def chat_id(self) -> int | None:
        """The chat whose lock it needs. For news of an upgrade, that is the old chat."""
        message, chat = self.update.message, self.update.effective_chat
        if chat is None or chat.type == Chat.CHANNEL or chat.is_direct_messages:
            return None
        return (message and message.migrate_from_chat_id) or chat.id

    @property
    def person(self) -> int | None:
        """Who typed or tapped it. None for news of the chat itself, which is never turned away."""
        message, user = self.update.message, self.update.effective_user
        said = self.update.callback_query or (message and (message.text or message.caption))
        return user.id if user and said and self.handler is not OVERHEARD else None


class Dispatcher:
    def __init__(self, bot: Bot, groups: Groups, new_key: Callable[[], str]) -> None:
        self._bot = bot
        self._groups = groups
        self._clerk = Clerk(groups)
        self._new_key = new_key
        self.chatter = Chatter()
        self._taps = TapReader(bot)
        self._rights = Rights(bot, groups.clock)
        self._doorman = Doorman(groups.timing.pace.per_minute, groups.clock)
        # Only ever a handler's context: its own `process_update` swallows errors.
        self._application: Application[Bot, Any, Any, Any, Any, Any] = (
            ApplicationBuilder().bot(bot).updater(None).job_queue(None).build()
        )

    @cached_property
    def _handlers(self) -> list[Handler]:
        return handlers(self._bot.username)

    def route(self, payload: Payload) -> Parcel | None:
        try:
            buried = False
            if "message" in (tap := payload.get("callback_query", ())):
                update = self._taps.read(payload["update_id"], tap)
            else:
                buried = "message" in payload and self.chatter.hear(payload["message"])
                update = Update.de_json(payload, self._bot)
            for handler in self._handlers:
                if match := handler.check_update(update):
                    return Parcel(update, handler, match)
            return Parcel(update, OVERHEARD, None) if buried else None
        except Exception:
            log.exception("unreadable update set aside update=%s", payload["update_id"])
        return None

    async def handle(
        self, parcel: Parcel, after: asyncio.Future[None] | None = None
    ) -> Payload | None:
        """Returns answerCallbackQuery's parameters for a tap, once its effect is committed.

        Only the commit waits for `after`, the chat's previous update.
        Raises `DatabaseAway` if the update must be delivered again.
        """
        if (chat_id := parcel.chat_id) is None:
            answer = Answer(reason(UnknownButton()))
        else:
            answer = await self._admit(parcel, chat_id, after)
        if answer.afterwards:
            with suppress(DatabaseAway):  # the update itself is committed
                await answer.afterwards(self._groups)
        if tap := parcel.update.callback_query:
            words = await asyncio.to_thread(answer.later) if answer.later else answer.words
            return {"callback_query_id": tap.id, "text": words, "show_alert": answer.alert}
        return None

    async def _admit(
        self, parcel: Parcel, chat_id: int, after: asyncio.Future[None] | None
    ) -> Answer:
        update, command = parcel.update, parcel.update.callback_query is None
        person = parcel.person
        if person and not self._doorman.admits(chat_id, person, command=command):
            return Answer(answers.TOO_FAST)
        if update.my_chat_member and chat_id > 0 and not await self._groups.id_of(chat_id):
            return Answer()  # someone who has been erased may well block the bot next
        # Before the transaction, since it is a network call.
        admin = None
        if Needs.ADMIN in parcel.needs:
            admin = await self._rights.is_admin(update)
        elif Needs.OWNER in parcel.needs:
            admin = await self._rights.is_owner(update)
        owner: int | None = 0
        if admin and chat_id < 0 and Needs.OWNERS_ID in parcel.needs:
            owner = await self._rights.owner_of(chat_id)
        if after:
            await asyncio.wait([after])
        try:
            return await self._answer(parcel, chat_id, admin, owner)
        except DatabaseAway:
            if person:
                self._doorman.refund(chat_id, person, command=command)
            raise

    async def _answer(
        self, parcel: Parcel, chat_id: int, admin: bool | None, owner: int | None
    ) -> Answer:
        """A refusal or a bug undoes everything; the update id and the reply then commit alone."""
        update, handler, application = parcel.update, parcel.handler, self._application

        def visit(tx: Transaction) -> Visit:
            made = Visit(application, update, tx, self._new_key, admin, parcel.needs, owner)
            handler.collect_additional_context(made, update, application, parcel.match)
            self.chatter.tell(tx)
            return made

        async def handle(visit: Visit) -> Answer:
            if parcel.person and not (visit.tap or Needs.ANY_TOPIC in visit.needs):
                visit.require_topic()
            return await handler.handle_update(update, application, parcel.match, visit)

        async def act(tx: Transaction) -> Answer:
            if handler is OVERHEARD:  # it is not said to the bot, so only its height is noted
                return await handle(visit(tx))
            return await manners.serve(visit(tx), handle)

        async def refuse(tx: Transaction, refusal: Refusal) -> Answer:
            return await manners.serve_refusal(visit(tx), refusal)

        async def apologise(tx: Transaction) -> Answer:
            return manners.queue(visit(tx), Answer(answers.APOLOGY))

        for use_case in (act, apologise):
            try:
                return await self._clerk.run(
                    chat_id, use_case, request_id=update.update_id, if_refused=refuse
                )
            except Repeated:
                return Answer(answers.REPEATED)
            except DatabaseAway:
                raise
            except Exception:
                await require_writable(self._groups.database)  # or it is no bug, but an outage
                log.exception("update set aside update=%s chat=%s", update.update_id, chat_id)
        return Answer(answers.APOLOGY)
