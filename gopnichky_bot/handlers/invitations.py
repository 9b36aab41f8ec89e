"""An invitation's buttons."""

from telegram import Update

from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.handlers.table import opened, origin_of
from gopnichky_bot.services.play import accepting
from gopnichky_bot.services.play.opening import TableTaken
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.views.commands.guide import link_to_play
from gopnichky_bot.views.game import answers
from gopnichky_bot.views.game import invitation as views


async def accept(_: Update, context: Context) -> Answer:
    found = await accepting.accept(
        context.tx, context.player, context.data["invitation"], origin_of(context)
    )
    if isinstance(found, TableTaken):
        return Answer(views.table_taken(found), alert=True)
    return opened(context, found)


async def withdraw(_: Update, context: Context) -> Answer:
    await invitations.withdraw(
        context.tx, context.player, context.data["invitation"], admin=context.admin
    )
    return Answer(views.WITHDRAWN)


async def play_with_a_bot(_: Update, context: Context) -> Answer:
    tx, tag = context.tx, context.data["invitation"]
    if not tx.house_rules.bot_games:
        return Answer(url=link_to_play(context.bot.username))
    found = await accepting.play_with_a_bot(tx, context.player, tag, origin_of(context))
    if isinstance(found, TableTaken):
        return Answer(answers.table_taken(found))
    offered = tx.table().offered
    return Answer(views.while_waiting(offered) if offered else answers.DEALT)
