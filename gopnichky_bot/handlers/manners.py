"""What happens around every handler, whether it succeeds or is refused."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from core.refusals import Refusal, TableIsGone
from gopnichky_bot.handlers.visit import Answer, Needs, Visit, author_of
from gopnichky_bot.outbox.letters import Reply, Subject, Tidy
from gopnichky_bot.services import chats, crown, invitations, page, presence, rounds
from gopnichky_bot.services.refusals import (
    BonusNotNeeded,
    GiftTooLarge,
    TooFewChips,
    UnknownButton,
    WrongTopic,
)
from gopnichky_bot.views import answers
from gopnichky_bot.views.house import elsewhere
from gopnichky_bot.views.invitation import NOW_AN_INVITATION
from gopnichky_bot.views.names import tidy_title
from gopnichky_bot.views.refusals import reason

Act = Callable[[Visit], Awaitable[Answer]]

_PICTURED = (Subject.STATISTICS, Subject.REVIEW, Subject.CHECKER)


async def serve(visit: Visit, act: Act) -> Answer:
    tx = visit.tx
    if tx.group.blocked and _is_shut_out(visit):
        return Answer(answers.BLOCKED)  # which only a tap hears
    if tx.outbox.banished and (visit.tap or visit.text):
        chats.unmuted(tx)
    await crown.turn_the_week(tx)
    if not visit.tap:
        if visit.chat.title:
            chats.note_title(tx, tidy_title(visit.chat.title))
            if visit.text and (person := author_of(visit.message)):
                await tx.ledger.rename(person)
                await presence.here(tx, [person.id])
        return queue(visit, await act(visit))

    _tidy_if_orphaned(visit)
    if "round" not in visit.data:  # a card's tap is spared the statement
        await presence.here(tx, [visit.player.id])
    if Needs.BOARD in visit.needs:
        await page.turn_to_the_chat(tx, visit.player)
    # A card's button brings its player back, even if that card can no longer be laid.
    was_away = "round" in visit.data and await rounds.come_back(tx, visit.player)
    answer = await act(visit)
    if was_away:
        answer = replace(answer, words=f"{answers.WELCOME_BACK} {answer.words}")
    return queue(visit, answer)


async def serve_refusal(visit: Visit, refusal: Refusal) -> Answer:
    async def act(visit: Visit) -> Answer:
        return refuse(visit, refusal)

    return await serve(visit, act)


def refuse(visit: Visit, refusal: Refusal) -> Answer:
    """A tap's answer goes at once. A reason with figures in the chat is drawn when it is sent."""
    words, tx, question = reason(refusal, private=visit.tx.private), visit.tx, None
    match refusal:
        case TooFewChips():
            # A tap's answer cannot carry a button, so the bonus is offered in the chat, once.
            offer = refusal.bonus_helps and tx.notes.offers.add_bonus(visit.sender, tx.now)
            if offer or not visit.tap:
                question = visit.ask(Subject.SHORTAGE, refusal.needed)
        case TableIsGone() if invitations.tagged(tx, visit.data.get("tag", "")):
            words = NOW_AN_INVITATION
        case WrongTopic() if not visit.tap:
            return Answer(screen=elsewhere(visit.chat.id, refusal.topic))
        case BonusNotNeeded() if not visit.tap:
            question = visit.ask(Subject.BONUS_LIMIT)
        case GiftTooLarge() if not visit.tap:
            question = visit.ask(Subject.GIFT_LIMIT)
    return Answer(words, alert=isinstance(refusal, TooFewChips), question=question)


def queue(visit: Visit, answer: Answer) -> Answer:
    """Put the chat's part of an answer in the outbox."""
    screen = answer.screen if visit.tap else answer.reply
    if body := answer.question or (screen and Reply(screen, visit.sender)):
        chart = body.screen.chart if isinstance(body, Reply) else body.subject in _PICTURED
        visit.tx.outbox.post(
            body,
            visit.tx.now,
            thread=visit.thread,
            root=visit.root,
            message=visit.message_id if answer.in_place and _may_replace(visit) else None,
            reply_to=None if visit.tap else visit.message_id,
            picture=bool(chart),
            lasting=answer.lasting,
        )
    return answer


def _is_shut_out(visit: Visit) -> bool:
    """In a blocked chat a dealt game is finished, and people can still see to their data."""
    own_data = visit.tx.private and Needs.OWN_DATA in visit.needs
    return bool(visit.tap or visit.text) and not (own_data or Needs.BOARD in visit.needs)


def _may_replace(visit: Visit) -> bool:
    """Made-up data must not turn a lobby or a result into a page of something else."""
    if not (visit.tap and visit.message):
        return False
    kind = str(visit.tap.data).rpartition(":")[0]
    if not any(data.rpartition(":")[0] == kind for data in visit.buttons):
        raise UnknownButton
    return True


def _tidy_if_orphaned(visit: Visit) -> None:
    """An unconfirmed send leaves a board that nothing edits: take it up, or retire it."""
    tx, board, tapped = visit.tx, visit.tx.outbox.board, visit.message_id
    if not (visit.tap and tapped) or (board and board.message == tapped):
        return
    if "tag" not in visit.data or visit.tap.data not in (buttons := visit.buttons):
        return
    # A lobby has the one button, and a dealt board the other.
    sign = tx.live and f"{'auto' if tx.live.table.game else 'cancel'}:{tx.live.table.tag}"
    if board and board.message is None and sign and any(it.startswith(sign) for it in buttons):
        tx.outbox.recognise_board(tapped, tx.now)
    else:
        tx.outbox.post(Tidy(delete=False), tx.now, message=tapped)
