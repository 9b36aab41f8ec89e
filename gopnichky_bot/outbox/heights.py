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
    """The height of the one message that the bot makes of these screens."""
    text = re.sub("<[^>]*>", "", "\n\n".join(screen.text for screen in screens))
    height = _FRAME + lines_of(text)
    for screen in screens:
        height += _BUTTON_ROW * len(screen.keyboard)
        if screen.chart:
            height += _PICTURE
    if quotes:
        height += _QUOTE
    return height


def of_message(message: dict[str, Any]) -> int:
    """The height of a message that the bot has received."""
    text = message.get("text") or message.get("caption") or ""
    height = _FRAME + lines_of(text)
    replied = message.get("reply_to_message")
    if replied is not None and "forum_topic_created" not in replied:
        height += _QUOTE
    if any(kind in message for kind in _PICTURES):
        height += _PICTURE
    return height


def of_talk(heard: Mapping[int, int], board: int, *, unbroken: bool, our_own: int) -> int:
    """The height of people's messages under the board. `heard` holds heights by message id.

    Where ids are `unbroken` (consecutive), the newest id also reveals messages that the bot has
    not heard. That estimate leaves out `our_own`, the height of the bot's own messages.
    """
    counted = sum(height for message, height in heard.items() if message > board)
    estimated = (max(heard) - board) * SHORTEST - our_own if unbroken else 0
    return max(counted, estimated)
