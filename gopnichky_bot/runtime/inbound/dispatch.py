"""One update, one committed transaction."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from telegram import Bot, Chat, Update
from telegram.ext import Application, ApplicationBuilder

from core.refusals import Refusal
from gopnichky_bot.handlers import duels, middleware
from gopnichky_bot.handlers.context import Answer, Context, Needs
from gopnichky_bot.handlers.routes import NEEDS, PLAIN_TALK, Handler, handlers
from gopnichky_bot.runtime.inbound.rate_limiter import RateLimiter
from gopnichky_bot.runtime.inbound.rights import Rights
from gopnichky_bot.runtime.inbound.taps import TapReader
from gopnichky_bot.runtime.member_check import MemberCheck
from gopnichky_bot.runtime.recent_messages import RecentMessages
from gopnichky_bot.services.refusals import UnknownButton
from gopnichky_bot.services.unit_of_work import DuplicateRequest, UnitOfWork
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups, NoSuchGroup
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.store.write_check import require_writable
from gopnichky_bot.views.game import answers
from gopnichky_bot.views.refusals import reason

log = logging.getLogger(__name__)

Payload = dict[str, Any]


@dataclass(frozen=True)
class RoutedUpdate:
    """An update that some handler wants."""

    update: Update
    handler: Handler
    match: object

    @property
    def needs(self) -> Needs:
        return NEEDS.get(self.handler.callback, Needs.NOTHING)

    @property
    def chat_id(self) -> int | None:
        """The chat whose lock the update needs. For news of an upgrade, that is the old chat."""
        message, chat = self.update.message, self.update.effective_chat
        if chat is None or chat.type == Chat.CHANNEL or chat.is_direct_messages:
            return None
        if message and message.migrate_from_chat_id:
            return message.migrate_from_chat_id
        return chat.id

    @property
    def person(self) -> int | None:
        """Who typed or tapped. None for plain talk and chat events, which are not rate-limited."""
        message, user = self.update.message, self.update.effective_user
        said = self.update.callback_query or (message and (message.text or message.caption))
        return user.id if user and said and self.handler is not PLAIN_TALK else None

    @property
    def lists_people(self) -> bool:
        """Whether the answer may be a choice of people, as it is to a command with a @username."""
        message = self.update.message
        return Needs.PEOPLE in self.needs or bool(message and " @" in (message.text or ""))


class Dispatcher:
    def __init__(self, bot: Bot, groups: Groups, new_key: Callable[[], str]) -> None:
        self._bot = bot
        self._groups = groups
        self._unit_of_work = UnitOfWork(groups)
        self._unit_of_work_by_id = UnitOfWork(groups, by_id=True)
        self._new_key = new_key
        self.recent_messages = RecentMessages()
        self._taps = TapReader(bot)
        self._rights = Rights(bot, groups.clock)
        self._member_check = MemberCheck(bot, groups)
        self._rate_limiter = RateLimiter(groups.timing.pace.per_minute, groups.clock)
        # Used only to build handlers' contexts, since its `process_update` swallows errors.
        self._application: Application[Bot, Any, Any, Any, Any, Any] = (
            ApplicationBuilder().bot(bot).updater(None).job_queue(None).build()
        )

    @cached_property
    def _handlers(self) -> list[Handler]:
        return handlers(self._bot.username)

    def route(self, payload: Payload) -> RoutedUpdate | None:
        try:
            buried = False
            if "message" in (tap := payload.get("callback_query", ())):
                update = self._taps.read(payload["update_id"], tap)
            else:
                buried = "message" in payload and self.recent_messages.hear(payload["message"])
                update = Update.de_json(payload, self._bot)
            for handler in self._handlers:
                if match := handler.check_update(update):
                    return RoutedUpdate(update, handler, match)
            return RoutedUpdate(update, PLAIN_TALK, None) if buried else None
        except Exception:
            log.exception("unreadable update set aside update=%s", payload["update_id"])
        return None

    async def handle(
        self, routed: RoutedUpdate, after: asyncio.Future[None] | None = None
    ) -> Payload | None:
        """Returns answerCallbackQuery's parameters for a tap, once its effect is committed.

        Only the commit waits for `after`, the chat's previous update.
        Raises `DatabaseAway` if the update must be delivered again.
        """
        if (chat_id := routed.chat_id) is None:
            answer = Answer(reason(UnknownButton()))
        else:
            answer = await self._admit(routed, chat_id, after)
        if answer.afterwards:
            with suppress(DatabaseAway):  # the update itself is committed
                await answer.afterwards(self._groups)
        if tap := routed.update.callback_query:
            if answer.url:
                return {"callback_query_id": tap.id, "url": answer.url}
            words = await asyncio.to_thread(answer.later) if answer.later else answer.words
            return {"callback_query_id": tap.id, "text": words, "show_alert": answer.alert}
        return None

    async def _admit(
        self, routed: RoutedUpdate, chat_id: int, after: asyncio.Future[None] | None
    ) -> Answer:
        update = routed.update
        command = update.callback_query is None
        person = routed.person
        if person and not self._rate_limiter.admits(chat_id, person, command=command):
            return Answer(answers.TOO_FAST)
        if update.my_chat_member and chat_id > 0 and not await self._groups.id_of(chat_id):
            return Answer()  # store nothing: an erased person may well block the bot next
        # Rights are checked before the transaction, since that takes a network call.
        admin = None
        if Needs.ADMIN in routed.needs:
            admin = await self._rights.is_admin(update)
        elif Needs.OWNER in routed.needs:
            admin = await self._rights.is_owner(update)
        owner: int | None = 0
        if admin and chat_id < 0 and Needs.OWNERS_ID in routed.needs:
            owner = await self._rights.owner_of(chat_id)
        if after:
            await asyncio.wait([after])
        try:
            if person and chat_id < 0 and routed.lists_people:
                await self._check_members(chat_id, person)
            return await self._answer(routed, chat_id, admin, owner)
        except DatabaseAway:
            if person:
                self._rate_limiter.refund(chat_id, person, command=command)
            raise

    async def _check_members(self, chat_id: int, asker: int) -> None:
        if group_id := await self._groups.id_of(chat_id):
            with suppress(ValueError):  # a damaged group is dealt with when its handler runs
                await self._member_check.call(group_id, asker)

    async def _answer(
        self, routed: RoutedUpdate, chat_id: int, admin: bool | None, owner: int | None
    ) -> Answer:
        """Run the update's handler in a transaction.

        A refusal or a bug undoes everything; the update id and the reply then commit alone.
        """
        update, handler, application = routed.update, routed.handler, self._application
        elsewhere = await self._group_elsewhere(routed)
        unit_of_work = self._unit_of_work_by_id if elsewhere else self._unit_of_work

        def context(tx: Transaction) -> Context:
            made = Context(application, update, tx, self._new_key, admin, routed.needs, owner)
            handler.collect_additional_context(made, update, application, routed.match)
            if not elsewhere:
                self.recent_messages.tell(tx)
            return made

        async def handle(context: Context) -> Answer:
            if routed.person and not (context.tap or Needs.ANY_TOPIC in context.needs):
                context.require_topic()
            return await handler.handle_update(update, application, routed.match, context)

        async def act(tx: Transaction) -> Answer:
            # Neither is something that this group's chat has asked of the bot.
            if handler is PLAIN_TALK or elsewhere:
                return await handle(context(tx))
            return await middleware.serve(context(tx), handle)

        async def refuse(tx: Transaction, refusal: Refusal) -> Answer:
            if elsewhere:
                return await duels.refused(context(tx), refusal)
            return await middleware.serve_refusal(context(tx), refusal)

        async def apologise(tx: Transaction) -> Answer:
            return middleware.queue(context(tx), Answer(answers.APOLOGY))

        for use_case in (act, apologise):
            try:
                return await unit_of_work.run(
                    elsewhere or chat_id, use_case, request_id=update.update_id, if_refused=refuse
                )
            except DuplicateRequest:
                return Answer(answers.REPEATED)
            except NoSuchGroup:
                return Answer(reason(UnknownButton()))
            except DatabaseAway:
                raise
            except Exception:
                # Raises if the cause is an outage, not a bug.
                await require_writable(self._groups.database)
                log.exception("update set aside update=%s chat=%s", update.update_id, chat_id)
        return Answer(answers.APOLOGY)

    async def _group_elsewhere(self, routed: RoutedUpdate) -> int | None:
        """The group that a duel's tap commits on, in place of its own chat."""
        if not (isinstance(routed.match, re.Match) and routed.person):
            return None
        if Needs.DUELS_GROUP in routed.needs:
            return int(routed.match["group"])
        if Needs.FRIENDS_GROUP in routed.needs:
            return await self._groups.id_of_friends(routed.match["token"], routed.person)
        return None
