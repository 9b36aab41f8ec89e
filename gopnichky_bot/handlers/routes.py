"""Which handler gets which update. Buttons already sent must keep working: only add to this."""

import re
from collections.abc import Callable, Coroutine
from typing import Any

from telegram import Update
from telegram.ext import (
    BaseHandler,
    CallbackQueryHandler,
    ChatMemberHandler,
    CommandHandler,
    MessageHandler,
    filters,
)

from gopnichky_bot.handlers import chat, table, wallets
from gopnichky_bot.handlers.visit import Answer, Visit

Callback = Callable[[Update, Visit], Coroutine[Any, Any, Answer]]
Handler = BaseHandler[Update, Visit, Answer]

UPDATE_KINDS = ["message", "callback_query", "my_chat_member"]
NEED_ADMIN_RIGHTS = {table.cancel, chat.nalashtuvannya, chat.change_rule}

TAG = "(?P<tag>[0-9a-f]{8})"
TERMS = "(?P<mode>blind|strategy):(?P<ace>14|1)"
PAGE = "(?P<page>[0-9]{1,4})"
BUTTONS: dict[str, Callback] = {
    f"lay:{TAG}:(?P<round>[0-9]{{1,2}})(?::(?P<card>[1-9]|1[0-3]))?": table.lay,
    f"hand:{TAG}": table.hand,
    f"auto:{TAG}": table.autoplay,
    f"join:{TAG}:{TERMS}": table.join,
    f"leave:{TAG}": table.leave,
    f"start:{TAG}": table.start,
    f"cancel:{TAG}": table.cancel,
    f"terms:{TAG}:{TERMS}": table.change_terms,
    f"bot:{TAG}:(?P<seen>[0-7])": table.seat_computer,
    "again:(?P<past>[0-9a-f]{8}):(?P<number>[0-9]{1,9})": table.rematch,
    "play(?P<friendly>:0)?": table.play,
    "bonus": wallets.bonus,
    f"top:{PAGE}": wallets.top,
    f"wallets:{PAGE}": wallets.balans,
    f"history:(?P<owner>[0-9]{{1,19}}):{PAGE}": wallets.istoriya,
    "set:(?P<rule>[a-z_]+):(?P<choice>[A-Za-z0-9]+)": chat.change_rule,
}
COMMANDS: dict[tuple[str, ...], Callback] = {
    ("gra", "hra", "game"): table.gra,
    ("skasuvaty", "cancel"): table.cancel,
    ("slovo",): table.slovo,
    ("perevirka",): table.perevirka,
    ("balans", "balance"): wallets.balans,
    ("top",): wallets.top,
    ("bonus",): wallets.bonus,
    ("perekaz",): wallets.perekaz,
    ("istoriya",): wallets.istoriya,
    ("stat",): wallets.stat,
    ("nalashtuvannya",): chat.nalashtuvannya,
    ("pravyla", "rules"): chat.pravyla,
    ("start",): chat.start,
    ("help",): chat.help_,
    ("privacy",): chat.privacy,
}
CYRILLIC: dict[str, Callback] = {"гра": table.gra, "баланс": wallets.balans, "топ": wallets.top}


def handlers(username: str) -> list[Handler]:
    # Neither editing a command nor forwarding someone else's runs it.
    said = filters.UpdateType.MESSAGE & (~filters.FORWARDED | filters.IS_AUTOMATIC_FORWARD)

    def cyrillic(name: str) -> filters.BaseFilter:
        return said & filters.Regex(re.compile(rf"^/{name}(@{username})?(\s|$)", re.IGNORECASE))

    return [
        *(CallbackQueryHandler(callback, rf"{data}\Z") for data, callback in BUTTONS.items()),
        CallbackQueryHandler(chat.unknown_button),
        *(CommandHandler(names, callback, said) for names, callback in COMMANDS.items()),
        *(MessageHandler(cyrillic(name), callback) for name, callback in CYRILLIC.items()),
        MessageHandler(filters.StatusUpdate.MIGRATE, chat.upgrade),
        MessageHandler(said & filters.ChatType.PRIVATE & filters.TEXT, chat.help_),
        ChatMemberHandler(chat.membership, ChatMemberHandler.MY_CHAT_MEMBER),
    ]
