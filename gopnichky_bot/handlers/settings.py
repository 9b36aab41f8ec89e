"""/nalashtuvannya and its buttons."""

from telegram import Update

from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.outbox.items import DeferredReply, Subject
from gopnichky_bot.services import house_rules, refusals
from gopnichky_bot.services.people import moderation
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.state.house_rules import GENERAL
from gopnichky_bot.views.commands import settings as views
from gopnichky_bot.views.commands.settings import Section
from gopnichky_bot.views.game import answers

_CONFIRM_SECONDS = 300


async def nalashtuvannya(_: Update, context: Context) -> Answer:
    house_rules.require_admin(context.admin)
    if not context.tap:
        return Answer(deferred=_menu(context, Section.MAIN))
    section = Section[context.data["section"].upper()]
    return Answer(answers.TURNING_PAGE, deferred=_menu(context, section), in_place=True)


async def change_rule(_: Update, context: Context) -> Answer:
    tx, name, choice = context.tx, context.data["rule"], context.data["choice"]
    before = tx.house_rules
    if name == "only_topic" and choice in ("True", "False"):
        this_topic = context.thread or GENERAL
        topic = this_topic if choice == "True" else None
        house_rules.keep_to_topic(tx, topic, admin=context.admin)
        if topic and not context.chat.is_forum:
            raise refusals.NoTopics
    else:
        house_rules.change_rule(tx, name, choice, admin=context.admin)
    if not tx.house_rules.invitations:
        await invitations.switch_off(tx)
    words, forced = views.changed(name, before, tx.house_rules)
    deferred = _menu(context, views.section_of(name))
    return Answer(words, alert=forced, deferred=deferred, in_place=True)


async def start_afresh(_: Update, context: Context) -> Answer:
    tx = context.tx
    if tx.private:
        raise refusals.GroupsOnly
    if not context.admin:
        raise refusals.RightsUnknown if context.admin is None else refusals.NotTheOwner
    moderation.require_no_table(tx)
    if not (asked_at := context.data["asked_at"]):
        return Answer(answers.CONFIRM, screen=views.confirm_afresh(tx.now), in_place=True)
    if not 0 <= tx.now - int(asked_at) <= _CONFIRM_SECONDS:
        raise refusals.ConfirmationExpired
    if not await moderation.start_afresh(tx):
        return Answer(views.NOTHING_TO_RESET)
    context.delete_tapped()
    return Answer(answers.DONE, screen=views.AFRESH, never_drop=True)


def _menu(context: Context, section: Section) -> DeferredReply:
    forum = section is Section.CHAT and (context.chat.is_forum or context.tx.house_rules.only_topic)
    return context.defer(Subject.SETTINGS, int(Section.FORUM if forum else section))
