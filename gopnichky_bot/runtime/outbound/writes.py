"""Telegram's methods for writing to a chat, and what its errors mean."""

import warnings
from datetime import timedelta
from typing import Any

from telegram import Bot, LinkPreviewOptions, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError, TimedOut

from gopnichky_bot.outbox.items import Button, Screen
from gopnichky_bot.outbox.outcomes import Delivered, Failed, Flooded, Outcome, Upgraded
from gopnichky_bot.runtime.outbound.transport import call_raw

# Every 429 would log that `retry_after` is to change its type; `retry_seconds` takes either.
warnings.filterwarnings("ignore", ".*attribute `retry_after`")

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
BAD_REQUESTS: dict[str, Outcome] = {
    "message is not modified": Delivered(),
    "message to edit not found": Failed.MESSAGE_GONE,
    "message can't be edited": Failed.MESSAGE_GONE,
    "message_id_invalid": Failed.MESSAGE_GONE,
    "message to be replied not found": Failed.COMMAND_GONE,
    "message thread not found": Failed.TOPIC_GONE,
    "topic_closed": Failed.TOPIC_GONE,
    "topic_deleted": Failed.TOPIC_GONE,
    "not enough rights to send text": Failed.MUTED,
    "have no write access": Failed.MUTED,
    "chat not found": Failed.MUTED,
    # Errors that the Bot API server does not translate arrive as raw codes.
    "chat_write_forbidden": Failed.MUTED,
    "chat_send_plain_forbidden": Failed.MUTED,
    "chat_restricted": Failed.MUTED,
    "chat_admin_required": Failed.MUTED,
    "user_banned_in_channel": Failed.MUTED,
    "channel_private": Failed.MUTED,
    "peer_id_invalid": Failed.MUTED,
    **dict.fromkeys(("url", "button_type_invalid", "web app", "web_app"), Failed.LINK_REFUSED),
}


async def send(
    bot: Bot,
    chat_id: int,
    thread: int | None,
    reply_to: int | None,
    screen: Screen,
    picture: bytes | None,
    *,
    silent: bool = False,
    file: tuple[str, bytes] | None = None,
) -> int:
    options: dict[str, Any] = {"message_thread_id": thread, **_formatting(screen)}
    if silent:
        options["disable_notification"] = True
    if reply_to:
        options["reply_parameters"] = ReplyParameters(reply_to, allow_sending_without_reply=True)
    if file:
        name, content = file
        sent = await bot.send_document(chat_id, content, screen.text, filename=name, **options)
        return sent.id
    if picture:
        photo = await bot.send_photo(chat_id, picture, screen.text, filename="g.jpg", **options)
        return photo.id
    words = {"chat_id": chat_id, "text": screen.text, "link_preview_options": NO_PREVIEW}
    return int((await call_raw(bot, "sendMessage", words | options))["message_id"])


async def edit(bot: Bot, chat_id: int, message: int, screen: Screen) -> None:
    # Most writes are edits, and `edit_message_text` would parse a reply that nothing reads.
    where = {"chat_id": chat_id, "message_id": message, "link_preview_options": NO_PREVIEW}
    await call_raw(bot, "editMessageText", {"text": screen.text, **where, **_formatting(screen)})


async def clean_up(bot: Bot, chat_id: int, message: int, *, delete: bool) -> None:
    if delete:
        await bot.delete_message(chat_id, message)
    else:
        await bot.edit_message_reply_markup(chat_id, message)


async def telegram_is_reachable(bot: Bot, seconds: float) -> bool:
    """Probe with `getMyCommands`, since the Bot API server answers `getMe` from memory."""
    try:
        await bot.get_my_commands(read_timeout=seconds)
    except TelegramError as error:
        return isinstance(error, RetryAfter | BadRequest)
    return True


def outcome_of(error: Exception) -> Outcome:
    match error:
        case RetryAfter():
            return Flooded(retry_seconds(error))
        case ChatMigrated(new_chat_id=chat_id):
            return Upgraded(chat_id)
        case BadRequest(message=said):
            meanings = (meaning for words, meaning in BAD_REQUESTS.items() if words in said.lower())
            return next(meanings, Failed.REJECTED)
        case Forbidden():
            return Failed.REMOVED
        case TimedOut() | TimeoutError():
            return Failed.UNSURE
    return Failed.UNREACHABLE


def retry_seconds(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _formatting(screen: Screen) -> dict[str, Any]:
    markup = {"inline_keyboard": [list(map(_button, row)) for row in screen.keyboard]}
    return {"parse_mode": ParseMode.HTML, "reply_markup": markup if screen.keyboard else None}


def _button(button: Button) -> dict[str, Any]:
    parts = {"text": button.label, "callback_data": button.data, "url": button.url}
    more = {"style": button.style, "web_app": button.web_app and {"url": button.web_app}}
    return {name: value for name, value in (parts | more).items() if value}
