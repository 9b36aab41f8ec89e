"""Commands and buttons about chips."""

from telegram import Message, Update

from core.seats import Player
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.visit import Answer, Visit, is_from_a_person, player_of
from gopnichky_bot.outbox.letters import Screen
from gopnichky_bot.services import records, wallets
from gopnichky_bot.services.refusals import (
    GroupsOnly,
    NoReceiver,
    NotYourHistory,
    ReceiverHasNoWallet,
    UnknownButton,
)
from gopnichky_bot.views import answers
from gopnichky_bot.views import wallets as views


async def balans(_: Update, visit: Visit) -> Answer:
    if visit.tx.private:
        page = await records.holdings(visit.tx, visit.player, _page(visit))
        return _paged(views.holdings(page))
    if visit.tap:
        raise UnknownButton
    return Answer(screen=views.balance(await records.balance(visit.tx, visit.player)))


async def top(_: Update, visit: Visit) -> Answer:
    return _paged(views.top(await records.top(visit.tx, _page(visit))))


async def istoriya(_: Update, visit: Visit) -> Answer:
    player = visit.player
    if int(visit.data.get("owner", player.id)) != player.id:
        raise NotYourHistory
    return _paged(views.history(player, *await records.history(visit.tx, player, _page(visit))))


async def stat(_: Update, visit: Visit) -> Answer:
    found = await records.statistics(visit.tx, visit.player)
    return Answer(screen=views.statistics(visit.player, found))


async def bonus(_: Update, visit: Visit) -> Answer:
    return Answer(answers.bonus(await wallets.claim_bonus(visit.tx, visit.player)))


async def perekaz(_: Update, visit: Visit) -> Answer:
    assert visit.message
    if visit.tx.private:
        raise GroupsOnly
    giver, amount, receiver = visit.player, typed.gift(visit.text), _receiver(visit.message)
    visit.require_fresh()
    key = f"{visit.chat.id}:{visit.message.id}"
    gift, left = await wallets.give(visit.tx, giver, receiver, amount, key=key)
    return Answer(screen=views.gift(giver, receiver, gift, left))


def _receiver(command: Message) -> Player:
    replied = command.reply_to_message
    # In a topic, a message that replies to nobody "replies" to the topic's opening message.
    opens_topic = replied and command.is_topic_message and replied.id == command.message_thread_id
    if replied is None or opens_topic or replied.forum_topic_created:
        raise NoReceiver
    if not (replied.from_user and is_from_a_person(replied)):
        raise ReceiverHasNoWallet
    return player_of(replied.from_user)


def _page(visit: Visit) -> int:
    return int(visit.data.get("page", 0))


def _paged(screen: Screen) -> Answer:
    return Answer(answers.TURNING_PAGE, screen, in_place=True)
