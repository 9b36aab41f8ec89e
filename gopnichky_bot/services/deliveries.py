"""What a write to the chat means for the table: its clock runs only while its board is shown."""

from gopnichky_bot.outbox.items import (
    Board,
    Cleanup,
    DuelMessage,
    OutboxItem,
    QueuedMessage,
    Result,
)
from gopnichky_bot.outbox.kinds import may_auto_delete
from gopnichky_bot.outbox.outcomes import SHUT_OUT, Delivered, Failed, Outcome, Upgraded, settle
from gopnichky_bot.services import timekeeper
from gopnichky_bot.services.chats import follow_upgrade
from gopnichky_bot.services.duels import telling
from gopnichky_bot.services.house_rules import rules_or_defaults
from gopnichky_bot.services.play.tables import advance
from gopnichky_bot.services.standings import crown
from gopnichky_bot.services.subscribers import calls, invitations, next_up
from gopnichky_bot.services.subscribers.board import (
    check_the_guess,
    expect_a_move,
    note_what_is_under,
)
from gopnichky_bot.store.transaction import Transaction

_AUTO_DELETE_SECONDS = 300


async def record(
    tx: Transaction, written: list[OutboxItem], outcome: Outcome, *, misses_talk: bool
) -> None:
    """Apply the outcome of a write to the outbox and to the live table.

    `misses_talk` says that the chat's ordinary messages do not reach the bot.
    """
    board = tx.outbox.board
    was_shown = board and board.shown
    if isinstance(outcome, Delivered) and (crowning := written[0].crowning):
        crown.announced(tx, crowning, written[0].id)
    settle(tx.outbox, written, outcome, tx.timing.pace, tx.now)
    if isinstance(first := written[0], QueuedMessage) and isinstance(first.body, DuelMessage):
        _duel_written(tx, first, first.body, outcome)
    if isinstance(first, QueuedMessage) and isinstance(outcome, Delivered) and outcome.new_message:
        note_what_is_under(tx, first.body)
    match written[0], outcome:
        case QueuedMessage(body=Result(queue=queue)), Delivered() if queue:
            next_up.called(tx)
        case Board(stage=0, message=None) as lobby, _ if board and board.id == lobby.id:
            await calls.lobby_sent(tx)
        case Board(guessing=True) as drawn, Delivered(int(new_message)):
            check_the_guess(tx, drawn, new_message)
    if board and board.shown and not (board.stage or board.due):
        invitations.note_told(tx)
    if (
        isinstance(outcome, Delivered)
        and all(map(may_auto_delete, written))
        and rules_or_defaults(tx).tidy
    ):
        message = outcome.new_message or written[0].message
        tx.outbox.post(Cleanup(delete=True), tx.now + _AUTO_DELETE_SECONDS, message=message)
    if isinstance(outcome, Upgraded):
        await follow_upgrade(tx, outcome.chat_id)
    elif board and board.shown and not was_shown:
        timekeeper.shown_in_chat(tx)
        if misses_talk:
            expect_a_move(tx)
        await advance(tx, tx.table().table)
    elif board and was_shown and not board.shown:
        timekeeper.hidden(tx)


def _duel_written(
    tx: Transaction, item: QueuedMessage, body: DuelMessage, outcome: Outcome
) -> None:
    sent = tx.notes.duel(body.duel.tag)
    if isinstance(outcome, Delivered) and outcome.new_message:
        telling.move_to(tx, sent, outcome.new_message)
    elif outcome is Failed.MESSAGE_GONE and sent.message == item.message:
        sent.message = None
    if outcome in (*SHUT_OUT, Failed.MESSAGE_GONE, Failed.REJECTED):  # their next turn tries again
        tx.outbox.remove(item.id)
