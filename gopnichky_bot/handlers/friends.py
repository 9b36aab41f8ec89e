"""A link for a friend: making it, opening it, accepting it and withdrawing it."""

from telegram import Update

from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.handlers.duels import tapped
from gopnichky_bot.services.duels import friends
from gopnichky_bot.views.commands import duels as views
from gopnichky_bot.views.game import answers

_DOUBLE_TAP = 5


async def make_link(_: Update, context: Context) -> Answer:
    tx = context.tx
    link = await friends.make_link(tx, context.player)
    fresh = tx.notes.offers.once("link", tx.now, _DOUBLE_TAP) or not context.tap
    return Answer(views.LINK_MADE, screen=views.link(link, context.bot.username) if fresh else None)


async def open_link(_: Update, context: Context) -> Answer:
    """Show the link's maker their link again, and anyone else the offer."""
    link = await friends.require_link(context.tx, context.data["token"])
    if link.host.id == context.player.id:
        return Answer(views.LINK_MADE, screen=views.link(link, context.bot.username))
    return Answer(screen=views.offer(link))


async def accept_link(_: Update, context: Context) -> Answer:
    await friends.accept_link(context.tx, context.player, context.data["token"], tapped(context))
    return Answer(answers.DEALT)


async def withdraw_link(_: Update, context: Context) -> Answer:
    await friends.withdraw_link(context.tx, context.player, context.data["token"])
    return Answer(views.WITHDRAWN.text, screen=views.WITHDRAWN, in_place=True)
