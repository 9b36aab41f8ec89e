"""Unhurried duels: their buttons in the private chat and in the group, and /dueli."""

from contextlib import suppress
from dataclasses import replace

from telegram import Update

from core.invitation import Invitation
from core.refusals import CardSpent, Refusal, RoundIsOver, TooSoonToClaim
from core.table import Table
from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.outbox.items import Subject, Telling
from gopnichky_bot.services.duels import playing, telling
from gopnichky_bot.services.play import rematch
from gopnichky_bot.services.queries import duels
from gopnichky_bot.services.refusals import DuelIsOver, NotYourDuel, PrivateOnly
from gopnichky_bot.store.home import Home
from gopnichky_bot.views.commands import duels as listing
from gopnichky_bot.views.game import answers, duel, ladder
from gopnichky_bot.views.refusals import reason

_DOUBLE_TAP = 5
_REVIEW_PAUSE = 240


# These commit on the duel's own group.


async def lay(_: Update, context: Context) -> Answer:
    number, card = int(context.data["played"]), int(context.data["card"])
    after = await playing.lay(
        context.tx, context.player, _ref(context), number, card, tapped(context)
    )
    return Answer(duel.laid(card, final=after.has_ended or after.table.stage != number))


async def resign(_: Update, context: Context) -> Answer:
    is_on = context.data["sure"] == "resign"
    after = await playing.resign(
        context.tx, context.player, _ref(context), is_on=is_on, tapped=tapped(context)
    )
    return Answer(duel.RESIGNED if after.table.is_settled else duel.CALLED_OFF)


async def claim(_: Update, context: Context) -> Answer:
    await playing.claim(context.tx, context.player, _ref(context), tapped(context))
    return Answer(duel.CLAIMED)


async def again(_: Update, context: Context) -> Answer:
    tx, ref = context.tx, _ref(context)
    past = await rematch.past_table(tx, ref.number, ref.tag)
    outcome = await rematch.ask_after_a_duel(tx, context.player, past)
    if isinstance(outcome, Table):
        await playing.show(tx, context.player, TableRef.of(tx.group_id, outcome))
    return Answer(duel.rematch(outcome), alert=isinstance(outcome, Invitation))


async def refused(context: Context, refusal: Refusal) -> Answer:
    """Word the refusal of such a tap. If its message is behind the game, have that redrawn."""
    if isinstance(refusal, RoundIsOver | CardSpent | TooSoonToClaim):
        with suppress(DuelIsOver):
            await playing.redraw(context.tx, context.player, _ref(context), tapped(context))
    if isinstance(refusal, RoundIsOver):
        return Answer(duel.ROUND_IS_OVER)
    return Answer(reason(refusal, private=True), alert=not isinstance(refusal, DuelIsOver))


# These commit on the chat where they are asked.


async def dueli(_: Update, context: Context) -> Answer:
    if not context.tx.private:
        return Answer(screen=listing.in_a_group(context.bot.username))
    return Answer(answers.TURNING_PAGE, deferred=context.defer(Subject.DUELS))


async def show(_: Update, context: Context) -> Answer:
    """Put a duel at the bottom of the private chat, by its button or by the group's link to it."""
    tx, found = context.tx, await _own_duel(context)
    if tx.notes.offers.once(f"duel:{found.ref.tag}", tx.now, _DOUBLE_TAP):
        telling.show(tx, found.ref, Telling.SHOW)
    return Answer(duel.OPENING if context.tap else "")


async def hand(_: Update, context: Context) -> Answer:
    found = await _own_duel(context)
    return Answer(answers.hand(found.table, context.player), alert=True)


async def ask_to_resign(_: Update, context: Context) -> Answer:
    tx, found = context.tx, await _own_duel(context)
    if not found.in_play:
        raise DuelIsOver
    fresh = tx.notes.offers.once("resign", tx.now, _DOUBLE_TAP)
    return Answer(answers.CONFIRM, screen=duel.confirm_resigning(found.in_play) if fresh else None)


async def play_on(_: Update, context: Context) -> Answer:
    context.tx.notes.offers.paused.pop("resign", None)
    context.delete_tapped()
    return Answer(ladder.PLAY_ON)


async def review(_: Update, context: Context) -> Answer:
    tx, ref = context.tx, (await _own_duel(context)).ref
    if not tx.notes.offers.once(f"review:{ref.tag}", tx.now, _REVIEW_PAUSE):
        return Answer(answers.ALREADY_REVIEWED)
    deferred = replace(context.defer(Subject.REVIEW, ref.number), group_id=ref.group_id)
    return Answer(answers.REVIEWING, deferred=deferred)


async def go_to_duel(_: Update, context: Context) -> Answer:
    """«Зробити хід», on a duel's notice in the group."""
    state = await context.tx.duels.find(int(context.data["number"]))
    if not state or state.duel.has_ended or state.duel.table.tag != context.data["duel"]:
        raise DuelIsOver
    if not state.duel.table.seats_player(context.player):
        raise NotYourDuel
    return lead_to(context, state.duel.table)


def lead_to(context: Context, table: Table) -> Answer:
    """Answer a tap in the group by opening the duel in the player's private chat."""
    return Answer(url=duel.link(context.bot.username, TableRef.of(context.tx.group_id, table)))


def tapped(context: Context) -> int | None:
    """The tapped message, if it is in the player's private chat and really has that button."""
    tap, message = context.tap, context.message
    if tap and message and context.chat.id == tap.from_user.id and tap.data in context.buttons:
        return message.id
    return None


def _ref(context: Context) -> TableRef:
    data = context.data
    return TableRef(int(data["group"]), int(data["number"]), data["duel"])


async def _own_duel(context: Context) -> duels.DuelShown:
    tx, player = context.tx, context.player
    if not tx.private:
        raise PrivateOnly
    return await duels.shown(Home(tx.connection, player.id), player, _ref(context), tx.now)
