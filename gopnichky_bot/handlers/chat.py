"""The bot's own affairs in a chat: introductions and membership."""

from telegram import ChatMember, ChatMemberRestricted, Update

from core.seats import Mode
from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.handlers.typed import names_a_friend
from gopnichky_bot.services import chats
from gopnichky_bot.services.people import presence
from gopnichky_bot.services.refusals import UnknownButton
from gopnichky_bot.views.commands import guide

ABSENT = (ChatMember.LEFT, ChatMember.BANNED)


async def start(_: Update, context: Context) -> Answer:
    has_argument = len(context.text.split()) > 1
    if has_argument and not context.tx.private:
        return _hello(context)  # the "add to a group" link sends this as well as adding the bot
    return Answer(
        screen=guide.start(context.bot.username, _stake(context), private=context.tx.private)
    )


async def help_(_: Update, context: Context) -> Answer:
    if context.tx.private and not context.text.startswith("/") and names_a_friend(context.text):
        return Answer(screen=guide.with_a_friend(context.bot.username))
    screen = guide.commands(context.bot.username, private=context.tx.private, stake=_stake(context))
    return Answer(screen=screen)


async def pravyla(_: Update, context: Context) -> Answer:
    return Answer(screen=guide.rules(_stake(context)))


async def how_to_play(_: Update, context: Context) -> Answer:
    return Answer(guide.IN_SHORT[Mode(context.data["mode"])], alert=True)


async def plain_talk(_: Update, context: Context) -> Answer:
    return Answer()


async def unknown_button(_: Update, context: Context) -> Answer:
    raise UnknownButton


async def membership(update: Update, context: Context) -> Answer:
    change, tx = update.my_chat_member, context.tx
    if not change or context.chat.id != tx.chat_id:  # news from before an upgrade
        return Answer()
    member = change.new_chat_member
    muted = isinstance(member, ChatMemberRestricted) and not member.can_send_messages
    if member.status in ABSENT or muted:
        chats.silenced(tx, removed=not muted, by=change.from_user.id)
        return Answer()
    chats.unmuted(tx)
    if change.old_chat_member.status in ABSENT and not tx.private:
        return _hello(context)
    return Answer()


async def allowed_to_write(_: Update, context: Context) -> Answer:
    chats.unmuted(context.tx)
    return Answer()


async def comings_and_goings(update: Update, context: Context) -> Answer:
    """Note who joins or leaves, from service messages or (as an admin) `chat_member` updates."""
    tx, message, change = context.tx, update.message, update.chat_member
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


async def upgrade(_: Update, context: Context) -> Answer:
    assert context.message
    await chats.follow_upgrade(context.tx, context.message.migrate_to_chat_id or context.chat.id)
    return Answer()


def _hello(context: Context) -> Answer:
    hello = guide.hello(context.bot.username, _stake(context))
    return Answer(screen=hello if chats.claim_greeting(context.tx) else None)


def _stake(context: Context) -> int:
    return 0 if context.tx.private else context.tx.house_rules.stake
