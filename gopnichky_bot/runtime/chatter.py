"""The ids of the latest messages heard in each chat. A hint: losing it only spares a move."""

from collections import deque
from typing import Any

from gopnichky_bot.outbox.letters import BURIED
from gopnichky_bot.store.transaction import GroupState

_MOST_PLACES = 2000


class Chatter:
    """In memory, since plain conversation must cost no transaction."""

    def __init__(self) -> None:
        self._places: dict[tuple[int | None, int | None], tuple[deque[int], bool]] = {}

    def hear(self, message: dict[str, Any]) -> None:
        chat, number = message["chat"], int(message["message_id"])
        topic = message["message_thread_id"] if message.get("is_topic_message") else None
        place = chat["id"], topic
        heard, _ = self._places.pop(place, (deque[int](maxlen=BURIED), False))
        if number not in heard:
            heard.append(number)
        # Only a supergroup numbers its own messages, and a forum's topics share the count.
        self._places[place] = heard, chat["type"] == "supergroup" and not chat.get("is_forum")
        if len(self._places) > _MOST_PLACES:
            del self._places[next(iter(self._places))]

    def tell(self, group: GroupState) -> None:
        board = group.outbox.board
        place = group.chat_id, board.topic if board else None
        heard, unbroken = self._places.get(place, (deque[int](), False))
        group.outbox.note_chatter(heard, unbroken=unbroken)
