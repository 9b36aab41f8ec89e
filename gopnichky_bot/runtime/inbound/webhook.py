"""The webhook. It answers 200 only after the update's transaction commits."""

import hmac
import json
import logging
from collections.abc import Callable

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest, TelegramError

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.handlers.routes import UPDATE_KINDS
from gopnichky_bot.runtime.inbound.dispatch import Dispatcher, Payload, RoutedUpdate
from gopnichky_bot.runtime.jobs.dealer import Dealer
from gopnichky_bot.store.db.outages import DatabaseAway

log = logging.getLogger(__name__)

PATH = "/telegram"
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
LARGEST_BODY = 1024 * 1024
CHECK_SECONDS = 5
LONGEST_BACKOFF = 120


class Webhook:
    def __init__(
        self, bot: Bot, dispatcher: Dispatcher, dealer: Dealer, base_url: str, secret: str
    ) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self.url = base_url + PATH
        self._secret = secret
        self._outages = dealer.outages
        self._registered = False
        self._answered_503 = False
        self._failing_since = self._backlog_until = 0.0
        self._last_error: object = None
        self.on_handled: Callable[[RoutedUpdate, float], None] = lambda *_: None
        """Gets each update once it is committed, with the moment at which it came."""

    async def receive(self, request: web.Request) -> web.Response:
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret.encode()):
            raise web.HTTPForbidden
        came = self._outages.clock.now()
        routed = self._dispatcher.route(await _payload(request))
        if routed is None:
            return web.Response()
        try:
            with self._outages.receiving(routed.chat_id):
                answer = await self._dispatcher.handle(routed)
        except DatabaseAway as away:
            log.warning("update put off reason=%s", away)
            self._answered_503 = True
            # Without Retry-After, Telegram would back off for up to 2 minutes, and it keeps a tap
            # for little longer than that.
            raise web.HTTPServiceUnavailable(headers={"Retry-After": "1"}) from None
        self.on_handled(routed, came)
        if answer:
            return web.json_response({"method": "answerCallbackQuery", **answer})
        return web.Response()

    async def step(self, now: float) -> None:
        """Register the webhook, and again whenever Telegram has lost it or its secret."""
        try:
            info = await self._bot.get_webhook_info()
            fresh = info.last_error_date not in (None, self._last_error)
            error = (info.last_error_message or "") if fresh else ""
            self._last_error = info.last_error_date
            self._follow_the_backlog(error, pending=info.pending_update_count)
            if info.url != self.url:
                self._outages.note_outage()
            if "403" in error or info.url != self.url or not self._registered:
                await self._register()
        except TelegramError:
            self._outages.note_trouble("webhook")
            raise
        self._outages.note_recovery("webhook")

    def _follow_the_backlog(self, error: str, pending: int) -> None:
        """Count it as an outage while taps are stuck in Telegram's backlog.

        Telegram backs off for about as long as deliveries have been failing.
        """
        now = self._outages.clock.steady()
        answered_503 = self._answered_503
        self._answered_503 = False
        if not pending:
            self._backlog_until = 0
        elif error and not (answered_503 and "503" in error):  # our 503 concerns one chat only
            if now > self._backlog_until + 2 * CHECK_SECONDS:
                # One error is no outage, unless errors may have been going on before we looked.
                unseen = not self._registered or "403" in error
                self._failing_since = now - LONGEST_BACKOFF if unseen else now
            self._backlog_until = now + min(now - self._failing_since, LONGEST_BACKOFF)
            self._outages.hold()
        if now < self._backlog_until:
            self._outages.note_outage()

    async def _register(self) -> None:
        try:
            await self._bot.set_webhook(
                self.url, secret_token=self._secret, allowed_updates=UPDATE_KINDS
            )
        except BadRequest as error:
            if self._registered:
                raise
            raise CannotRun(
                f"Telegram refuses WEBHOOK_URL ({error}): use the app's public https address."
            ) from None
        self._registered = True
        log.info("webhook registered")


async def _payload(request: web.Request) -> Payload:
    if (request.content_length or 0) > LARGEST_BODY:
        raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
    try:
        payload = json.loads(await request.read())
    except (ValueError, RecursionError):
        raise web.HTTPBadRequest(text="not JSON") from None
    update_id = payload.get("update_id") if isinstance(payload, dict) else None
    if type(update_id) is not int or not 0 <= update_id < 2**63:
        raise web.HTTPBadRequest(text="not an update")
    return dict(payload)
