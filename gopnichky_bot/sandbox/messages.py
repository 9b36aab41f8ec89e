"""Messages and taps, as the members of a chat see them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from gopnichky_bot.sandbox.errors import Json


@dataclass
class Message:
    id: int
    date: float
    sender: Json
    text: str
    entities: list[Json] = field(default_factory=list)
    keyboard: list[list[Json]] = field(default_factory=list)
    photo: bytes | None = None
    topic: int | None = None
    reply_to: "Message | None" = None
    extra: Json = field(default_factory=dict)
    file: bytes | None = None
    silent: bool = False
    chat_id: int | None = None
    """The chat's id when the message was posted. An upgrade leaves messages under the old id."""

    @property
    def buttons(self) -> list[Json]:
        return [button for row in self.keyboard for button in row]

    @property
    def root(self) -> "Message":
        """The first message of its reply thread."""
        return self.reply_to.root if self.reply_to else self

    def button(self, label: str) -> Json | None:
        """Find a button by its words, ignoring an emoji before them and a name or a price after."""
        return next((b for b in self.buttons if label in _readings(b["text"])), None)

    def to_json(self, chat: Json, *, nested: bool = False) -> Json:
        body = {"message_id": self.id, "date": int(self.date), "chat": chat, "from": self.sender}
        optional: Json = {"reply_markup": self.keyboard and {"inline_keyboard": self.keyboard}}
        if self.photo:
            size = {"file_id": "photo", "file_unique_id": "photo", "width": 1, "height": 1}
            optional |= {"photo": [size], "caption": self.text, "caption_entities": self.entities}
        elif self.file:
            file = {"file_id": "file", "file_unique_id": "file"}
            optional |= {"document": file, "caption": self.text, "caption_entities": self.entities}
        else:
            optional |= {"text": self.text, "entities": self.entities}
        if self.topic:
            optional |= {"message_thread_id": self.topic, "is_topic_message": True}
        elif self.reply_to and chat["type"] == "supergroup":
            optional["message_thread_id"] = self.root.id
        if self.reply_to and not nested:
            optional["reply_to_message"] = self.reply_to.to_json(chat, nested=True)
        return body | {key: value for key, value in optional.items() if value} | self.extra


@dataclass
class Tap:
    update: Json
    at: float
    answer: str | None = None
    alert: bool = False
    url: str | None = None
    """The link that the app opens. With a text too, Desktop and Android ignore it."""
    answered_at: float | None = None


@lru_cache(maxsize=1024)
def _readings(label: str) -> tuple[str, ...]:
    first, _, rest = label.partition(" ")
    words = label if any(map(str.isalnum, first)) else rest
    return label, words, re.split(" · |: ", words)[0]
