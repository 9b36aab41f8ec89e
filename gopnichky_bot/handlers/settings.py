"""/nalashtuvannya and its buttons."""

from telegram import Update

from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.outbox.letters import Question, Subject
from gopnichky_bot.services import house, invitations, refusals, stewards
from gopnichky_bot.store.documents import GENERAL
from gopnichky_bot.views import answers
from gopnichky_bot.views import house as views
from gopnichky_bot.views.house import Section

_CONFIRM_SECONDS = 300


async def nalashtuvannya(_: Update, visit: Visit) -> Answer:
    house.require_admin(visit.admin)
    if not visit.tap:
        return Answer(question=_menu(visit, Section.MAIN))
    section = Section[visit.data["section"].upper()]
    return Answer(answers.TURNING_PAGE, question=_menu(visit, section), in_place=True)


async def change_rule(_: Update, visit: Visit) -> Answer:
    tx, name, choice = visit.tx, visit.data["rule"], visit.data["choice"]
    before = tx.house_rules
    if name == "only_topic" and choice in ("True", "False"):
        topic = visit.thread or GENERAL if choice == "True" else None
        house.keep_to_topic(tx, topic, admin=visit.admin)
        if topic and not visit.chat.is_forum:
            raise refusals.NoTopics
    else:
        house.change_rule(tx, name, choice, admin=visit.admin)
    if not tx.house_rules.invitations:
        await invitations.switch_off(tx)
    words, forced = views.changed(name, before, tx.house_rules)
    question = _menu(visit, views.section_of(name))
    return Answer(words, alert=forced, question=question, in_place=True)


async def start_afresh(_: Update, visit: Visit) -> Answer:
    tx = visit.tx
    if tx.private:
        raise refusals.GroupsOnly
    if not visit.admin:
        raise refusals.RightsUnknown if visit.admin is None else refusals.NotTheOwner
    stewards.require_no_table(tx)
    if not (asked_at := visit.data["asked_at"]):
        return Answer(answers.CONFIRM, screen=views.confirm_afresh(tx.now), in_place=True)
    if not 0 <= tx.now - int(asked_at) <= _CONFIRM_SECONDS:
        raise refusals.ConfirmationExpired
    if not await stewards.start_afresh(tx):
        return Answer(views.NOTHING_TO_RESET)
    visit.delete_tapped()
    return Answer(answers.DONE, screen=views.AFRESH, lasting=True)


def _menu(visit: Visit, section: Section) -> Question:
    forum = section is Section.CHAT and (visit.chat.is_forum or visit.tx.house_rules.only_topic)
    return visit.ask(Subject.SETTINGS, int(Section.FORUM if forum else section))
