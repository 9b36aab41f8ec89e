"""/privacy, and what a person can do about their data."""

from dataclasses import replace
from functools import partial

from telegram import Update

from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.outbox.letters import Subject
from gopnichky_bot.services import erasure_requests
from gopnichky_bot.services.erasure import end_invitations
from gopnichky_bot.services.refusals import DossierJustSent, PrivateOnly
from gopnichky_bot.views import answers
from gopnichky_bot.views import privacy as views

_DOSSIER_PAUSE = 600  # making one reads every group


async def privacy(_: Update, visit: Visit) -> Answer:
    return Answer(question=visit.ask(Subject.PRIVACY))


async def own_data(_: Update, visit: Visit) -> Answer:
    tx, player = visit.tx, visit.player
    if not tx.private:
        raise PrivateOnly
    match visit.data["wish"]:
        case "file":
            if not tx.notes.offers.once("dossier", tx.now, _DOSSIER_PAUSE):
                raise DossierJustSent
            return Answer(views.GATHERING, question=visit.ask(Subject.DOSSIER))
        case "erase":
            return Answer(answers.CONFIRM, screen=views.CONFIRM_ERASURE, in_place=True)
        case "sure":
            await erasure_requests.ask(tx, player)
            answer = Answer(
                views.ERASURE_ASKED, afterwards=partial(end_invitations, player=player.id)
            )
        case wish:
            withdrawn = await erasure_requests.withdraw(tx, player)
            kept = withdrawn or wish == "no"  # «Ні, лишити» comes before any request
            answer = Answer(views.ERASURE_WITHDRAWN if kept else views.NOTHING_TO_WITHDRAW)
    return replace(answer, question=visit.ask(Subject.PRIVACY), in_place=True)
