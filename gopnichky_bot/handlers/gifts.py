"""/perekaz. Chips move on a command that leaves no doubt, or else on a button."""

from dataclasses import replace
from fractions import Fraction

from telegram import Update

from core.seats import Player
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.visit import Answer, Visit, author_of
from gopnichky_bot.outbox.letters import Subject
from gopnichky_bot.services import records, refusals, wallets
from gopnichky_bot.store.notes import GiftOffer
from gopnichky_bot.views import answers, offers

_MOST_CHOICES = 8
_MOST_UNSENT_RECEIPTS = 50


async def perekaz(_: Update, visit: Visit) -> Answer:
    assert visit.message
    if visit.tx.private:
        raise refusals.GroupsOnly
    giver, (amount, unread) = visit.player, typed.read_gift(visit.text)
    # Telegram does not say who a @username is, so the giver has to.
    receiver = None if "@" in unread else _receiver(visit, giver)
    visit.require_fresh()
    key = f"{visit.chat.id}:{visit.message.id}"
    share = isinstance(amount, Fraction)  # of what may be given, which is not what /gra takes
    if receiver and not (unread or share):
        return await _give(visit, receiver, amount, key)

    choices = [receiver] if receiver else await _choices(visit, giver)
    chips = await wallets.checked_gift(visit.tx, giver, amount)
    if not choices:
        raise refusals.NoReceiver
    offer = GiftOffer(key, giver.id, chips, tuple(choices), visit.tx.now)
    visit.tx.notes.offers.add_gift(offer)
    return Answer(screen=offers.gift(offer, visit.message.id, unread, share=share))


async def choose_receiver(_: Update, visit: Visit) -> Answer:
    tx, choice = visit.tx, int(visit.data["choice"])
    offer = tx.notes.offers.take_gift(f"{visit.chat.id}:{visit.data['command']}", tx.now)
    if offer is None:
        raise refusals.OfferIsGone
    if offer.giver != visit.player.id:
        raise refusals.NotYourOffer
    if choice >= len(offer.receivers):
        raise refusals.UnknownButton
    visit.delete_tapped()
    return await _give(visit, offer.receivers[choice], offer.chips, offer.key)


async def _give(visit: Visit, receiver: Player, amount: wallets.Amount, key: str) -> Answer:
    if len(visit.tx.outbox.replies_to(visit.player)) >= _MOST_UNSENT_RECEIPTS:
        raise refusals.TooManyGifts
    chips, free = await wallets.give(visit.tx, visit.player, receiver, amount, key=key)
    left = free + wallets.staked_chips(visit.tx, visit.player)
    receipt = replace(visit.ask(Subject.RECEIPT, chips, receiver), left=left)
    return Answer(answers.given(receiver, chips), question=receipt, lasting=True)


def _receiver(visit: Visit, giver: Player) -> Player | None:
    """None with no reply, which is also how a basic group can hide one."""
    if visit.replied is None:
        return None
    if (receiver := author_of(visit.replied)) is None:
        raise refusals.ReceiverHasNoWallet
    if receiver.id == giver.id:
        raise refusals.GiftToSelf
    return receiver


async def _choices(visit: Visit, giver: Player) -> list[Player]:
    recent = await records.recent_players(visit.tx, _MOST_CHOICES + 1)
    people = {p.id: p for p in (author_of(visit.replied), *recent) if p and p.id != giver.id}
    return list(people.values())[:_MOST_CHOICES]
