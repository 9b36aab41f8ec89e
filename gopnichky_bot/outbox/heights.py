"""How much of a 360×640 screen a message takes, in lines of text."""

import re
from collections.abc import Mapping
from typing import Any

from gopnichky_bot.outbox.items import SHORTEST, Screen

_LINE_WIDTH = 38  # characters
_FRAME = SHORTEST - 1  # a name and margins
_QUOTE = _BUTTON_ROW = 2
_PICTURE = 11
_PICTURES = ("photo", "video", "animation", "sticker", "video_note", "location", "poll", "dice")


def lines_of(text: str) -> int:
    return sum(1 + len(line) // _LINE_WIDTH for line in text.split("\n"))


def of_screens(screens: list[Screen], *, quotes: bool) -> int:
    """Of the one message that the bot makes of them."""
    text = re.sub("<[^>]*>", "", "\n\n".join(screen.text for screen in screens))
    extras = sum(_BUTTON_ROW * len(it.keyboard) + _PICTURE * bool(it.chart) for it in screens)
    return _FRAME + lines_of(text) + extras + _QUOTE * quotes


def of_message(message: dict[str, Any]) -> int:
    """Of one that the bot has heard."""
    text, replied = message.get("text") or message.get("caption"), message.get("reply_to_message")
    quotes = replied is not None and "forum_topic_created" not in replied
    picture = any(kind in message for kind in _PICTURES)
    return _FRAME + lines_of(text or "") + _QUOTE * quotes + _PICTURE * picture


def of_talk(heard: Mapping[int, int], board: int, *, unbroken: bool, our_own: int) -> int:
    """Under the board's message, from the heights of those heard, by id.

    Where ids are `unbroken`, they also tell of messages unheard, less the height of `our_own`.
    """
    counted = sum(height for message, height in heard.items() if message > board)
    return max(counted, (max(heard) - board) * SHORTEST - our_own if unbroken else 0)
