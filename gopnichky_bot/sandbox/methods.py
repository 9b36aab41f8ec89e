"""The Bot API's methods, refusing what Telegram refuses. Parameters arrive as a form's do."""

import json
import re
from collections.abc import Callable
from itertools import islice
from urllib.parse import urlsplit

from gopnichky_bot.sandbox.chat import Chat
from gopnichky_bot.sandbox.errors import ApiError, Json, bad_request
from gopnichky_bot.sandbox.limits import admit
from gopnichky_bot.sandbox.markup import length, parse_html, parse_keyboard
from gopnichky_bot.sandbox.messages import Message
from gopnichky_bot.sandbox.telegram import Call, Telegram

ANSWERABLE_SECONDS = 10
_LARGEST_FILE = 50 * 2**20
_FROM_MEMORY = ("getme", "getupdates", "getwebhookinfo")

Method = Callable[[Telegram, Json], object]


def call(telegram: Telegram, method: str, params: Json) -> object:
    error = result = None
    try:
        for fault in telegram.faults:
            prefix, planned_error = fault
            if method.startswith(prefix):
                telegram.faults.remove(fault)
                raise planned_error
        if method.lower() not in METHODS:
            raise ApiError(404, "Not Found")
        if telegram.cut_off and method.lower() not in _FROM_MEMORY:
            raise ApiError(502, "Bad Gateway")
        result = METHODS[method.lower()](telegram, params)
        return result
    except ApiError as refused:
        error = refused
        raise
    finally:
        noted = {key: value for key, value in params.items() if key not in ("photo", "document")}
        telegram.calls.append(Call(telegram.now(), method, noted, error, result))


def send(telegram: Telegram, params: Json) -> Json:
    chat, photo = _writable_chat(telegram, params), params.get("photo")
    if int(params["chat_id"]) != chat.id:
        raise bad_request(
            "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.id
        )
    if chat.direct_messages:
        raise bad_request("channel direct messages topic must be specified")
    if chat.write_forbidden:
        raise bad_request("CHAT_WRITE_FORBIDDEN")
    if chat.bot_status == "restricted" or (photo and not chat.photos_allowed):
        what = "photos" if photo else "text messages"
        raise bad_request(f"not enough rights to send {what} to the chat")
    if params.get("document") and not chat.photos_allowed:
        raise bad_request("not enough rights to send documents to the chat")
    if photo and not (isinstance(photo, bytes) and photo.startswith((b"\xff\xd8", b"\x89PNG"))):
        raise bad_request("IMAGE_PROCESS_FAILED")
    topic = int(params.get("message_thread_id", 0)) or None
    if topic and topic not in chat.topics:
        raise bad_request("message thread not found")
    if topic in chat.closed_topics:
        raise bad_request("TOPIC_CLOSED")
    reply = json.loads(params.get("reply_parameters", "{}"))
    replied = chat.messages.get(reply.get("message_id"))
    if reply and not (replied or reply.get("allow_sending_without_reply")):
        raise bad_request("message to be replied not found")
    if (file := params.get("document")) is not None and not (isinstance(file, bytes) and file):
        raise bad_request("file must be non-empty")
    if file and len(file) > _LARGEST_FILE:
        raise ApiError(413, "Request Entity Too Large")
    text, entities = _formatted(telegram, params, "caption" if photo or file else "text")
    keyboard = parse_keyboard(params.get("reply_markup"), private=chat.kind == "private")
    admit([*chat.windows, telegram.window], telegram.now())
    message = chat.add(telegram.bot, text)
    message.entities, message.keyboard, message.photo = entities, keyboard, photo
    message.topic, message.reply_to = topic, replied
    message.file = file
    message.silent = params.get("disable_notification") in (True, "true")
    telegram.on_write(chat, message)
    return message.to_json(chat.to_json())


def edit(field: str | None) -> Method:
    """Make an edit method that replaces the keyboard, and `field` if one is given."""

    def method(telegram: Telegram, params: Json) -> Json:
        chat = _writable_chat(telegram, params)
        if chat.write_forbidden:
            raise bad_request("CHAT_WRITE_FORBIDDEN")
        if chat.bot_status == "restricted":
            raise bad_request("have no write access to the chat")
        if not (message := _messages(chat, params).get(int(params.get("message_id", 0)))):
            raise bad_request("message to edit not found")
        if message.sender is not telegram.bot:
            raise bad_request("message can't be edited")
        if field and field != ("caption" if message.photo or message.file else "text"):
            raise bad_request(f"there is no {field} in the message to edit")
        before = message.text, message.entities, message.keyboard
        words = _formatted(telegram, params, field) if field else before[:2]
        after = *words, parse_keyboard(params.get("reply_markup"), private=chat.kind == "private")
        if after == before:
            raise bad_request("message is not modified: the new content is exactly the same")
        admit([*chat.windows, telegram.window], telegram.now())
        message.text, message.entities, message.keyboard = after
        telegram.on_write(chat, message)
        return message.to_json(chat.to_json())

    return method


def delete_message(telegram: Telegram, params: Json) -> bool:
    messages = _messages(_writable_chat(telegram, params), params)
    if not (message := messages.get(int(params.get("message_id", 0)))):
        raise bad_request("message to delete not found")
    if message.sender is not telegram.bot or telegram.now() - message.date > 48 * 3600:
        raise bad_request("message can't be deleted")
    del messages[message.id]
    return True


def answer_callback_query(telegram: Telegram, params: Json) -> bool:
    if length(text := params.get("text", "")) > 200:
        raise bad_request("MESSAGE_TOO_LONG")
    url = params.get("url")
    if url and not telegram.start_value(url):
        raise bad_request("URL_INVALID")
    tap = telegram.open_taps.pop(params.get("callback_query_id", ""), None)
    if tap is None or telegram.now() - tap.at > ANSWERABLE_SECONDS:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    tap.answer = text
    tap.url = None if text else url
    tap.alert = params.get("show_alert") in (True, "true")
    tap.answered_at = telegram.now()
    telegram.on_answer(tap)
    return True


def get_chat_member(telegram: Telegram, params: Json) -> Json:
    chat = _writable_chat(telegram, params)
    if int(params["user_id"]) == telegram.bot["id"]:
        return chat.bot_as_a_member()
    if chat.members_hidden:
        raise bad_request("CHAT_ADMIN_REQUIRED")
    if not (member := chat.members.get(int(params["user_id"]))):
        raise bad_request("member not found")
    return member.to_json()


def _get_chat_administrators(telegram: Telegram, params: Json) -> list[Json]:
    return [m.to_json() for m in _writable_chat(telegram, params).members.values() if m.admin]


def _get_me(telegram: Telegram, _: Json) -> Json:
    return telegram.bot | telegram.abilities | {"has_main_web_app": bool(telegram.main_app)}


def get_updates(telegram: Telegram, params: Json) -> list[Json]:
    if telegram.webhook:
        raise ApiError(
            409, "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook"
        )
    _note_allowed_updates(telegram, params)
    offset = int(params.get("offset", 0))
    for confirmed in [update_id for update_id in telegram.pending if update_id < offset]:
        del telegram.pending[confirmed]
    return [p.update for p in islice(telegram.pending.values(), int(params.get("limit", 100)))]


def set_webhook(telegram: Telegram, params: Json) -> bool:
    # Like a self-hosted Bot API server it takes plain HTTP, but it never calls beyond loopback.
    url = params.get("url", "")
    if url and urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1"):
        raise bad_request("bad webhook: Failed to resolve host")
    if not re.fullmatch("[A-Za-z0-9_-]{1,256}", params.get("secret_token", "-")):
        raise bad_request("secret token contains unallowed characters")
    _note_allowed_updates(telegram, params)
    telegram.webhook = dict(params) if url else {}
    if params.get("drop_pending_updates") == "true":
        telegram.pending.clear()
    for pending in list(telegram.pending.values()):
        telegram.on_update(pending)
    return True


def get_webhook_info(telegram: Telegram, params: Json) -> Json:
    errors = {key: value for key, value in telegram.webhook.items() if key.startswith("last_error")}
    return {
        "url": telegram.webhook.get("url", ""),
        "has_custom_certificate": False,
        "pending_update_count": len(telegram.pending),
        **errors,
    }


def set_my_commands(telegram: Telegram, params: Json) -> bool:
    commands = json.loads(params["commands"])
    for entry in commands:
        if not re.fullmatch("[a-z0-9_]{1,32}", entry["command"]):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 1 <= length(entry["description"]) <= 256:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    telegram.profile[_scope(params)] = commands
    return True


def _set_chat_menu_button(telegram: Telegram, params: Json) -> bool:
    button = json.loads(params.get("menu_button", '{"type": "default"}'))
    if button["type"] == "web_app":  # its address is held to the same rules as any button's
        key = {"text": button["text"], "web_app": button["web_app"]}
        parse_keyboard(json.dumps({"inline_keyboard": [[key]]}), private=True)
    if button["type"] != "default":  # which, for all users at once, changes nothing
        telegram.menu_button = button
    return True


def _scope(params: Json) -> str:
    return str(json.loads(params.get("scope", "{}")).get("type", "default"))


def _described(field: str) -> Method:
    return lambda telegram, _: {field: telegram.profile.get(field, "")}


def describe(field: str, longest: int) -> Method:
    def method(telegram: Telegram, params: Json) -> bool:
        if length(params.get(field, "")) > longest:
            raise bad_request(f"{field} is too long")
        telegram.profile[field] = params.get(field, "")
        return True

    return method


METHODS: dict[str, Method] = {
    "getme": _get_me,
    "sendmessage": send,
    "sendphoto": send,
    "senddocument": send,
    "editmessagetext": edit("text"),
    "editmessagecaption": edit("caption"),
    "editmessagereplymarkup": edit(None),
    "deletemessage": delete_message,
    "answercallbackquery": answer_callback_query,
    "getchatmember": get_chat_member,
    "getchatadministrators": _get_chat_administrators,
    "getmycommands": lambda telegram, params: telegram.profile.get(_scope(params), []),
    "getmydescription": _described("description"),
    "getmyshortdescription": _described("short_description"),
    "getchatmenubutton": lambda telegram, _: telegram.menu_button,
    "setchatmenubutton": _set_chat_menu_button,
    "getupdates": get_updates,
    "setwebhook": set_webhook,
    "deletewebhook": set_webhook,
    "getwebhookinfo": get_webhook_info,
    "setmycommands": set_my_commands,
    "setmydescription": describe("description", 512),
    "setmyshortdescription": describe("short_description", 120),
}


def _writable_chat(telegram: Telegram, params: Json) -> Chat:
    chat = telegram.chats.get(chat_id := int(params.get("chat_id", 0)))
    if chat is None and chat_id in telegram.users:
        raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")
    if chat is None or chat.bot_status == "left":
        raise bad_request("chat not found")
    if chat.bot_status == "kicked":
        private = chat.kind == "private"
        why = "blocked by the user" if private else f"kicked from the {chat.kind} chat"
        raise ApiError(403, f"Forbidden: bot was {why}")
    return chat


def _messages(chat: Chat, params: Json) -> dict[int, Message]:
    return chat.former_ids.get(int(params["chat_id"]), chat.messages)


def _formatted(telegram: Telegram, params: Json, field: str) -> tuple[str, list[Json]]:
    text, entities = params.get(field, ""), list[Json]()
    if params.get("parse_mode") == "HTML":
        text, entities = parse_html(text, telegram.users)
    elif params.get("parse_mode"):
        raise bad_request("unsupported parse_mode")
    if field == "text" and not text.strip():
        raise bad_request("message text is empty")
    if length(text) > (4096 if field == "text" else 1024):
        raise bad_request(
            "message is too long" if field == "text" else "message caption is too long"
        )
    return text, entities


def _note_allowed_updates(telegram: Telegram, params: Json) -> None:
    if "allowed_updates" in params:
        telegram.allowed_updates = json.loads(params["allowed_updates"])
