"""Reading a tap's JSON. Building python-telegram-bot's objects is much of a tap's work."""

import json
from functools import lru_cache
from typing import Any

from telegram import Bot, CallbackQuery, Message, Update, User

_UNREAD = {"entities", "caption_entities", "from", "photo"}
_EDITED = {"text", "caption", "edit_date", "reply_markup"}
_LEFT_OUT = _UNREAD | _EDITED


class TapReader:
    """Caches parsed messages without the fields that edits change, so a game's taps share one."""

    def __init__(self, bot: Bot) -> None:
        self._message = lru_cache(512)(lambda stored: Message.de_json(json.loads(stored), bot))
        self._user = lru_cache(2048)(lambda stored: User.de_json(json.loads(stored), bot))

    def read(self, update_id: int, tap: dict[str, Any]) -> Update:
        tapped = tap["message"]
        stable = {key: value for key, value in tapped.items() if key not in _LEFT_OUT}
        query = CallbackQuery(
            tap["id"],
            self._user(json.dumps(tap["from"])),
            tap["chat_instance"],
            self._message(json.dumps(stable)),
            tap.get("data"),
            api_kwargs={"keyboard": tapped.get("reply_markup", {}).get("inline_keyboard", ())},
        )
        return Update(update_id, callback_query=query)
