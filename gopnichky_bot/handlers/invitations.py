"""An invitation's buttons."""

from telegram import Update

from gopnichky_bot.handlers.table import occasion
from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.services import accepting, invitations
from gopnichky_bot.services.opening import Busy
from gopnichky_bot.views import answers
from gopnichky_bot.views import invitation as views


async def accept(_: Update, visit: Visit) -> Answer:
    tx = visit.tx
    found = await accepting.accept(tx, visit.player, visit.data["invitation"], occasion(visit))
    if isinstance(found, Busy):
        return Answer(views.table_is_busy(found), alert=True)
    return Answer(views.accepted(tx.table()), alert=not found.game)


async def withdraw(_: Update, visit: Visit) -> Answer:
    await invitations.withdraw(visit.tx, visit.player, visit.data["invitation"], admin=visit.admin)
    return Answer(views.WITHDRAWN)


async def play_with_a_bot(_: Update, visit: Visit) -> Answer:
    tx, tag = visit.tx, visit.data["invitation"]
    found = await accepting.play_with_a_bot(tx, visit.player, tag, occasion(visit))
    if isinstance(found, Busy):
        return Answer(answers.busy(found))
    return Answer(views.WHILE_WAITING if tx.table().offered else answers.DEALT)
