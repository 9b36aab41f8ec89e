"""Commands and buttons about chips."""

from telegram import Update

from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.visit import Answer, Visit, author_of
from gopnichky_bot.outbox.letters import Subject
from gopnichky_bot.services import standings, wallets
from gopnichky_bot.services.refusals import GroupsOnly, NotYourHistory, UnknownButton
from gopnichky_bot.views import answers


async def balans(_: Update, visit: Visit) -> Answer:
    if visit.tx.private:
        return _paged(visit, Subject.HOLDINGS)
    if visit.tap:
        raise UnknownButton
    await wallets.open_wallet(visit.tx, visit.player)
    return Answer(question=visit.ask(Subject.BALANCE))


async def top(_: Update, visit: Visit) -> Answer:
    if visit.tx.private:
        raise GroupsOnly
    await standings.catch_up(visit.tx)
    if visit.tap:
        return _paged(visit, Subject(visit.data["view"] or Subject.TOP))
    return _paged(visit, typed.top_view(visit.text))


async def istoriya(_: Update, visit: Visit) -> Answer:
    player = visit.player
    if int(visit.data.get("owner", player.id)) != player.id:
        raise NotYourHistory
    await wallets.open_wallet(visit.tx, player)
    return _paged(visit, Subject.HISTORY)


async def stat(_: Update, visit: Visit) -> Answer:
    await standings.catch_up(visit.tx)
    whose = author_of(visit.replied) or visit.player
    return Answer(question=visit.ask(Subject.STATISTICS, other=whose))


async def bonus(_: Update, visit: Visit) -> Answer:
    if not visit.tap:
        typed.one_of(visit.text, "bonus", "будь ласка")
    return Answer(answers.bonus(await wallets.claim_bonus(visit.tx, visit.player)), lasting=True)


def _paged(visit: Visit, subject: Subject) -> Answer:
    question = visit.ask(subject, int(visit.data.get("page", 0)))
    return Answer(answers.TURNING_PAGE, question=question, in_place=True)
