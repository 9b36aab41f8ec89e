"""The ids of the latest messages heard in each chat. A hint: losing it only spares a move."""

from collections import OrderedDict, deque
from typing import Any

from telegram import Chat

from gopnichky_bot.outbox.letters import BURIED
from gopnichky_bot.store.transaction import Transaction

_MOST_PLACES = 2000


class Chatter:
    """In memory, since plain conversation must cost no transaction."""

    def __init__(self) -> None:
        self._heard: OrderedDict[tuple[int, int | None], deque[int]] = OrderedDict()

    def hear(self, message: dict[str, Any]) -> None:
        topic = message.get("message_thread_id") if message.get("is_topic_message") else None
        place = message["chat"]["id"], topic
        heard = self._heard.setdefault(place, deque(maxlen=BURIED))
        if message["message_id"] not in heard:
            heard.append(int(message["message_id"]))
        self._heard.move_to_end(place)
        if len(self._heard) > _MOST_PLACES:
            self._heard.popitem(last=False)

    def tell(self, tx: Transaction, chat: Chat) -> None:
        if (board := tx.outbox.board) and chat.id == tx.chat_id:
            heard = self._heard.get((chat.id, None if board.detour else board.thread), ())
            # Only a supergroup numbers its own messages, and a forum's topics share the count.
            unbroken = chat.type == Chat.SUPERGROUP and not chat.is_forum
            tx.outbox.note_chatter(heard, unbroken=unbroken)
