"""What a group has yet to be told, and which of it goes next."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from core.table import Table
from gopnichky_bot.outbox.letters import (
    Board,
    Body,
    Ending,
    Farewell,
    Letter,
    Mail,
    Reply,
    Result,
    Tidy,
)
from gopnichky_bot.outbox.pace import Pace

TICK_DELAY = 0.5  # a tick waits this long for the rest of its burst
MOST_LETTERS = 24
MOST_PER_ASKER = 3
REPLY_LIFE = 120
NEWS_LIFE = 24 * 3600
MERGED_REPLIES = 8
SHORT_REPLY = 350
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

    # Putting things in

    def post(
        self,
        body: Body,
        now: float,
        *,
        thread: int | None = None,
        message: int | None = None,
        reply_to: int | None = None,
        picture: bool = False,
    ) -> None:
        letter = Letter(
            id=self._next_id(),
            due=now,
            thread=thread,
            message=message,
            body=body,
            reply_to=reply_to,
            picture=picture,
        )
        self._add(letter)

    def adopt(self, letter: Letter) -> None:
        """Take over a letter from another outbox."""
        self._add(replace(letter, id=self._next_id()))

    def open_board(self, stage: int, thread: int | None, now: float) -> None:
        self.board = Board(id=self._next_id(), due=now, thread=thread, stage=stage)

    def touch_board(self, now: float) -> None:
        if board := self.board:
            board.version += 1
            board.due = board.due or now + TICK_DELAY

    def turn_board(self, stage: int, now: float) -> None:
        board = self._board()
        board.version += 1
        board.stage, board.shown = stage, False
        board.due = max(now, board.read_at)

    def hide_board(self, now: float) -> None:
        """Players may be unable to see or tap it, so it must be shown afresh."""
        if (board := self.board) and board.shown:
            board.shown, board.due = False, now

    def repost_board(self, now: float) -> bool:
        """False if it has yet to be posted at all."""
        if not (self.board and self.board.message):
            return False
        self.board.repost = True
        self.touch_board(now)
        return True

    def close_board(self, table: Table, ending: Ending, now: float) -> int | None:
        """Queue the board's last edit, and return its topic."""
        board, self.board = self._board(), None
        # Under the board's id, so that a send still in flight finds its way to this letter.
        farewell = Letter(
            id=board.id,
            due=max(now, board.read_at),
            message=board.message,
            body=Farewell(table, ending),
        )
        self._add(farewell)
        return board.thread

    # When the chat changes

    def retry_now(self) -> None:
        for mail in self.everything:
            mail.retry_at = mail.failures = 0

    def forget_messages(self) -> None:
        """Message ids do not carry over to a supergroup."""
        self.letters = [letter for letter in self.letters if not letter.message]
        for letter in self.letters:
            letter.reply_to = None
        if self.board:
            self.board.message = None
        self.retry_now()

    def hand_over(self, heir: "Outbox") -> None:
        for letter in self.letters:
            heir.adopt(letter)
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
        in_use = {letter.message for letter in self.letters if isinstance(letter.body, Farewell)}
        in_use.add(self.board.message if self.board else None)

        def matters(letter: Letter) -> bool:
            if isinstance(letter.body, Farewell) and not letter.message:
                return False
            if isinstance(letter.body, Tidy) and letter.message in in_use:
                return False
            return now - (letter.due or 0) < (NEWS_LIFE if _is_news(letter) else REPLY_LIFE)

        self.letters = list(filter(matters, self.letters))

    def write_at(self, pace: Pace) -> float | None:
        return min((at for at, _ in self._queue(pace)), default=None)

    def next_batch(self, pace: Pace, now: float) -> list[Mail]:
        """The mail for the next write: one item, or several short replies to be merged."""
        first = next((mail for at, mail in self._queue(pace) if at <= now), None)
        if not (isinstance(first, Letter) and _is_short_reply(first)):
            return [first] if first else []
        others = (x for x in self.letters if x is not first and x.thread == first.thread)
        return [first, *islice(filter(_is_short_reply, others), MERGED_REPLIES - 1)]

    def charge(self, mail: Mail, pace: Pace, now: float) -> None:
        """Count a write from when it ended, the latest that Telegram can have counted it."""
        self.full_at = pace.spend(self.full_at, now)
        self.quiet_until = max(self.quiet_until, now + pace.gap)
        if _is_page(mail):
            self.pages_full_at = pace.spend(self.pages_full_at, now, cost=PAGE_COST)

    def _queue(self, pace: Pace) -> Iterator[tuple[float, Mail]]:
        """Everything waiting, most urgent first, each with the moment at which it may go."""
        waiting = [mail for mail in self.everything if mail.due]
        # News goes in order, except that what keeps failing must not hold up the rest.
        news = [mail for mail in waiting if _is_news(mail) and not mail.failures]
        urgent = [*news[:1], *filter(_is_dealt_lobby, waiting)]
        rest = sorted((m for m in waiting if m not in news + urgent), key=_ready_at)
        # Urgent mail may take the last token; the rest must leave it one.
        for spare, queue in enumerate((urgent, rest)):
            for mail in queue:
                at = max(_ready_at(mail), pace.token_at(self.full_at, spare=spare))
                if _is_page(mail):
                    at = max(at, pace.token_at(self.pages_full_at, cost=PAGE_COST))
                yield max(at, self.quiet_until), mail

    def _add(self, newest: Letter) -> None:
        """The queue stays short: a spammer's oldest reply goes, and anything else before news."""
        self.letters = [*(old for old in self.letters if not _outdates(newest, old)), newest]
        if isinstance(newest.body, Reply):
            asker = newest.body.asker.id
            theirs = [
                x for x in self.letters if isinstance(x.body, Reply) and x.body.asker.id == asker
            ]
            if len(theirs) > MOST_PER_ASKER:
                self.remove(theirs[0].id)
        if len(self.letters) > MOST_LETTERS:
            self.remove(min(self.letters, key=_is_news).id)

    def _board(self) -> Board:
        if self.board is None:
            raise LookupError("a live table has a board")
        return self.board

    def _next_id(self) -> int:
        self.last_id += 1
        return self.last_id


def _ready_at(mail: Mail) -> float:
    return max(mail.due or 0, mail.retry_at)


def _is_dealt_lobby(mail: Mail) -> bool:
    body = mail.body if isinstance(mail, Letter) else None
    return isinstance(body, Farewell) and body.ending is Ending.DEALT


def _is_news(mail: Mail) -> bool:
    if isinstance(mail, Letter):
        return isinstance(mail.body, Farewell | Result) and not _is_dealt_lobby(mail)
    return isinstance(mail, Board) and not mail.shown


def _is_page(mail: Mail) -> bool:
    return isinstance(mail, Letter) and isinstance(mail.body, Reply) and mail.message is not None


def _is_short_reply(letter: Letter) -> bool:
    if not isinstance(letter.body, Reply) or letter.message:
        return False
    screen = letter.body.screen
    return not (screen.keyboard or screen.chart) and len(screen.text) <= SHORT_REPLY


def _outdates(new: Letter, old: Letter) -> bool:
    if new.message != old.message:
        return False
    return (_is_page(new) and _is_page(old)) or (new.body, new.thread) == (old.body, old.thread)
