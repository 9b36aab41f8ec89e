"""Commands and buttons about chips."""

from telegram import Update

from core.seats import Player
from gopnichky_bot.handlers import typed, whom
from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.outbox.items import Subject
from gopnichky_bot.services.chips import wallets
from gopnichky_bot.services.queries import records
from gopnichky_bot.services.refusals import (
    GroupsOnly,
    NotYourHistory,
    OnlyYourOwnChips,
    UnknownButton,
)
from gopnichky_bot.services.solo import progress
from gopnichky_bot.services.standings import counting
from gopnichky_bot.views.commands import offers
from gopnichky_bot.views.game import answers

_MOST_CHOICES = 8
_MOST_SEARCHED = 40
_DOUBLE_TAP = 2


async def balans(_: Update, context: Context) -> Answer:
    if context.tx.private:
        return _paged(context, Subject.HOLDINGS)
    if context.tap:
        raise UnknownButton
    _require_nobody_else(context, "balans")
    await wallets.open_wallet(context.tx, context.player)
    return Answer(deferred=context.defer(Subject.BALANCE))


async def top(_: Update, context: Context) -> Answer:
    if context.tx.private:
        raise GroupsOnly
    await counting.catch_up(context.tx)
    if context.tap:
        return _paged(context, Subject(context.data["view"] or Subject.TOP))
    return _paged(context, typed.top_view(context.text))


async def istoriya(_: Update, context: Context) -> Answer:
    player = context.player
    if int(context.data.get("owner", player.id)) != player.id:
        raise NotYourHistory
    _require_nobody_else(context, "istoriya")
    await wallets.open_wallet(context.tx, player)
    return _paged(context, Subject.HISTORY)


async def stat(_: Update, context: Context) -> Answer:
    await counting.catch_up(context.tx)
    if context.tx.private:
        await progress.catch_up(context.tx)
    people, unread = await _whose_statistics(context)
    if unread or len(people) > 1:
        return Answer(screen=offers.statistics(people, unread))
    deferred = context.defer(Subject.STATISTICS, other=people[0])
    if context.tap and not context.tx.notes.offers.once("stat", context.tx.now, _DOUBLE_TAP):
        return Answer(answers.TURNING_PAGE)
    context.delete_tapped()
    return Answer(answers.TURNING_PAGE, deferred=deferred)


async def _whose_statistics(context: Context) -> tuple[list[Player], str]:
    """The people who may be meant, and any words that were not understood."""
    tx = context.tx
    if context.tap:
        who = int(context.data["who"])
        known = await records.recent_players(tx, _MOST_SEARCHED)
        if not (people := [person for person in (context.player, *known) if person.id == who]):
            raise UnknownButton
        return people[:1], ""
    pointed = whom.pointed_at(context, "stat")
    if tx.private or not pointed.words:
        return pointed.people[-1:] or [context.player], ""
    if whom.is_the_senders_username(pointed.words, context):
        return [context.player], ""
    known = await records.recent_players(tx, _MOST_SEARCHED)
    if named := whom.named_in(pointed.words, known):
        return named[:_MOST_CHOICES], ""
    return known[:_MOST_CHOICES] or [context.player], pointed.words


async def bonus(_: Update, context: Context) -> Answer:
    if not context.tap:
        typed.one_of(context.text, "bonus", "будь ласка")
    words = answers.bonus(await wallets.claim_bonus(context.tx, context.player))
    if context.data.get("owner") == str(context.player.id):  # the message has their old balance
        return Answer(words, deferred=context.defer(Subject.BALANCE), in_place=True)
    return Answer(words, never_drop=True)


def _require_nobody_else(context: Context, command: str) -> None:
    """Refuse a @username, rather than pass the sender's own chips off as that person's."""
    if context.tap or " @" not in context.text:
        return
    if not whom.is_the_senders_username(typed.arguments(context.text, command), context):
        raise OnlyYourOwnChips


def _paged(context: Context, subject: Subject) -> Answer:
    deferred = context.defer(subject, int(context.data.get("page", 0)))
    return Answer(answers.TURNING_PAGE, deferred=deferred, in_place=True)
