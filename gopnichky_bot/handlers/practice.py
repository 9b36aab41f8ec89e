"""The ladder's buttons, «Підказка», «Здатися», «Розбір» and the checker's file."""

from telegram import Update

from core.ladder import Rung
from core.refusals import TableIsGone
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.table import occasion, opened
from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.outbox.letters import Question, Subject
from gopnichky_bot.services import opening, practice, records
from gopnichky_bot.services.wishes import Wish
from gopnichky_bot.views import answers, ladder

_DOUBLE_TAP = 5
_RECAP_PAUSE = 240


async def opponents(_: Update, visit: Visit) -> Answer:
    await practice.climb_of(visit.tx, visit.player)
    fresh = visit.tx.notes.offers.once("ladder", visit.tx.now, _DOUBLE_TAP)
    return Answer(ladder.CHOOSE, question=visit.ask(Subject.LADDER) if fresh else None)


async def play_rung(_: Update, visit: Visit) -> Answer:
    tx, player, rung = visit.tx, visit.player, Rung(int(visit.data["rung"]))
    await practice.require_open(tx, player, rung)
    return opened(await opening.ask(tx, player, Wish(rung=rung), occasion(visit), shared=True))


async def hint(_: Update, visit: Visit) -> Answer:
    tag = visit.data["tag"]
    table, think = practice.own_game(visit.tx, tag), practice.hint(visit.tx, visit.player, tag)
    return Answer(alert=True, later=lambda: ladder.hint(think(), table))


async def resign(_: Update, visit: Visit) -> Answer:
    tx, tag, sure = visit.tx, visit.data["game"], visit.data["sure"]
    if sure is None:
        table = practice.own_game(tx, tag)
        fresh = tx.notes.offers.once("resign", tx.now, _DOUBLE_TAP)
        return Answer(answers.CONFIRM, screen=ladder.confirm_resigning(table) if fresh else None)
    tx.notes.offers.paused.pop("resign", None)
    visit.delete_tapped()
    if tx.private and not (tx.live and tx.live.table.tag == tag):
        return Answer(ladder.ALREADY_OVER)
    if sure == "no":
        return Answer(ladder.PLAY_ON)
    await practice.resign(tx, tag)
    return Answer(ladder.RESIGNED)


async def rozbir(_: Update, visit: Visit) -> Answer:
    if not visit.tap:
        return Answer(question=visit.ask(Subject.REVIEW, typed.game_number(visit.text, "rozbir")))
    if question := await _about_a_past_game(visit, Subject.REVIEW):
        return Answer(answers.REVIEWING, question=question)
    return Answer(answers.ALREADY_REVIEWED)


async def checker(_: Update, visit: Visit) -> Answer:
    question = await _about_a_past_game(visit, Subject.CHECKER)
    return Answer(answers.SENDING_CHECKER if question else answers.CHECKER_SENT, question=question)


async def _about_a_past_game(visit: Visit, subject: Subject) -> Question | None:
    """None if someone has just asked: a table of eight needs one answer."""
    tx, number = visit.tx, int(visit.data["number"])
    if (await records.finished_game(tx, number)).tag != visit.data["past"]:
        raise TableIsGone
    fresh = tx.notes.offers.once(f"{subject}:{number}", tx.now, _RECAP_PAUSE)
    return visit.ask(subject, number) if fresh else None
