"""/privacy, and what a person can do about their data."""

from dataclasses import replace
from functools import partial

from telegram import Update

from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.outbox.items import Subject
from gopnichky_bot.services.people.erasure import end_invitations
from gopnichky_bot.services.refusals import ExportJustSent, PrivateOnly
from gopnichky_bot.services.subscribers import erasure_requests
from gopnichky_bot.views.commands import privacy as views
from gopnichky_bot.views.game import answers

_EXPORT_PAUSE = 600  # making one reads every group


async def privacy(_: Update, context: Context) -> Answer:
    return Answer(deferred=context.defer(Subject.PRIVACY))


async def own_data(_: Update, context: Context) -> Answer:
    tx, player = context.tx, context.player
    if not tx.private:
        raise PrivateOnly
    match context.data["choice"]:
        case "file":
            if not tx.notes.offers.once("export", tx.now, _EXPORT_PAUSE):
                raise ExportJustSent
            return Answer(views.GATHERING, deferred=context.defer(Subject.EXPORT))
        case "erase":
            tx.notes.erasure_offered = True
            return Answer(answers.CONFIRM, screen=views.CONFIRM_ERASURE, in_place=True)
        case "sure":
            await erasure_requests.ask(tx, player)
            answer = Answer(
                views.ERASURE_ASKED, afterwards=partial(end_invitations, player=player.id)
            )
        case choice:
            withdrawn = await erasure_requests.withdraw(tx, player)
            # «Ні, лишити» comes before any request. Its button can also outlive an erasure.
            kept = withdrawn or (choice == "no" and tx.notes.erasure_offered)
            answer = Answer(views.ERASURE_WITHDRAWN if kept else views.NOTHING_TO_WITHDRAW)
    return replace(answer, deferred=context.defer(Subject.PRIVACY), in_place=True)
