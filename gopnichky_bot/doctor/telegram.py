"""Checks of the token, the webhook or polling, the public address and the owner."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp
from telegram import Bot, User, WebhookInfo
from telegram.error import BadRequest, Forbidden, InvalidToken, TelegramError
from yarl import URL

from gopnichky_bot.app import make_bot
from gopnichky_bot.config.settings import Settings
from gopnichky_bot.doctor.findings import Finding, fault, fine, note
from gopnichky_bot.doctor.sample_messages import try_each_kind
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.runtime.inbound.webhook import PATH
from gopnichky_bot.runtime.outbound.transport import TIMEOUT, AiohttpRequest, proxy_for
from gopnichky_bot.runtime.outbound.writes import telegram_is_reachable
from gopnichky_bot.tls import trusting_context

_RECENT_SECONDS = 600
_LONG_BACKLOG = 100


async def check(settings: Settings, chat_id: int | None) -> AsyncIterator[Finding]:
    try:
        proxy = proxy_for(settings.telegram_api_url)
    except CannotRun as error:
        yield fault("proxy", str(error))
        return
    request = AiohttpRequest(proxy=proxy)
    bot = make_bot(settings, request)
    try:
        await bot.initialize()
        where = " in the test environment" if settings.telegram_test_environment else ""
        yield fine("token", f"@{bot.username}{where}{', through a proxy' if proxy else ''}")
        if not await telegram_is_reachable(bot, TIMEOUT):
            yield fault("line", "the Bot API server cannot reach Telegram: check its network")
        yield _privacy(bot.bot)
        info = await bot.get_webhook_info()
        yield _webhook(info, settings)
        yield _backlog(info)
        yield await _public_address(settings, registered=bool(info.url))
        yield await _pages(settings.page_address)
        if settings.page_address:
            yield _mini_app(bot.bot, settings.page_address)
        yield await _owner(bot, settings.owner_id)
        if chat_id is not None:
            async for finding in try_each_kind(
                bot, chat_id, Pace(settings.group_writes_per_minute)
            ):
                yield finding
    except InvalidToken:
        yield fault(
            "token",
            "Telegram rejects it: ask @BotFather for BOT_TOKEN. "
            "One from the test environment needs TELEGRAM_TEST_ENVIRONMENT=1, and no other does",
        )
    except TelegramError as error:
        cure = "check the network, TELEGRAM_API_URL and HTTPS_PROXY"
        yield fault("token", f"cannot reach {settings.telegram_api_url} ({error}): {cure}")
    finally:
        await request.shutdown()


def _privacy(me: User) -> Finding:
    if me.can_join_groups is False:
        return fault("groups", "the bot may not join them: send @BotFather /setjoingroups")
    if me.can_read_all_group_messages:
        return fine("privacy mode", "off, so every spelling of a command arrives")
    return fine("privacy mode", f"on, so /gra@{me.username} is surer to arrive than a bare /gra")


def _webhook(info: WebhookInfo, settings: Settings) -> Finding:
    wanted = settings.webhook_url and settings.webhook_url + PATH
    if not info.url:
        if wanted:
            return note("webhook", "not registered yet: `gopnichky run` does that")
        return fine("webhook", "none, so the bot polls")
    if info.url != wanted:
        cure = "stop that one first" if wanted else "set WEBHOOK_URL, or run with --drop-webhook"
        # Show only the host: another program may keep a secret in the path.
        return fault("webhook", f"another is registered, at {urlsplit(info.url).hostname}: {cure}")
    if not info.last_error_date:
        return fine("webhook", "registered, with no error")
    ago = time.time() - info.last_error_date.timestamp()
    error = f"its last error, {ago / 60:.0f} min ago, was «{info.last_error_message}»"
    if ago < _RECENT_SECONDS and info.pending_update_count:
        return fault("webhook", f"{error}: see that the bot is running at WEBHOOK_URL")
    return note("webhook", f"registered; {error}")


def _backlog(info: WebhookInfo) -> Finding:
    waiting = f"{info.pending_update_count} updates are waiting"
    if info.pending_update_count >= _LONG_BACKLOG:
        return fault("backlog", f"{waiting}: start the bot, or see in its log why it is stuck")
    return fine("backlog", waiting)


async def _owner(bot: Bot, owner_id: int | None) -> Finding:
    if owner_id is None:
        return fine("owner", "none: with OWNER_ID, the bot tells you of its troubles")
    try:
        await bot.get_chat_member(owner_id, owner_id)  # finds the chat without writing to it
    except (BadRequest, Forbidden) as error:
        cure = f"check OWNER_ID, and press Start in a private chat with @{bot.username}"
        return fault("owner", f"Telegram said «{error.message}»: {cure}")
    return fine("owner", f"Telegram knows them, and --chat {owner_id} tries writing to them")


async def _public_address(settings: Settings, *, registered: bool) -> Finding:
    check = "public address"
    address = settings.webhook_url
    if address is None:
        return fine(check, "none is needed for polling")
    url = urlsplit(address)
    official = settings.telegram_api_url == Settings.model_fields["telegram_api_url"].default
    if official and (url.scheme != "https" or url.port not in (None, 80, 88, 443, 8443)):
        return fault(check, "Telegram needs https, on port 443, 80, 88 or 8443: mend WEBHOOK_URL")
    try:
        health = json.loads(await _fetch(f"{address}/healthz"))
        unwell = [f"{part} is {state}" for part, state in health.items() if state != "ok"]
    except _Redirected as redirect:
        return fault(check, f"{redirect}, and Telegram does not follow: put that in WEBHOOK_URL")
    except (aiohttp.ClientError, TimeoutError, ValueError, AttributeError) as error:
        silent = f"the bot does not answer at {address}/healthz ({type(error).__name__})"
        if not registered:
            return note(check, f"{silent}: look again once it is running")
        return fault(check, f"{silent}: start it, or mend WEBHOOK_URL or the proxy before it")
    if unwell:
        return fault(check, f"the bot answers that {', '.join(unwell)}: see its log")
    return fine(check, f"{address} answers")


async def _pages(address: str | None) -> Finding:
    if address is None:
        return fine("pages", "off: PUBLIC_URL turns on the table and the replays")
    if (url := urlsplit(address)).scheme != "https" and url.hostname != "127.0.0.1":
        return fault("pages", "Telegram opens a Mini App by https only: mend PUBLIC_URL")
    try:
        with suppress(aiohttp.ClientError, TimeoutError):
            if b"static/table.css" in await _fetch(f"{address}/"):
                return await _socket(address)
    except _Redirected as redirect:
        harm = "where Android's back button and links stop working"
        return fault("pages", f"{redirect}, {harm}: put that in PUBLIC_URL and in @BotFather")
    return note("pages", f"no table at {address}/: start the bot, or mend PUBLIC_URL or its proxy")


async def _socket(address: str) -> Finding:
    """Check that the WebSocket gets through. The bot's refusal of an empty token proves it."""
    with suppress(aiohttp.ClientError, TimeoutError, TypeError, ValueError):
        async with (
            asyncio.timeout(TIMEOUT),
            aiohttp.ClientSession() as http,
            http.ws_connect(
                f"{address}/socket", ssl=trusting_context(), proxy=proxy_for(address)
            ) as socket,
        ):
            await socket.send_json({"token": ""})
            if "refused" in await socket.receive_json():
                return fine("pages", f"the table is at {address}/, and its WebSocket answers")
    return fault(
        "pages",
        f"no WebSocket gets through to {address}/socket, so no table will connect: let the proxy "
        "pass the upgrade. In nginx: proxy_http_version 1.1; proxy_set_header Upgrade "
        "$http_upgrade; proxy_set_header Connection upgrade;",
    )


def _mini_app(me: User, address: str) -> Finding:
    if me.has_main_web_app:
        return fine("mini app", f"there is one; Telegram does not say whether it is {address}/")
    cure = f"in @BotFather, Bot Settings > Configure Mini App, enable it with {address}/"
    return note("mini app", f"none, so the table opens only in private chats: {cure}")


class _Redirected(Exception): ...


async def _fetch(address: str) -> bytes:
    """The body at this address. Raises `_Redirected` on a redirect to another origin."""

    async def stay(
        request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if (origin := request.url.origin()) != URL(address).origin():
            raise _Redirected(f"{address} redirects to {origin}")
        return await send(request)

    timeout = aiohttp.ClientTimeout(total=TIMEOUT)
    async with (
        aiohttp.ClientSession(timeout=timeout, middlewares=[stay]) as http,
        http.get(address, ssl=trusting_context(), proxy=proxy_for(address)) as reply,
    ):
        return await reply.read()
