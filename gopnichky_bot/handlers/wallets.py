"""Commands and buttons about chips."""

from telegram import Update

from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.context import Answer, Context, author_of
from gopnichky_bot.outbox.items import Subject
from gopnichky_bot.services.chips import wallets
from gopnichky_bot.services.refusals import GroupsOnly, NotYourHistory, UnknownButton
from gopnichky_bot.services.standings import counting
from gopnichky_bot.views.game import answers


async def balans(_: Update, context: Context) -> Answer:
    if context.tx.private:
        return _paged(context, Subject.HOLDINGS)
    if context.tap:
        raise UnknownButton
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
    await wallets.open_wallet(context.tx, player)
    return _paged(context, Subject.HISTORY)


async def stat(_: Update, context: Context) -> Answer:
    await counting.catch_up(context.tx)
    whose = author_of(context.replied) or context.player
    return Answer(deferred=context.defer(Subject.STATISTICS, other=whose))


async def bonus(_: Update, context: Context) -> Answer:
    if not context.tap:
        typed.one_of(context.text, "bonus", "будь ласка")
    return Answer(
        answers.bonus(await wallets.claim_bonus(context.tx, context.player)), never_drop=True
    )


def _paged(context: Context, subject: Subject) -> Answer:
    deferred = context.defer(subject, int(context.data.get("page", 0)))
    return Answer(answers.TURNING_PAGE, deferred=deferred, in_place=True)
