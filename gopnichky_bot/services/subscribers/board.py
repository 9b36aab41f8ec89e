"""Keeping the table's message in the chat in step with the table."""

from core.ending import Ending
from core.invitation import Invitation
from core.table import Table
from core.turn_clock import awaited_entries
from gopnichky_bot.outbox.items import SHORTEST, SUPERGROUPS_BELOW, Board, Body, Result
from gopnichky_bot.outbox.kinds import is_worked_with
from gopnichky_bot.outbox.news import Report
from gopnichky_bot.services import timekeeper
from gopnichky_bot.services.events import (
    Changed,
    Closed,
    Dealt,
    Event,
    Extended,
    Finished,
    Opened,
    Queued,
    Revealed,
)
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.state.notes import LastGame
from gopnichky_bot.store.transaction import Transaction

BUMP_SECONDS = 30
_STANDINGS_READS = 4  # between a tournament's games, as long as this many reveals: 12 s


async def follow(tx: Transaction, event: Event) -> None:
    if isinstance(event, Changed) and _is_a_card_on_the_page(tx, event):
        return
    outbox, now = tx.outbox, tx.now
    if outbox.board is None and (tx.live is None or tx.live.clock.page_only):
        _keep_for_the_page(tx, event)
        return
    root = outbox.board.root if outbox.board else None
    match event:
        case Opened(table, thread, root):
            outbox.open_board(table.stage, thread, now, root)
        case Changed(table, before) if _visible_state(table) != _visible_state(before):
            outbox.touch_board(now)
        case Queued():
            outbox.touch_board(now)
        case Extended(table) if not table.game:  # only a lobby shows its deadline
            outbox.touch_board(now)
        case Dealt(table) if table.earlier:
            pass  # a tournament's next board was opened when the last game finished
        case Dealt(table):
            tx.notes.last_game = None
            outbox.open_board(table.stage, outbox.close_board(table, Ending.DEALT, now), now, root)
        case Revealed(table, missed) if not table.over:
            outbox.turn_board(table.stage, now, missed)
        case Finished(table) if not table.is_final_game:
            thread = outbox.close_board(table, Ending.PLAYED, now)
            outbox.open_board(1, thread, now + _STANDINGS_READS * tx.timing.pace.reading_time, root)
        case Finished(table, rules, queue, report):
            outbox.post(
                Result(table, queue=queue, report=report, offered=_own_invitation(tx, table)),
                now,
                thread=_close(tx, table, Ending.PLAYED, report, rules.only_topic),
                root=root,
                picture=rules.pictures,
                never_drop=table.pot > 0,
            )
        case Closed(table, ending, _, invitation) if invitation:
            outbox.close_board(table, ending, now, invitation)
        case Closed(table, ending, report):
            thread = _close(tx, table, ending, report)
            if table.resigned:
                outbox.post(Result(table, report=report), now, thread=thread)
    if isinstance(event, Changed | Dealt | Revealed) and event.table.game and not event.table.over:
        _update_throttling(tx, event.table)


def _is_a_card_on_the_page(tx: Transaction, event: Changed) -> bool:
    """Whether a card was laid with everyone on the page, when a ✅ is not worth a write."""
    table, before = event.table, event.before
    only_a_card = table.laid != before.laid and table.seats == before.seats
    return only_a_card and tx.table().clock.all_on_page(table)


def _close(
    tx: Transaction,
    table: Table,
    ending: Ending,
    report: Report | None,
    only_topic: int | None = None,
) -> int | None:
    """Close the board, note where a dealt game ended, and return the board's topic."""
    if (board := tx.outbox.board) and table.game:
        tx.notes.last_game = LastGame(
            table.tag, board.thread, board.root, tx.now, board.message, only_topic, report
        )
    return tx.outbox.close_board(table, ending, tx.now)


def _own_invitation(tx: Transaction, table: Table) -> Invitation | None:
    return invitations.of(tx, table.host) if len(table.people) == 1 else None


def _keep_for_the_page(tx: Transaction, event: Event) -> None:
    """With no board, a result waits on the page until it has been seen."""
    if isinstance(event, Finished | Closed) and tx.live is None:
        tx.notes.last_game = LastGame(event.table.tag, None, None, tx.now, report=event.report)
        tx.notes.keep_unseen(event.table.number, event.report)


def _update_throttling(tx: Transaction, table: Table) -> None:
    if board := tx.outbox.board:
        clock = tx.table().clock
        throttled = clock.all_on_page(table) and (clock.in_chat or not clock.excused)
        if board.throttled and not throttled:
            tx.outbox.touch_board(tx.now)  # the board may still say that everyone is on the page
        board.throttled = throttled
        board.awaiting = any(entry not in clock.pages for entry in awaited_entries(table))


def bump(tx: Transaction) -> None:
    """Put the board at the bottom of the chat, unless it has just been put there."""
    live = tx.table()
    if live.clock.page_only:
        timekeeper.given_a_board(tx)
        tx.outbox.open_board(live.table.stage, None, tx.now)
        _update_throttling(tx, live.table)
    elif tx.now - live.bumped_at >= BUMP_SECONDS and tx.outbox.repost_board(tx.now):
        live.bumped_at = tx.now


def expect_a_move(tx: Transaction) -> None:
    """Guess that the board is buried if nobody moves for half a turn.

    This is for a chat whose ordinary messages do not reach the bot, so that it cannot count them.
    """
    if (board := tx.outbox.board) and board.stage and not tx.private:
        live, timing = tx.table(), tx.timing
        if board.stage == 1:
            turn = timing.allowance(live)
        else:
            # The usual turn: half of a hurried one would move the board before anyone read it.
            turn = timing.turn(live.rules, live.table.terms.mode)
        board.guess_at = tx.now + turn / 2


def check_the_guess(tx: Transaction, drawn: Board, new_message: int) -> None:
    """Stop guessing if the board that was moved on a guess had no unseen messages under it.

    Only a supergroup numbers its own messages, and so shows how many came in between.
    """
    board = tx.outbox.board
    supergroup = (tx.chat_id or 0) < SUPERGROUPS_BELOW
    if board and board.id == drawn.id and supergroup and drawn.message:
        between = new_message - drawn.message - 1
        board.no_guesses = between * SHORTEST <= drawn.below + drawn.heard


def note_what_is_under(tx: Transaction, body: Body) -> None:
    """A board with no clock does not come down over another game, or over a menu in use."""
    if (board := tx.outbox.board) and tx.table().clock.untimed:
        board.stays_in = board.stage if is_worked_with(body) else None


def is_coming_down(tx: Transaction) -> bool:
    return bool(tx.outbox.board and tx.outbox.board.repost)


def is_elsewhere(tx: Transaction, thread: int | None, root: int | None) -> bool:
    if not (board := tx.outbox.board):
        return False
    return (board.thread != thread and not board.to_general) or root not in (None, board.root)


def _visible_state(table: Table) -> object:
    """What the board shows of a stage. Which card was picked must make no difference to it."""
    seats = [(seat.entry, seat.word, seat.away) for seat in table.seats]
    return table.terms, seats, [seat for seat in table.awaited if table.seats[seat].player]
