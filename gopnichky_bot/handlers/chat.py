"""The bot's own affairs in a chat: introductions and membership."""

from telegram import ChatMember, ChatMemberRestricted, Update

from core.seats import Mode
from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.services import chats, presence
from gopnichky_bot.services.refusals import UnknownButton
from gopnichky_bot.views import guide

ABSENT = (ChatMember.LEFT, ChatMember.BANNED)


async def start(_: Update, visit: Visit) -> Answer:
    if visit.text.split()[1:] and not visit.tx.private:
        return _hello(visit)  # the "add to a group" link sends this as well as adding the bot
    return Answer(screen=guide.start(visit.bot.username, _stake(visit)))


async def help_(_: Update, visit: Visit) -> Answer:
    screen = guide.commands(visit.bot.username, private=visit.tx.private, stake=_stake(visit))
    return Answer(screen=screen)


async def pravyla(_: Update, visit: Visit) -> Answer:
    return Answer(screen=guide.rules(_stake(visit)))


async def how_to_play(_: Update, visit: Visit) -> Answer:
    return Answer(guide.IN_SHORT[Mode(visit.data["mode"])], alert=True)


async def overhear(_: Update, visit: Visit) -> Answer:
    return Answer()


async def unknown_button(_: Update, visit: Visit) -> Answer:
    raise UnknownButton


async def membership(update: Update, visit: Visit) -> Answer:
    change, tx = update.my_chat_member, visit.tx
    if not change or visit.chat.id != tx.chat_id:  # news from before an upgrade
        return Answer()
    now = change.new_chat_member
    muted = isinstance(now, ChatMemberRestricted) and not now.can_send_messages
    if now.status in ABSENT or muted:
        chats.silenced(tx, removed=not muted, by=change.from_user.id)
        return Answer()
    chats.unmuted(tx)
    return _hello(visit) if change.old_chat_member.status in ABSENT and not tx.private else Answer()


async def comings_and_goings(update: Update, visit: Visit) -> Answer:
    """From service messages, and from `chat_member` updates, which only an admin bot gets."""
    tx, message, change = visit.tx, update.message, update.chat_member
    if change and has_left(change.new_chat_member):
        await presence.left(tx, change.new_chat_member.user.id)
    elif change:
        await presence.here(tx, [change.new_chat_member.user.id])
    elif message and message.left_chat_member:
        await presence.left(tx, message.left_chat_member.id)
    elif message:
        await presence.here(tx, [user.id for user in message.new_chat_members])
    return Answer()


def has_left(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return not member.is_member
    return member.status in ABSENT


async def upgrade(_: Update, visit: Visit) -> Answer:
    assert visit.message
    await chats.follow_upgrade(visit.tx, visit.message.migrate_to_chat_id or visit.chat.id)
    return Answer()


def _hello(visit: Visit) -> Answer:
    hello = guide.hello(visit.bot.username, _stake(visit))
    return Answer(screen=hello if chats.welcomed(visit.tx) else None)


def _stake(visit: Visit) -> int:
    return 0 if visit.tx.private else visit.tx.house_rules.stake
