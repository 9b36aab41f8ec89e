"""The ladder's buttons, «Підказка», «Здатися», «Розбір» and the checker's file."""

from telegram import Update

from core.ladder import Rung
from core.refusals import TableIsGone
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.handlers.table import opened, origin_of
from gopnichky_bot.outbox.items import DeferredReply, Subject
from gopnichky_bot.services.play import opening, practice
from gopnichky_bot.services.play.requested_terms import RequestedTerms
from gopnichky_bot.services.queries import records
from gopnichky_bot.views.game import answers, ladder

_DOUBLE_TAP = 5
_SLOW_REPLY_PAUSE = 240


async def opponents(_: Update, context: Context) -> Answer:
    await practice.climb_of(context.tx, context.player)  # refuses outside a private chat
    fresh = context.tx.notes.offers.once("ladder", context.tx.now, _DOUBLE_TAP)
    return Answer(ladder.CHOOSE, deferred=context.defer(Subject.LADDER) if fresh else None)


async def play_rung(_: Update, context: Context) -> Answer:
    tx, player = context.tx, context.player
    rung = Rung(int(context.data["rung"]))
    await practice.require_open(tx, player, rung)
    return opened(
        context,
        await opening.ask(tx, player, RequestedTerms(rung=rung), origin_of(context), shared=True),
    )


async def play_by_link(_: Update, context: Context) -> Answer:
    """Deal a game with a bot to someone sent here by a group that keeps such games out."""
    await opening.ask(context.tx, context.player, RequestedTerms(), origin_of(context))
    return Answer()


async def hint(_: Update, context: Context) -> Answer:
    tag = context.data["tag"]
    table = practice.own_game(context.tx, tag)
    think = practice.hint(context.tx, context.player, tag)
    return Answer(alert=True, later=lambda: ladder.hint(think(), table))


async def resign(_: Update, context: Context) -> Answer:
    tx, tag, sure = context.tx, context.data["game"], context.data["sure"]
    if sure is None:
        table = practice.own_game(tx, tag)
        question = ladder.confirm_resigning(table, tx.table().wins_in_a_row)
        fresh = tx.notes.offers.once("resign", tx.now, _DOUBLE_TAP)
        return Answer(answers.CONFIRM, screen=question if fresh else None)
    tx.notes.offers.paused.pop("resign", None)
    context.delete_tapped()
    if tx.private and not (tx.live and tx.live.table.tag == tag):
        return Answer(ladder.ALREADY_OVER)
    if sure == "no":
        return Answer(ladder.PLAY_ON)
    await practice.resign(tx, tag)
    return Answer(ladder.RESIGNED)


async def rozbir(_: Update, context: Context) -> Answer:
    if not context.tap:
        return Answer(
            deferred=context.defer(Subject.REVIEW, typed.game_number(context.text, "rozbir"))
        )
    if deferred := await _about_a_past_game(context, Subject.REVIEW):
        return Answer(answers.REVIEWING, deferred=deferred)
    return Answer(answers.ALREADY_REVIEWED)


async def checker(_: Update, context: Context) -> Answer:
    deferred = await _about_a_past_game(context, Subject.CHECKER)
    return Answer(answers.SENDING_CHECKER if deferred else answers.CHECKER_SENT, deferred=deferred)


async def _about_a_past_game(context: Context, subject: Subject) -> DeferredReply | None:
    """The reply to queue, or None if someone has just asked: a table of eight needs one answer."""
    tx, number = context.tx, int(context.data["number"])
    if (await records.finished_game(tx, number)).tag != context.data["past"]:
        raise TableIsGone
    fresh = tx.notes.offers.once(f"{subject}:{number}", tx.now, _SLOW_REPLY_PAUSE)
    return context.defer(subject, number) if fresh else None
