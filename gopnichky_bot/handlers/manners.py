"""What happens around every handler, whether it succeeds or is refused."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from core.refusals import Refusal
from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.outbox.letters import Reply, Tidy
from gopnichky_bot.services import chats, rounds
from gopnichky_bot.services.refusals import TooFewChips, UnknownButton
from gopnichky_bot.views import answers
from gopnichky_bot.views.names import tidy_title
from gopnichky_bot.views.refusals import reason
from gopnichky_bot.views.wallets import bonus_offer

Act = Callable[[Visit], Awaitable[Answer]]


async def serve(visit: Visit, act: Act) -> Answer:
    tx = visit.tx
    if not visit.tap:
        if visit.chat.title:
            chats.note_title(tx, tidy_title(visit.chat.title))
        return queue(visit, await act(visit))

    _tidy_if_orphaned(visit)
    was_away = await rounds.come_back(tx, visit.player)
    answer = await act(visit)
    if was_away and tx.live and not rounds.is_away(tx, visit.player):
        answer = replace(answer, words=f"{answers.WELCOME_BACK} {answer.words}")
    return queue(visit, answer)


async def serve_refusal(visit: Visit, refusal: Refusal) -> Answer:
    async def act(visit: Visit) -> Answer:
        return refuse(visit, refusal)

    return await serve(visit, act)


def refuse(visit: Visit, refusal: Refusal) -> Answer:
    words = reason(refusal)
    if not isinstance(refusal, TooFewChips):
        return Answer(words)
    # A tap's answer cannot carry a button, so the bonus is offered in the chat.
    offer = bonus_offer(visit.sender, words) if refusal.bonus_helps else None
    return Answer(words, offer, alert=True)


def queue(visit: Visit, answer: Answer) -> Answer:
    """Put the chat's part of an answer in the outbox."""
    if screen := answer.screen if visit.tap else answer.reply:
        visit.tx.outbox.post(
            Reply(screen, visit.sender),
            visit.tx.now,
            thread=visit.thread,
            message=visit.message_id if answer.in_place and _may_replace(visit) else None,
            reply_to=None if visit.tap else visit.message_id,
            picture=screen.chart is not None,
        )
    return answer


def _may_replace(visit: Visit) -> bool:
    """Made-up data must not turn a lobby or a result into a page of something else."""
    if not (visit.tap and visit.message):
        return False
    kind = str(visit.tap.data).rpartition(":")[0]
    if not any(data.rpartition(":")[0] == kind for data in visit.buttons):
        raise UnknownButton
    return True


def _tidy_if_orphaned(visit: Visit) -> None:
    """A crash between sending a board and noting it leaves a twin that nothing will edit."""
    board, tapped = visit.tx.outbox.board, visit.message_id
    table_button = visit.tap and "tag" in visit.data and visit.tap.data in visit.buttons
    if table_button and tapped and not (board and board.message == tapped):
        visit.tx.outbox.post(Tidy(delete=False), visit.tx.now, message=tapped)
