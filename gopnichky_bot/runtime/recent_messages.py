"""The heights of each chat's latest messages. If they are lost, a board merely may not move."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from telegram import Bot, ChatMember
from telegram.error import TelegramError

from gopnichky_bot.outbox import heights
from gopnichky_bot.outbox.items import BURIED, SHORTEST
from gopnichky_bot.store.transaction import GroupState

_ASK_SECONDS = 1
_MOST_PLACES = 2000
_MOST_MESSAGES = BURIED // SHORTEST + 1


@dataclass
class _Place:
    """A chat, or one of its topics."""

    heights: dict[int, int] = field(default_factory=dict)
    """The height of each recent message, by id."""
    unbroken: bool = False
    """Whether message ids here are consecutive, so that a gap means messages unheard."""
    board: int = 0
    """The message id of a board that may be moved down if it is buried; 0 if there is none."""
    our_own: int = 0
    """The height of the bot's own messages under the board."""


class RecentMessages:
    """Kept in memory, since plain conversation must cost no transaction."""

    def __init__(self) -> None:
        self._places: dict[tuple[int | None, int | None], _Place] = {}
        self._talking: dict[int, bool | None] = {}
        """The chats that seem to deliver plain talk, and whether they do; None if unknown."""

    def hear(self, message: dict[str, Any]) -> bool:
        """Note a message. Returns True, once, when the messages have put a board out of sight."""
        chat = message["chat"]
        topic = message["message_thread_id"] if message.get("is_topic_message") else None
        place = self._place(chat["id"], topic)
        place.heights[int(message["message_id"])] = heights.of_message(message)
        if len(place.heights) > _MOST_MESSAGES:
            del place.heights[min(place.heights)]
        # Only a supergroup numbers its own messages, and a forum's topics share the count.
        place.unbroken = chat["type"] == "supergroup" and not chat.get("is_forum")
        if _is_plain_talk(message):
            # In a basic group, a reply to the bot can come with no original, and looks the same.
            certain = chat["type"] != "group" or self._talking.get(chat["id"])
            _keep(self._talking, chat["id"], certain or None)
        own = place.our_own
        talk = heights.of_talk(place.heights, place.board, unbroken=place.unbroken, our_own=own)
        buried = bool(place.board) and own + talk >= BURIED
        if buried:
            place.board = 0
        return buried

    async def hears_everything(self, bot: Bot, chat_id: int) -> bool:
        """Whether the chat's plain talk reaches the bot. An admin gets it even in privacy mode."""
        if bot.can_read_all_group_messages:
            return True
        if chat_id in self._talking and self._talking[chat_id] is None:
            with suppress(TelegramError):
                member = await bot.get_chat_member(chat_id, bot.id, read_timeout=_ASK_SECONDS)
                _keep(self._talking, chat_id, member.status == ChatMember.ADMINISTRATOR)
        return bool(self._talking.get(chat_id))

    def tell(self, group: GroupState) -> None:
        """Tell the group's outbox what was heard under its board, and note where the board is."""
        if not (board := group.outbox.board):
            return
        where = group.chat_id, board.topic
        place = self._places.get(where) or self._place(*where)
        if max(place.heights, default=0) > (board.message or 0):
            heard, sizes = [*place.heights], [*place.heights.values()]
            group.outbox.note_talk(heard, unbroken=place.unbroken, heights=sizes)
        place.board = 0 if board.buried else board.message or 0
        place.our_own = board.below

    def _place(self, chat_id: int | None, topic: int | None) -> _Place:
        place = self._places.get((chat_id, topic)) or _Place()
        _keep(self._places, (chat_id, topic), place)
        return place


def _keep(latest: dict[Any, Any], key: object, value: object) -> None:
    latest.pop(key, None)
    latest[key] = value
    if len(latest) > _MOST_PLACES:
        del latest[next(iter(latest))]


def _is_plain_talk(message: dict[str, Any]) -> bool:
    """Whether the message looks like one that privacy mode would keep from a bot."""
    # A message in a topic, or under a channel's post, "replies" to the topic or the post.
    replied = message.get("reply_to_message")
    is_a_reply = replied and not {"forum_topic_created", "is_automatic_forward"} & replied.keys()
    text = message.get("text", "/")
    return not (text.startswith("/") or "@" in text or is_a_reply or "via_bot" in message)
