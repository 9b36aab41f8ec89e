"""What a group has yet to be told, and which of it goes next."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from core.ending import Ending
from core.invitation import Invitation
from core.seats import Player
from core.table import Table
from gopnichky_bot.outbox import kinds
from gopnichky_bot.outbox.heights import of_talk
from gopnichky_bot.outbox.items import (
    Board,
    Body,
    Cleanup,
    FinalEdit,
    Notice,
    OutboxItem,
    QueuedMessage,
)
from gopnichky_bot.outbox.pace import Pace

TICK_DELAY = 0.5  # a small edit of the board (a tick) waits this long, to merge with the next
_THROTTLED_BOARD_SECONDS = 20
MOST_MESSAGES = 64
MOST_PER_ASKER = 8
REPLY_LIFE = 300
NEWS_LIFE = 24 * 3600
MERGED_REPLIES = 8
_TRIES_IN_TURN = 3  # after which a failing reply takes no more turns from the game
PAGE_TURN_COST = 2  # so turning pages can take half of the budget at most


@dataclass
class Outbox:
    board: Board | None = None
    messages: list[QueuedMessage] = field(default_factory=list)
    last_id: int = 0
    full_at: float = 0
    pages_full_at: float = 0
    quiet_until: float = 0
    """The pause after a write, or the wait that a 429 asked for."""
    replied_last: bool = False
    """Whether the last write was a reply, in which case the table's writes go next."""
    suspended: bool = False
    """The bot is removed or blocked, or the chat seems gone.

    Nothing is written until the chat is heard from again.
    """

    # Messages

    def post(self, body: Body, now: float, **fields: Any) -> None:
        """Queue a message. `fields` sets any other fields of its `QueuedMessage`."""
        self._add(QueuedMessage(id=self._next_id(), due=now, body=body, **fields))

    def wait_out_a_double_tap(self, pace: Pace, now: float) -> None:
        """Hold back what a tap has just made due, so that a second tap meets the same button."""
        for item in self.everything:
            if item.due == now:
                item.due = now + pace.double_tap

    def replies_to(self, asker: Player) -> list[QueuedMessage]:
        return [queued for queued in self.messages if queued.asker and queued.asker.id == asker.id]

    # The board

    def open_board(
        self, stage: int, thread: int | None, now: float, root: int | None = None
    ) -> None:
        self.board = Board(id=self._next_id(), due=now, thread=thread, root=root, stage=stage)

    def touch_board(self, now: float) -> None:
        if board := self.board:
            board.version += 1
            board.due = board.due or now + TICK_DELAY

    def turn_board(self, stage: int, now: float, missed: Iterable[int] = ()) -> None:
        board = self._board()
        board.version += 1
        board.stage = stage
        board.shown = False
        board.due = max(now, board.read_at)
        board.calling = [seat for seat in missed if seat not in board.warned]
        board.warned += board.calling
        board.guess_at = None

    def note_talk(self, heard: Sequence[int], *, unbroken: bool, heights: Sequence[int]) -> None:
        """Note how far people's messages have pushed the board up.

        `heard` holds their ids. `unbroken` means that every id in between is a message here too.
        """
        board = self.board
        if board and board.message and heard:
            sized = dict(zip(heard, heights, strict=True))
            talk = of_talk(sized, board.message, unbroken=unbroken, our_own=board.below)
            board.heard = max(board.heard, talk)

    def schedule_board_move(self, now: float) -> None:
        """Before a write, make the board due if it is time to move it down.

        `guessing` is not saved: it lasts only in the copy of the board that is being sent.
        """
        if not (board := self.board):
            return
        move_at = board.move_at
        if move_at is not None and move_at <= now:
            board.guessing = not board.buried
            board.due = min(board.due or now, now)

    def hide_board(self, now: float) -> None:
        """Mark the board to be shown afresh, since players may be unable to see or tap it."""
        if (board := self.board) and board.shown:
            board.shown = False
            board.due = now

    def repost_board(self, now: float) -> bool:
        """Have the board posted again. Returns False if it has yet to be posted at all."""
        if not (self.board and (self.board.message or self.board.unconfirmed)):
            return False
        self.board.unconfirmed_sends = min(self.board.unconfirmed_sends, 1)
        self.board.repost = True
        self.touch_board(now)
        return True

    def recognise_board(self, message: int, now: float) -> None:
        """A tap has shown which message the board is, before or instead of Telegram's answer."""
        board = self._board()
        board.message = message
        board.due = now
        board.no_guesses = True
        board.retry_at = board.failures = board.unconfirmed_sends = 0

    def close_board(
        self, table: Table, ending: Ending, now: float, invitation: Invitation | None = None
    ) -> int | None:
        """Queue the board's last edit, and return its topic."""
        board = self._board()
        self.board = None
        refunded = board.message and table.terms.stake and not table.over
        # No result follows a tournament's earlier games, so this edit publishes the key.
        interim = table.over and not table.is_final_game
        # It keeps the board's id, so that the outcome of a send still in flight is applied to it.
        final_edit = QueuedMessage(
            id=board.id,
            due=max(now, board.read_at),
            thread=board.thread,
            root=board.root,
            message=board.message,
            body=Notice(invitation) if invitation else FinalEdit(table, ending),
            never_drop=bool(refunded or interim),
            crowning=board.crowning,
        )
        self._add(final_edit)
        return board.thread

    def renew_notice(self, invitation: Invitation, now: float) -> None:
        if queued := self.notice_of(invitation):
            queued.body, queued.due = Notice(invitation), now

    def notice_of(self, invitation: Invitation) -> QueuedMessage | None:
        for queued in self.messages:
            if isinstance(queued.body, Notice) and queued.body.invitation.tag == invitation.tag:
                return queued
        return None

    # When the chat changes

    def retry_now(self) -> None:
        self.suspended = False
        for item in self.everything:
            item.retry_at = item.failures = 0

    def forget_messages(self) -> None:
        """Forget all message ids, since they do not carry over to a supergroup."""
        notices = [queued for queued in self.messages if kinds.is_notice(queued) and queued.message]
        others = (queued for queued in self.messages if queued not in notices)
        self.messages = [queued for queued in others if queued.never_drop or not queued.message]
        for queued in self.messages:
            queued.reply_to = None
        for item in self.everything:
            item.message = item.root = None
            item.unconfirmed_sends = 0
        self.messages += [
            replace(queued, in_former_chat=True, never_drop=False) for queued in notices
        ]
        self.retry_now()

    def set_back(self, seconds: float) -> None:
        """Shift every stored time back, after the clock has been set back by `seconds`."""
        self.full_at -= seconds
        self.pages_full_at -= seconds
        self.quiet_until -= seconds
        for item in self.everything:
            item.due = item.due and item.due - seconds
            item.retry_at -= seconds
        if self.board:
            self.board.read_at -= seconds
            self.board.written_at -= seconds
            self.board.guess_at = self.board.guess_at and self.board.guess_at - seconds

    def hand_over(self, kept: "Outbox") -> None:
        for queued in self.messages:
            kept._add(replace(queued, id=kept._next_id()))
        self.messages = []

    # Taking things out

    @property
    def everything(self) -> list[OutboxItem]:
        return [*self.messages, *filter(None, [self.board])]

    def find(self, item_id: int) -> OutboxItem | None:
        return next((item for item in self.everything if item.id == item_id), None)

    def remove(self, item_id: int) -> None:
        self.messages = [queued for queued in self.messages if queued.id != item_id]

    def prune(self, now: float) -> None:
        """Forget what is no longer worth saying. Only safe while no write is in flight."""
        in_use = {
            queued.message
            for queued in self.messages
            if isinstance(queued.body, FinalEdit | Notice)
        }
        in_use.add(self.board.message if self.board else None)

        def matters(queued: QueuedMessage) -> bool:
            if isinstance(queued.body, FinalEdit | Notice) and not queued.message:
                return False
            if isinstance(queued.body, Cleanup) and queued.message in in_use:
                return False
            news = kinds.is_news(queued) or kinds.is_notice(queued)
            return now - (queued.due or 0) < (NEWS_LIFE if news else REPLY_LIFE)

        self.messages = [queued for queued in self.messages if queued.never_drop or matters(queued)]

    def write_at(self, pace: Pace) -> float | None:
        moments = [at for at, _ in self._queue(pace)]
        board = self.board
        if board and (move_at := board.move_at) is not None and not self.suspended:
            spare = 1 if board.failures or not board.buried else 0
            token_at = pace.token_at(self.full_at, spare=spare)
            moments.append(max(move_at, board.retry_at, self.quiet_until, token_at))
        return min(moments, default=None)

    def next_batch(self, pace: Pace, now: float) -> list[OutboxItem]:
        """The items for the next write: just one, or several short replies to be merged."""
        first = next((item for at, item in self._queue(pace) if at <= now), None)
        if not (isinstance(first, QueuedMessage) and kinds.may_merge(first)):
            return [first] if first else []
        place = first.thread, first.root
        ready = (
            queued for queued in self._replies() if queued is not first and queued.retry_at <= now
        )
        others = (queued for queued in ready if (queued.thread, queued.root) == place)
        return [first, *islice(filter(kinds.may_merge, others), MERGED_REPLIES - 1)]

    def charge(self, item: OutboxItem, pace: Pace, now: float) -> None:
        """Count a write from when it ended, the latest that Telegram can have counted it."""
        self.quiet_until = max(self.quiet_until, now + pace.gap)
        if kinds.is_deletion(item):  # not known to count toward Telegram's limit
            return
        self.full_at = pace.spend(self.full_at, now)
        self.replied_last = kinds.is_reply(item)
        if kinds.is_page_turn(item):
            self.pages_full_at = pace.spend(self.pages_full_at, now, cost=PAGE_TURN_COST)
        # The asker's other replies go to the back.
        if isinstance(item, QueuedMessage) and item.asker:
            self.messages.sort(key=self.replies_to(item.asker).__contains__)

    def _replies(self) -> list[QueuedMessage]:
        replies = (queued for queued in self.messages if queued.asker)
        return sorted(replies, key=lambda queued: (not queued.never_drop, queued.low_priority))

    def _queue(self, pace: Pace) -> Iterator[tuple[float, OutboxItem]]:
        """Everything waiting, most urgent first, each with the moment at which it may go."""
        for spare, lane in self._lanes():
            for item in lane:
                if isinstance(item, Board) and item.unconfirmed:
                    continue
                at = max(_ready_at(item), self.quiet_until)
                if spare is not None:
                    at = max(at, pace.token_at(self.full_at, spare=spare))
                if kinds.is_page_turn(item):
                    at = max(at, pace.token_at(self.pages_full_at, cost=PAGE_TURN_COST))
                yield at, item

    def _lanes(self) -> list[tuple[int | None, Sequence[OutboxItem]]]:
        """The waiting items in lanes, most urgent first.

        Each lane comes with the number of tokens that it must leave for others, or None if it takes
        no token.
        """
        if self.suspended:
            return []
        if not self.messages:  # as in most of a game
            board = self.board
            if not (board and board.due):
                return []
            can_wait = (board.shown and not board.moving) or board.failures
            return [(1 if can_wait else 0, [board])]
        waiting = [item for item in self.everything if item.due and not kinds.is_reply(item)]
        deletions = list(filter(kinds.is_deletion, waiting))
        # News goes in order, except that what keeps failing must not hold up the rest.
        news = [item for item in waiting if kinds.is_news(item) and not item.failures]
        lobbies = list(filter(kinds.is_dealt_lobby, waiting))
        # A dealt lobby waits for the first board only, or quick players would leave it its buttons.
        board_is_up = self.board and self.board.message
        urgent = lobbies + news[:1] if board_is_up else news[:1] + lobbies
        urgent += filter(kinds.is_notice, waiting)
        # On the replies' turn a board moves down after them, as they would only bury it again.
        moves = [item for item in waiting if isinstance(item, Board) and item.shown and item.moving]
        placed = deletions + news + urgent + moves
        ticks = sorted((item for item in waiting if item not in placed), key=_ready_at)
        all_replies = self._replies()
        low_priority = [
            queued
            for queued in all_replies
            if queued.low_priority or queued.failures >= _TRIES_IN_TURN
        ]
        replies = [queued for queued in all_replies if queued not in low_priority]
        if replies and self.replied_last:
            return [(None, deletions), (0, [*urgent, *moves, *ticks, *replies]), (1, low_priority)]
        return [
            (None, deletions),
            (0, replies),
            (0, [*urgent, *moves]),
            (1, ticks),
            (1, low_priority),
        ]

    def _add(self, newest: QueuedMessage) -> None:
        for index, old in enumerate(self.messages):
            if _outdates(newest, old):
                self.messages[index] = replace(newest, low_priority=old.low_priority)
                return
        if newest.asker and not newest.never_drop:
            theirs = [queued for queued in self.replies_to(newest.asker) if not queued.never_drop]
            if len(theirs) >= MOST_PER_ASKER:
                for queued in theirs:
                    queued.low_priority = True
                return
            newest.low_priority = any(queued.low_priority for queued in theirs)
        self.messages.append(newest)
        planned = [
            queued
            for queued in self.messages
            if kinds.is_deletion(queued) or kinds.is_notice(queued)
        ]
        droppable = [
            queued
            for queued in reversed(self.messages)
            if not (queued.never_drop or queued in planned)
        ]
        if len(droppable) > MOST_MESSAGES:
            least_needed = min(
                droppable, key=lambda queued: (not queued.low_priority, kinds.is_news(queued))
            )
            self.remove(least_needed.id)

    def _board(self) -> Board:
        if self.board is None:
            raise LookupError("a live table has a board")
        return self.board

    def _next_id(self) -> int:
        self.last_id += 1
        return self.last_id


def _ready_at(item: OutboxItem) -> float:
    ready = max(item.due or 0, item.retry_at)
    if isinstance(item, Board) and item.throttled and item.message and not item.repost:
        return max(ready, item.written_at + _THROTTLED_BOARD_SECONDS)
    return ready


def _outdates(new: QueuedMessage, old: QueuedMessage) -> bool:
    if new.message != old.message or kinds.is_receipt(new):
        return False
    if kinds.is_edit(new) and kinds.is_edit(old):
        return True
    return (new.body, new.thread, new.root) == (old.body, old.thread, old.root)
