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
from gopnichky_bot.outbox.letters import Board, Body, Farewell, Letter, Mail, Notice, Tidy
from gopnichky_bot.outbox.pace import Pace

TICK_DELAY = 0.5  # a tick waits this long for the rest of its burst
_REST_SECONDS = 20
MOST_LETTERS = 64
MOST_PER_ASKER = 8
REPLY_LIFE = 300
NEWS_LIFE = 24 * 3600
MERGED_REPLIES = 8
_TRIES_IN_TURN = 3  # after which a failing reply takes no more turns from the game
PAGE_COST = 2  # so turning pages can take half of the budget at most


@dataclass
class Outbox:
    board: Board | None = None
    letters: list[Letter] = field(default_factory=list)
    last_id: int = 0
    full_at: float = 0
    pages_full_at: float = 0
    quiet_until: float = 0
    """The pause after a write, or the wait that a 429 asked for."""
    replied_last: bool = False
    """If so, it is the table's turn."""
    banished: bool = False
    """The bot is removed or blocked, or the chat seems gone. Nothing is written until it speaks."""

    # Letters

    def post(self, body: Body, now: float, **how: Any) -> None:
        """`how` sets any other fields of its `Letter`."""
        self._add(Letter(id=self._next_id(), due=now, body=body, **how))

    def replies_to(self, asker: Player) -> list[Letter]:
        return [letter for letter in self.letters if letter.asker and letter.asker.id == asker.id]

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

    def note_chatter(self, heard: Sequence[int], *, unbroken: bool, heights: Sequence[int]) -> None:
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
        if not (self.board and (self.board.message or self.board.adrift)):
            return False
        self.board.doubts = min(self.board.doubts, 1)
        self.board.repost = True
        self.touch_board(now)
        return True

    def recognise_board(self, message: int, now: float) -> None:
        """A tap has shown which message the board is, before or instead of Telegram's answer."""
        board = self._board()
        board.message, board.due, board.no_guesses = message, now, True
        board.retry_at = board.failures = board.doubts = 0

    def close_board(
        self, table: Table, ending: Ending, now: float, invitation: Invitation | None = None
    ) -> int | None:
        """Queue the board's last edit, and return its topic."""
        board, self.board = self._board(), None
        refunded = board.message and table.terms.stake and not table.over
        interim = table.over and not table.last_game  # it publishes the key, as no result follows
        # Under the board's id, so that a send still in flight finds its way to this letter.
        farewell = Letter(
            id=board.id,
            due=max(now, board.read_at),
            thread=board.thread,
            root=board.root,
            message=board.message,
            body=Notice(invitation) if invitation else Farewell(table, ending),
            lasting=bool(refunded or interim),
            crowning=board.crowning,
        )
        self._add(farewell)
        return board.thread

    def renew_notice(self, invitation: Invitation, now: float) -> None:
        for letter in self.letters:
            if isinstance(letter.body, Notice) and letter.body.invitation.tag == invitation.tag:
                letter.body, letter.due = Notice(invitation), now

    # When the chat changes

    def retry_now(self) -> None:
        self.banished = False
        for mail in self.everything:
            mail.retry_at = mail.failures = 0

    def forget_messages(self) -> None:
        """Message ids do not carry over to a supergroup."""
        notices = [letter for letter in self.letters if kinds.is_notice(letter) and letter.message]
        others = (letter for letter in self.letters if letter not in notices)
        self.letters = [letter for letter in others if letter.lasting or not letter.message]
        for letter in self.letters:
            letter.reply_to = None
        for mail in self.everything:
            mail.message = mail.root = None
            mail.doubts = 0
        self.letters += [replace(letter, left_behind=True, lasting=False) for letter in notices]
        self.retry_now()

    def set_back(self, seconds: float) -> None:
        """The clock has been."""
        self.full_at -= seconds
        self.pages_full_at -= seconds
        self.quiet_until -= seconds
        for mail in self.everything:
            mail.due = mail.due and mail.due - seconds
            mail.retry_at -= seconds
        if self.board:
            self.board.read_at -= seconds
            self.board.written_at -= seconds
            self.board.guess_at = self.board.guess_at and self.board.guess_at - seconds

    def hand_over(self, heir: "Outbox") -> None:
        for letter in self.letters:
            heir._add(replace(letter, id=heir._next_id()))
        self.letters = []

    # Taking things out

    @property
    def everything(self) -> list[Mail]:
        return [*self.letters, *filter(None, [self.board])]

    def find(self, mail_id: int) -> Mail | None:
        return next((mail for mail in self.everything if mail.id == mail_id), None)

    def remove(self, mail_id: int) -> None:
        self.letters = [letter for letter in self.letters if letter.id != mail_id]

    def prune(self, now: float) -> None:
        """Forget what is no longer worth saying. Only safe while no write is in flight."""
        in_use = {x.message for x in self.letters if isinstance(x.body, Farewell | Notice)}
        in_use.add(self.board.message if self.board else None)

        def matters(letter: Letter) -> bool:
            if isinstance(letter.body, Farewell | Notice) and not letter.message:
                return False
            if isinstance(letter.body, Tidy) and letter.message in in_use:
                return False
            news = kinds.is_news(letter) or kinds.is_notice(letter)
            return now - (letter.due or 0) < (NEWS_LIFE if news else REPLY_LIFE)

        self.letters = [letter for letter in self.letters if letter.lasting or matters(letter)]

    def write_at(self, pace: Pace) -> float | None:
        moments = [at for at, _ in self._queue(pace)]
        if (board := self.board) and (at := board.move_at) is not None and not self.banished:
            token = pace.token_at(self.full_at, spare=int(bool(board.failures or not board.buried)))
            moments.append(max(at, board.retry_at, self.quiet_until, token))
        return min(moments, default=None)

    def next_batch(self, pace: Pace, now: float) -> list[Mail]:
        """The mail for the next write: one item, or several short replies to be merged."""
        first = next((mail for at, mail in self._queue(pace) if at <= now), None)
        if not (isinstance(first, Letter) and kinds.may_merge(first)):
            return [first] if first else []
        place = first.thread, first.root
        ready = (x for x in self._replies() if x is not first and x.retry_at <= now)
        others = (x for x in ready if (x.thread, x.root) == place)
        return [first, *islice(filter(kinds.may_merge, others), MERGED_REPLIES - 1)]

    def charge(self, mail: Mail, pace: Pace, now: float) -> None:
        """Count a write from when it ended, the latest that Telegram can have counted it."""
        self.quiet_until = max(self.quiet_until, now + pace.gap)
        if kinds.is_deletion(mail):  # not known to count toward Telegram's limit
            return
        self.full_at = pace.spend(self.full_at, now)
        self.replied_last = kinds.is_reply(mail)
        if kinds.is_page(mail):
            self.pages_full_at = pace.spend(self.pages_full_at, now, cost=PAGE_COST)
        if isinstance(mail, Letter) and mail.asker:  # their other questions go to the back
            self.letters.sort(key=self.replies_to(mail.asker).__contains__)

    def _replies(self) -> list[Letter]:
        replies = (letter for letter in self.letters if letter.asker)
        return sorted(replies, key=lambda letter: (not letter.lasting, letter.meek))

    def _queue(self, pace: Pace) -> Iterator[tuple[float, Mail]]:
        """Everything waiting, most urgent first, each with the moment at which it may go."""
        for spare, lane in self._lanes():
            for mail in lane:
                if isinstance(mail, Board) and mail.adrift:
                    continue
                at = max(_ready_at(mail), self.quiet_until)
                if spare is not None:
                    at = max(at, pace.token_at(self.full_at, spare=spare))
                if kinds.is_page(mail):
                    at = max(at, pace.token_at(self.pages_full_at, cost=PAGE_COST))
                yield at, mail

    def _lanes(self) -> list[tuple[int | None, Sequence[Mail]]]:
        """Each with the tokens that it must leave for others; None if it takes none."""
        if self.banished:
            return []
        if not self.letters:  # as in most of a game
            board = self.board
            if not (board and board.due):
                return []
            return [(1 if (board.shown and not board.moving) or board.failures else 0, [board])]
        waiting = [mail for mail in self.everything if mail.due and not kinds.is_reply(mail)]
        deletions = list(filter(kinds.is_deletion, waiting))
        # News goes in order, except that what keeps failing must not hold up the rest.
        news = [mail for mail in waiting if kinds.is_news(mail) and not mail.failures]
        urgent = [*news[:1], *(m for m in waiting if kinds.is_dealt_lobby(m) or kinds.is_notice(m))]
        # After the replies, which would only bury it again.
        moves = [m for m in waiting if isinstance(m, Board) and m.shown and m.moving]
        placed = deletions + news + urgent + moves
        ticks = sorted((m for m in waiting if m not in placed), key=_ready_at)
        everyones = self._replies()
        meek = [x for x in everyones if x.meek or x.failures >= _TRIES_IN_TURN]
        replies = [x for x in everyones if x not in meek]
        if replies and self.replied_last:
            return [(None, deletions), (0, urgent), (0, ticks), (0, [*replies, *moves]), (1, meek)]
        return [(None, deletions), (0, replies), (0, [*urgent, *moves]), (1, ticks), (1, meek)]

    def _add(self, newest: Letter) -> None:
        for index, old in enumerate(self.letters):
            if _outdates(newest, old):
                self.letters[index] = replace(newest, meek=old.meek)
                return
        if newest.asker and not newest.lasting:
            theirs = [letter for letter in self.replies_to(newest.asker) if not letter.lasting]
            if len(theirs) >= MOST_PER_ASKER:
                for letter in theirs:
                    letter.meek = True
                return
            newest.meek = any(letter.meek for letter in theirs)
        self.letters.append(newest)
        planned = [x for x in self.letters if kinds.is_deletion(x) or kinds.is_notice(x)]
        droppable = [x for x in reversed(self.letters) if not (x.lasting or x in planned)]
        if len(droppable) > MOST_LETTERS:
            self.remove(min(droppable, key=lambda x: (not x.meek, kinds.is_news(x))).id)

    def _board(self) -> Board:
        if self.board is None:
            raise LookupError("a live table has a board")
        return self.board

    def _next_id(self) -> int:
        self.last_id += 1
        return self.last_id


def _ready_at(mail: Mail) -> float:
    ready = max(mail.due or 0, mail.retry_at)
    if isinstance(mail, Board) and mail.resting and mail.message and not mail.repost:
        return max(ready, mail.written_at + _REST_SECONDS)
    return ready


def _outdates(new: Letter, old: Letter) -> bool:
    if new.message != old.message or kinds.is_receipt(new):
        return False
    if kinds.is_page(new) and kinds.is_page(old):
        return True
    return (new.body, new.thread, new.root) == (old.body, old.thread, old.root)
