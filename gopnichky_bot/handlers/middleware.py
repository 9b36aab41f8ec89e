"""What happens around every handler, whether it succeeds or is refused."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from core.refusals import AlreadyDealt, OnlyWatching, Refusal, TableIsFull, TableIsGone
from gopnichky_bot.handlers.context import Answer, Context, Needs, author_of
from gopnichky_bot.outbox.items import Cleanup, Reply, Subject
from gopnichky_bot.services import chats
from gopnichky_bot.services.house_rules import is_paused
from gopnichky_bot.services.people import presence
from gopnichky_bot.services.play import page, rounds
from gopnichky_bot.services.refusals import (
    BonusNotNeeded,
    BotGamesAreOff,
    GiftTooLarge,
    TooFewChips,
    UnknownButton,
    WrongTopic,
)
from gopnichky_bot.services.standings import crown
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.views.commands.guide import with_a_bot_in_private
from gopnichky_bot.views.commands.settings import elsewhere
from gopnichky_bot.views.game import answers
from gopnichky_bot.views.game.invitation import NOW_AN_INVITATION
from gopnichky_bot.views.refusals import reason
from gopnichky_bot.views.text.names import tidy_title

Act = Callable[[Context], Awaitable[Answer]]

_PICTURED = (Subject.STATISTICS, Subject.REVIEW, Subject.CHECKER)


async def serve(context: Context, act: Act) -> Answer:
    tx = context.tx
    if tx.group.blocked and _is_shut_out(context):
        return Answer(answers.BLOCKED)  # not queued, so a tap is answered and a command is not
    if tx.outbox.suspended and (context.tap or context.text):
        chats.unmuted(tx)
    await crown.turn_the_week(tx)
    if not context.tap:
        if context.chat.title:
            chats.note_title(tx, tidy_title(context.chat.title))
            if context.text and (person := author_of(context.message)):
                await tx.ledger.rename(person)
                await presence.here(tx, [person.id])
        return queue(context, await act(context))

    _clean_up_if_orphaned(context)
    if "round" not in context.data:  # this saves a card's tap one SQL statement
        await presence.here(tx, [context.player.id])
    if Needs.BOARD in context.needs:
        await page.turn_to_the_chat(tx, context.player)
    # A card's button brings its player back, even if that card can no longer be laid.
    was_away = "round" in context.data and await rounds.come_back(tx, context.player)
    answer = await act(context)
    if was_away:
        answer = replace(answer, words=f"{answers.WELCOME_BACK} {answer.words}")
    queue(context, answer)
    tx.outbox.wait_out_a_double_tap(tx.timing.pace, tx.now)
    return answer


async def serve_refusal(context: Context, refusal: Refusal) -> Answer:
    async def act(context: Context) -> Answer:
        # Their words advise «Граю наступну», which a pause would refuse.
        if isinstance(refusal, OnlyWatching | TableIsFull) and await is_paused(context.tx):
            return refuse(context, AlreadyDealt())
        return refuse(context, refusal)

    return await serve(context, act)


def refuse(context: Context, refusal: Refusal) -> Answer:
    """Word a refusal. A tap is answered at once, but figures for the chat are drawn when sent."""
    tx = context.tx
    words = reason(refusal, private=tx.private)
    deferred = None
    match refusal:
        case TooFewChips():
            # A tap's answer cannot carry a button, so the bonus is offered in the chat, once.
            offer = refusal.bonus_helps and tx.notes.offers.add_bonus(context.sender, tx.now)
            if offer or not context.tap:
                deferred = context.defer(Subject.SHORTAGE, refusal.needed)
        case TableIsGone() if invitations.tagged(tx, context.data.get("tag", "")):
            words = NOW_AN_INVITATION
        case WrongTopic() if not context.tap:
            return Answer(screen=elsewhere(context.chat.id, refusal.topic))
        case BotGamesAreOff() if not context.tap:
            return Answer(screen=with_a_bot_in_private(words, context.bot.username))
        case BonusNotNeeded() if not context.tap:
            deferred = context.defer(Subject.BONUS_LIMIT)
        case GiftTooLarge() if not context.tap:
            deferred = context.defer(Subject.GIFT_LIMIT)
    return Answer(words, alert=isinstance(refusal, TooFewChips), deferred=deferred)


def queue(context: Context, answer: Answer) -> Answer:
    """Put the chat's part of an answer in the outbox."""
    screen = answer.screen if context.tap else answer.reply
    if body := answer.deferred or (screen and Reply(screen, context.sender)):
        pictured = body.screen.chart if isinstance(body, Reply) else body.subject in _PICTURED
        context.tx.outbox.post(
            body,
            context.tx.now,
            thread=context.thread,
            root=context.root,
            message=context.message_id if answer.in_place and _may_replace(context) else None,
            reply_to=None if context.tap else context.message_id,
            picture=bool(pictured),
            never_drop=answer.never_drop,
            is_a_move=answer.is_a_move,
        )
    return answer


def _is_shut_out(context: Context) -> bool:
    """Whether the block stops this update. People may still finish a game or see to their data."""
    own_data = context.tx.private and Needs.OWN_DATA in context.needs
    return bool(context.tap or context.text) and not (own_data or Needs.BOARD in context.needs)


def _may_replace(context: Context) -> bool:
    """Whether the answer may replace the tapped message.

    Forged data must not turn a lobby or a result into a page of something else, so the message must
    have a button of the same kind as the tap.
    """
    if not (context.tap and context.message):
        return False
    kind = str(context.tap.data).rpartition(":")[0]
    if not any(data.rpartition(":")[0] == kind for data in context.buttons):
        raise UnknownButton
    return True


def _clean_up_if_orphaned(context: Context) -> None:
    """Deal with a tap on a board that nothing edits, such as an unconfirmed send leaves.

    It becomes the live table's board if that has no known message. Otherwise it loses its buttons.
    """
    tx = context.tx
    board = tx.outbox.board
    tapped = context.message_id
    if not (context.tap and tapped) or (board and board.message == tapped):
        return
    if "tag" not in context.data or context.tap.data not in (buttons := context.buttons):
        return
    if board and board.message is None and _are_of_the_live_table(context, buttons):
        tx.outbox.recognise_board(tapped, tx.now)
    else:
        tx.outbox.post(Cleanup(delete=False), tx.now, message=tapped)


def _are_of_the_live_table(context: Context, buttons: list[str]) -> bool:
    """A lobby is known by its `cancel` button, and a dealt board by its `auto` button."""
    if not (live := context.tx.live):
        return False
    kind = "auto" if live.table.game else "cancel"
    prefix = f"{kind}:{live.table.tag}"
    return any(data.startswith(prefix) for data in buttons)
