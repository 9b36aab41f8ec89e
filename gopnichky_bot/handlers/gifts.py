"""/perekaz. Chips move on a command that is unambiguous, or else on a button."""

from dataclasses import replace
from fractions import Fraction

from telegram import Update

from core.seats import Player
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.context import Answer, Context, author_of, is_deleted
from gopnichky_bot.outbox.items import Subject
from gopnichky_bot.services import refusals
from gopnichky_bot.services.chips import wallets
from gopnichky_bot.services.queries import records
from gopnichky_bot.state.notes import GiftOffer
from gopnichky_bot.views.commands import offers
from gopnichky_bot.views.game import answers

_MOST_CHOICES = 8
_MOST_UNSENT_RECEIPTS = 50


async def perekaz(_: Update, context: Context) -> Answer:
    assert context.message
    if context.tx.private:
        raise refusals.GroupsOnly
    giver = context.player
    amount, unread = typed.read_gift(context.text)
    # Telegram does not say who a @username is, so the giver has to.
    receiver = None if "@" in unread else _receiver(context, giver)
    context.require_fresh()
    key = f"{context.chat.id}:{context.message.id}"
    # A share is confirmed first: it is of the chips that may be given, not of all as in /gra.
    share = isinstance(amount, Fraction)
    if receiver and not (unread or share):
        return await _give(context, receiver, amount, key)

    choices = [receiver] if receiver else await _choices(context, giver)
    chips = await wallets.checked_gift(context.tx, giver, amount)
    if not choices:
        raise refusals.NoReceiver
    offer = GiftOffer(key, giver.id, chips, tuple(choices), context.tx.now)
    context.tx.notes.offers.add_gift(offer)
    return Answer(screen=offers.gift(offer, giver, context.message.id, unread, share=share))


async def choose_receiver(_: Update, context: Context) -> Answer:
    tx, choice = context.tx, int(context.data["choice"])
    offer = tx.notes.offers.take_gift(f"{context.chat.id}:{context.data['command']}", tx.now)
    if offer is None:
        raise refusals.OfferIsGone
    if offer.giver != context.player.id:
        raise refusals.NotYourOffer
    if choice >= len(offer.receivers):
        raise refusals.UnknownButton
    context.delete_tapped()
    return await _give(context, offer.receivers[choice], offer.chips, offer.key)


async def _give(context: Context, receiver: Player, amount: wallets.Amount, key: str) -> Answer:
    if len(context.tx.outbox.replies_to(context.player)) >= _MOST_UNSENT_RECEIPTS:
        raise refusals.TooManyGifts
    chips, free = await wallets.give(context.tx, context.player, receiver, amount, key=key)
    left = free + await wallets.chips_in_play(context.tx, context.player)
    receipt = replace(context.defer(Subject.RECEIPT, chips, receiver), left=left)
    return Answer(answers.given(context.player, receiver, chips), deferred=receipt, never_drop=True)


def _receiver(context: Context, giver: Player) -> Player | None:
    """The author of the message replied to. None with no reply, which a basic group can hide."""
    if context.replied is None:
        return None
    if (receiver := author_of(context.replied)) is None:
        raise refusals.ReceiverHasNoWallet
    if context.replied.from_user and is_deleted(context.replied.from_user):
        raise refusals.ReceiverIsGone
    if receiver.id == giver.id:
        raise refusals.GiftToSelf
    return receiver


async def _choices(context: Context, giver: Player) -> list[Player]:
    recent = await records.recent_players(context.tx, _MOST_CHOICES + 1)
    people = {p.id: p for p in (author_of(context.replied), *recent) if p and p.id != giver.id}
    return list(people.values())[:_MOST_CHOICES]
