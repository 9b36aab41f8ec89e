"""A chat, and everything that its members can do in it."""

import re
from dataclasses import dataclass

from gopnichky_bot.sandbox.errors import Json
from gopnichky_bot.sandbox.limits import Window
from gopnichky_bot.sandbox.messages import Message, Tap
from gopnichky_bot.sandbox.updates import Updates

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
CHANNEL_USER = {"id": 136817688, "is_bot": True, "first_name": "Channel"}
_SERVICE_USER = {"id": 777000, "is_bot": False, "first_name": "Telegram"}
CHANNEL = {"id": -1009000000001, "type": "channel", "title": "Канал"}
PERMISSIONS = (
    "change_info invite_users pin_messages manage_topics edit_tag react_to_messages send_messages "
    "send_audios send_documents send_photos send_videos send_video_notes send_voice_notes "
    "send_polls send_other_messages add_web_page_previews"
)
_ADMIN_RIGHTS = (
    "be_edited manage_chat delete_messages manage_video_chats restrict_members promote_members "
    "change_info invite_users post_stories edit_stories delete_stories send_welcome_messages"
)


class Chat:
    def __init__(self, telegram: Updates, chat_id: int, kind: str, title: str) -> None:
        self.telegram = telegram
        self.id = chat_id
        self.kind = kind
        self.title = title
        self.messages: dict[int, Message] = {}
        self.members: dict[int, Member] = {}
        self.topics: dict[int, Message] = {}
        self.closed_topics: set[int | None] = set()
        """None is General."""
        self.bot_status = "member" if kind == "private" else "left"
        self.photos_allowed = True
        """Whether the bot may send photos and files."""
        self.privacy_mode = True
        self.members_hidden = False
        self.write_forbidden = False
        """No member may write, not even the bot, which gets no update about it."""
        self.direct_messages = False
        """Whether the chat is a channel's inbox."""
        self.former_ids: dict[int, dict[int, Message]] = {}
        """The messages left behind under each former id."""
        self._last_id = 0
        per_minute = telegram.limits.per_minute
        self.windows = [Window(1, 20 / per_minute)]
        if kind != "private":
            self.windows.append(Window(per_minute, 60))

    @property
    def from_bot(self) -> list[Message]:
        return [m for m in self.messages.values() if m.sender is self.telegram.bot]

    def showing(self, label: str) -> Message | None:
        """The latest message with this button."""
        return next((m for m in reversed(self.messages.values()) if m.button(label)), None)

    def to_json(self) -> Json:
        name = {"first_name" if self.kind == "private" else "title": self.title}
        forum = {"is_forum": True} if self.topics else {}
        inbox = {"is_direct_messages": True} if self.direct_messages else {}
        return {"id": self.id, "type": self.kind, **name, **forum, **inbox}

    def member(self, name: str, user_id: int | None = None, *, admin: bool = False) -> "Member":
        user = self.telegram.user(name, user_id)
        self.members[user["id"]] = member = Member(self, user, admin)
        return member

    def anonymous_admin(self) -> "Member":
        return Member(self, ANONYMOUS_ADMIN, admin=True, sender_chat=self.to_json())

    def channel(self) -> "Member":
        return Member(self, CHANNEL_USER, admin=False, sender_chat=CHANNEL)

    def add(self, sender: Json, text: str, **extra: object) -> Message:
        self._last_id += 1
        now = self.telegram.now()
        message = Message(self._last_id, now, sender, text, extra=extra, chat_id=self.id)
        self.messages[message.id] = message
        return message

    def channel_post(self, text: str) -> Message:
        """A linked channel's post, as its discussion group gets it. Its thread is the comments."""
        return self.add(_SERVICE_USER, text, sender_chat=CHANNEL, is_automatic_forward=True)

    def open_topic(self, name: str) -> int:
        self._last_id = max(self._last_id, 1)  # 1 is General's
        opening = self.add(ANONYMOUS_ADMIN, "", forum_topic_created={"name": name, "icon_color": 0})
        opening.topic = opening.id
        opening.sender = next(iter(self.members.values())).user
        self.topics[opening.id] = opening
        return opening.id

    def delete_topic(self, topic: int) -> None:
        del self.topics[topic]
        self.messages = {i: m for i, m in self.messages.items() if m.topic != topic}

    def set_bot_status(self, status: str) -> None:
        """Set the bot's status to `member`, `restricted` (muted), `kicked` or `left`."""
        change = {
            "chat": self.to_json(),
            "from": self.telegram.user("Адмін", 1),
            "date": int(self.telegram.now()),
            "old_chat_member": self._bot_as(self.bot_status),
            "new_chat_member": self._bot_as(status),
        }
        self.bot_status = status
        self.telegram.push("my_chat_member", change, queue=self.id)

    def upgrade(self, new_id: int) -> tuple[Json, Json]:
        """Become a supergroup. Returns the two service messages, for `announce` in any order."""
        old_id, admin = self.id, self.telegram.user("Адмін", 1)
        last_message = self.add(admin, "", migrate_to_chat_id=new_id).to_json(self.to_json())
        self.former_ids[old_id] = self.messages
        self.id = new_id
        self.kind = "supergroup"
        self.messages = {}
        self._last_id = 0
        self.telegram.renumber(old_id, new_id)
        first_message = self.add(admin, "", migrate_from_chat_id=old_id).to_json(self.to_json())
        return last_message, first_message

    def announce(self, *service_messages: Json) -> None:
        for message in service_messages:
            self.telegram.push("message", message, queue=message["chat"]["id"])

    def bot_as_a_member(self) -> Json:
        """The bot's membership. With privacy mode off it is an admin, as that is what lifts it."""
        if self.privacy_mode or self.bot_status != "member":
            return self._bot_as(self.bot_status)
        return Member(self, self.telegram.bot, admin=True).to_json()

    def _bot_as(self, status: str) -> Json:
        member: Json = {"user": self.telegram.bot, "status": status}
        if status == "restricted":
            member |= {f"can_{right}": False for right in PERMISSIONS.split()} | {"is_member": True}
        return member | ({"until_date": 0} if status in ("restricted", "kicked") else {})


@dataclass
class Member:
    chat: Chat
    user: Json
    admin: bool
    sender_chat: Json | None = None
    gone: bool = False

    @property
    def id(self) -> int:
        return int(self.user["id"])

    @property
    def name(self) -> str:
        return str(self.user["first_name"])

    def to_json(self) -> Json:
        """A chat's first admin is its owner."""
        if self.gone or not self.admin:
            return {"user": self.user, "status": "left" if self.gone else "member"}
        admin: Json = {"user": self.user, "status": "creator", "is_anonymous": False}
        if self is next((member for member in self.chat.members.values() if member.admin), None):
            return admin
        rights = {f"can_{right}": False for right in _ADMIN_RIGHTS.split()}
        return admin | rights | {"status": "administrator"}

    def leave(self) -> None:
        self.gone = True
        self._announce(left_chat_member=self.user)

    def come_back(self) -> None:
        self.gone = False
        self._announce(new_chat_members=[self.user])

    def _announce(self, **news: object) -> None:
        chat = self.chat
        if not chat.members_hidden and chat.bot_status in ("member", "restricted"):
            chat.announce(chat.add(self.user, "", **news).to_json(chat.to_json()))

    def say(
        self,
        text: str,
        *,
        topic: int | None = None,
        reply_to: Message | None = None,
        photo: bytes | None = None,
    ) -> Message:
        chat, telegram = self.chat, self.chat.telegram
        extra = {"sender_chat": self.sender_chat} if self.sender_chat else {}
        message = chat.add(self.user, text, **extra)
        message.topic = topic
        message.reply_to = reply_to or chat.topics.get(topic or 0)
        message.photo = photo
        if command := re.match(r"/[a-zA-Z0-9_]+(@[a-zA-Z0-9_]+)?", text):
            message.entities = [{"type": "bot_command", "offset": 0, "length": command.end()}]
        answers_bot = reply_to and reply_to.sender is telegram.bot
        heard = command or answers_bot or chat.kind == "private" or not chat.privacy_mode
        if heard and chat.bot_status in ("member", "restricted"):
            body = message.to_json(chat.to_json())
            if chat.kind == "group" and chat.privacy_mode:
                body.pop("reply_to_message", None)  # as Telegram may, even for the bot's own
            telegram.push("message", body, queue=chat.id)
        return message

    def tap(self, label: str, message: Message | None = None) -> Tap:
        """Tap a button, by default on the latest message that has it."""
        message = message or self.chat.showing(label)
        if not (message and (button := message.button(label))):
            raise LookupError(f"no «{label}» button")
        return self.send_data(button["callback_data"], message)

    def send_data(self, data: str, message: Message, *, inaccessible: bool = False) -> Tap:
        """Tap with any callback data at all, as a client can."""
        chat = self.chat.to_json()
        if message.chat_id in self.chat.former_ids:
            chat |= {"id": message.chat_id, "type": "group"}
        stub = {"chat": chat, "message_id": message.id, "date": 0}
        query = {
            "from": self.user,
            "chat_instance": str(chat["id"]),
            "data": data,
            "message": stub if inaccessible else message.to_json(chat),
        }
        return self.chat.telegram.tap(query)
