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

TICK_DELAY = 0.5  # a tick waits this long for the rest of its burst
_PAUSE_SECONDS = 20
MOST_MESSAGES = 64
MOST_PER_ASKER = 8
REPLY_LIFE = 300
NEWS_LIFE = 24 * 3600
MERGED_REPLIES = 8
_TRIES_IN_TURN = 3  # after which a failing reply takes no more turns from the game
PAGE_COST = 2  # so turning pages can take half of the budget at most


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
    """If so, it is the table's turn."""
    suspended: bool = False
    """The bot is removed or blocked, or the chat seems gone. Nothing is written until it speaks."""

    # Letters

    def post(self, body: Body, now: float, **how: Any) -> None:
        """`how` sets any other fields of its `QueuedMessage`."""
        self._add(QueuedMessage(id=self._next_id(), due=now, body=body, **how))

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
        board.stage, board.shown = stage, False
        board.due = max(now, board.read_at)
        board.calling = [seat for seat in missed if seat not in board.warned]
        board.warned += board.calling
        board.guess_at = None

    def note_talk(self, heard: Sequence[int], *, unbroken: bool, heights: Sequence[int]) -> None:
        """`heard` are the ids of people's messages; `unbroken`, if those between are too."""
        if (board := self.board) and (message := board.message) and heard:
            sized = dict(zip(heard, heights, strict=True))
            talk = of_talk(sized, message, unbroken=unbroken, our_own=board.below)
            board.heard = max(board.heard, talk)

    def look_for_the_board(self, now: float) -> None:
        """Before a write. A guess is kept only in the mail that it sends."""
        if (board := self.board) and (at := board.move_at) is not None and at <= now:
            board.guessing, board.due = not board.buried, min(board.due or now, now)

    def hide_board(self, now: float) -> None:
        """Players may be unable to see or tap it, so it must be shown afresh."""
        if (board := self.board) and board.shown:
            board.shown, board.due = False, now

    def repost_board(self, now: float) -> bool:
        """False if it has yet to be posted at all."""
        if not (self.board and (self.board.message or self.board.unconfirmed)):
            return False
        self.board.unconfirmed_sends = min(self.board.unconfirmed_sends, 1)
        self.board.repost = True
        self.touch_board(now)
        return True

    def recognise_board(self, message: int, now: float) -> None:
        """A tap has shown which message the board is, before or instead of Telegram's answer."""
        board = self._board()
        board.message, board.due, board.no_guesses = message, now, True
        board.retry_at = board.failures = board.unconfirmed_sends = 0

    def close_board(
        self, table: Table, ending: Ending, now: float, invitation: Invitation | None = None
    ) -> int | None:
        """Queue the board's last edit, and return its topic."""
        board, self.board = self._board(), None
        refunded = board.message and table.terms.stake and not table.over
        interim = (
            table.over and not table.is_final_game
        )  # it publishes the key, as no result follows
        # Under the board's id, so that a send still in flight finds its way to this letter.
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
        for queued in self.messages:
            if isinstance(queued.body, Notice) and queued.body.invitation.tag == invitation.tag:
                queued.body, queued.due = Notice(invitation), now

    # When the chat changes

    def retry_now(self) -> None:
        self.suspended = False
        for item in self.everything:
            item.retry_at = item.failures = 0

    def forget_messages(self) -> None:
        """Message ids do not carry over to a supergroup."""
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
        """The clock has been."""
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
        in_use = {x.message for x in self.messages if isinstance(x.body, FinalEdit | Notice)}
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
        if (board := self.board) and (at := board.move_at) is not None and not self.suspended:
            token = pace.token_at(self.full_at, spare=int(bool(board.failures or not board.buried)))
            moments.append(max(at, board.retry_at, self.quiet_until, token))
        return min(moments, default=None)

    def next_batch(self, pace: Pace, now: float) -> list[OutboxItem]:
        """The mail for the next write: one item, or several short replies to be merged."""
        first = next((item for at, item in self._queue(pace) if at <= now), None)
        if not (isinstance(first, QueuedMessage) and kinds.may_merge(first)):
            return [first] if first else []
        place = first.thread, first.root
        ready = (x for x in self._replies() if x is not first and x.retry_at <= now)
        others = (x for x in ready if (x.thread, x.root) == place)
        return [first, *islice(filter(kinds.may_merge, others), MERGED_REPLIES - 1)]

    def charge(self, item: OutboxItem, pace: Pace, now: float) -> None:
        """Count a write from when it ended, the latest that Telegram can have counted it."""
        self.quiet_until = max(self.quiet_until, now + pace.gap)
        if kinds.is_deletion(item):  # not known to count toward Telegram's limit
            return
        self.full_at = pace.spend(self.full_at, now)
        self.replied_last = kinds.is_reply(item)
        if kinds.is_page(item):
            self.pages_full_at = pace.spend(self.pages_full_at, now, cost=PAGE_COST)
        if isinstance(item, QueuedMessage) and item.asker:  # their other questions go to the back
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
                if kinds.is_page(item):
                    at = max(at, pace.token_at(self.pages_full_at, cost=PAGE_COST))
                yield at, item

    def _lanes(self) -> list[tuple[int | None, Sequence[OutboxItem]]]:
        """Each with the tokens that it must leave for others; None if it takes none."""
        if self.suspended:
            return []
        if not self.messages:  # as in most of a game
            board = self.board
            if not (board and board.due):
                return []
            return [(1 if (board.shown and not board.moving) or board.failures else 0, [board])]
        waiting = [item for item in self.everything if item.due and not kinds.is_reply(item)]
        deletions = list(filter(kinds.is_deletion, waiting))
        # News goes in order, except that what keeps failing must not hold up the rest.
        news = [item for item in waiting if kinds.is_news(item) and not item.failures]
        urgent = [*news[:1], *(m for m in waiting if kinds.is_dealt_lobby(m) or kinds.is_notice(m))]
        # After the replies, which would only bury it again.
        moves = [m for m in waiting if isinstance(m, Board) and m.shown and m.moving]
        placed = deletions + news + urgent + moves
        ticks = sorted((m for m in waiting if m not in placed), key=_ready_at)
        everyones = self._replies()
        low_priority = [x for x in everyones if x.low_priority or x.failures >= _TRIES_IN_TURN]
        replies = [x for x in everyones if x not in low_priority]
        if replies and self.replied_last:
            return [
                (None, deletions),
                (0, urgent),
                (0, ticks),
                (0, [*replies, *moves]),
                (1, low_priority),
            ]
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
        planned = [x for x in self.messages if kinds.is_deletion(x) or kinds.is_notice(x)]
        droppable = [x for x in reversed(self.messages) if not (x.never_drop or x in planned)]
        if len(droppable) > MOST_MESSAGES:
            self.remove(min(droppable, key=lambda x: (not x.low_priority, kinds.is_news(x))).id)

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
        return max(ready, item.written_at + _PAUSE_SECONDS)
    return ready


def _outdates(new: QueuedMessage, old: QueuedMessage) -> bool:
    if new.message != old.message or kinds.is_receipt(new):
        return False
    if kinds.is_page(new) and kinds.is_page(old):
        return True
    return (new.body, new.thread, new.root) == (old.body, old.thread, old.root)
