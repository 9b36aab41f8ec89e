"""When the lobby or the open round runs out. Each move returns the next clock.

The states and the longest that a round can last are in docs/architecture.md.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from core.table import Table

PATIENCE = 600  # how long a table waits for a board that cannot be shown
_PATIENCE_WITH_NO_BOARD = 24 * 3600
RECOVERY_SECONDS = 60  # after an outage, the time that the sender gets to show a board
EXTENSION_SECONDS = 300
MOST_PAGE_STARTS = 10  # in a round: the first, one after autoplay, and a return for each seat
_BEAT = 2.5  # what the page takes to turn the cards over and hand out the prize
_BETWEEN_GAMES = 10
_LAST_WORD = 6  # a page speaks up 3 s before its player's turn ends


class Expiry(Enum):
    """What a deadline means once it has come."""

    TIME_IS_UP = auto()
    AFRESH = auto()
    PERSONAL_TABLES = auto()
    PAGES_GONE = auto()
    ABANDONED = auto()


@dataclass(frozen=True)
class TurnClock:
    """In its moves, `seconds` is the time that the lobby or the round is allowed."""

    deadline: float = 0
    in_chat: bool = False
    """The board shows this stage."""
    on_page: bool = False
    """The page has started this round's time, which then runs whatever the chat shows."""
    pages: dict[int, float] = field(default_factory=dict)
    """The seats whose people are on the page, by entry, and when each was last heard there."""
    excused: tuple[int, ...] = ()
    """The entries whose leaving the page has started this round's time afresh."""
    page_starts: int = 0
    extensions: int = 0
    untimed: bool = False
    """In private, unless the person has set a clock."""
    page_only: bool = False
    """A solo game with no board. Nobody else waits for it, so its player may come and go freely."""

    @property
    def seen(self) -> bool:
        return self.in_chat or self.on_page

    def all_on_page(self, table: Table) -> bool:
        return bool(self.pages) and all(s.entry in self.pages for s in table.seats if s.player)

    def page_will_do(self, table: Table, apart: Collection[int] = ()) -> bool:
        """Everyone awaited is on the page. With nobody to wait for, it takes the whole table."""
        awaited = awaited_entries(table)
        there = all(entry in self.pages or entry in apart for entry in awaited)
        return there if awaited else self.all_on_page(table)

    def may_reveal(self, table: Table) -> bool:
        """Only once everyone has been shown the round, so the game never outruns its players."""
        return self.in_chat or (self.on_page and self.all_on_page(table))

    # The stage and the chat

    def new_stage(self, now: float) -> Self:
        waiting = now + self._patience
        return replace(
            self, deadline=waiting, in_chat=False, on_page=False, excused=(), page_starts=0
        )

    def given_a_board(self) -> Self:
        return replace(self, page_only=False)

    def shown_in_chat(self, now: float, seconds: float) -> Self:
        return replace(
            self, in_chat=True, deadline=self.deadline if self.on_page else now + seconds
        )

    def hidden(self, now: float, table: Table) -> Self:
        """The chat may be unable to see or tap the board."""
        if not self.seen:
            return self
        if table.game and self.page_will_do(table):
            return replace(self, in_chat=False, on_page=True)
        return replace(self, in_chat=False, on_page=False, deadline=now + self._patience)

    def extended(self) -> Self:
        later = self.deadline + EXTENSION_SECONDS
        return replace(self, deadline=later, extensions=self.extensions + 1)

    def hurried(self, now: float, seconds: float) -> Self:
        return replace(self, deadline=min(self.deadline, now + seconds)) if self.seen else self

    # The page

    def heard_on_page(self, now: float, entry: int) -> Self:
        return replace(self, pages=self.pages | {entry: now})

    def turned_to_chat(self, entry: int) -> Self:
        return replace(
            self, pages={other: at for other, at in self.pages.items() if other != entry}
        )

    def left_page(self, now: float, seconds: float, table: Table, entry: int) -> Self:
        """Their turn starts afresh in the chat: once a round, or they could stall it."""
        clock = self.turned_to_chat(entry)
        if self.page_only:
            return replace(clock, page_starts=0)._handed_to_chat(now, seconds)
        if not self.seen or entry in self.excused or entry not in awaited_entries(table):
            return clock
        return replace(clock, excused=(*self.excused, entry))._handed_to_chat(now, seconds)

    def table_changed(self, now: float, seconds: float, before: Table, table: Table) -> Self:
        """The page takes the round while it shows it to everyone awaited."""
        # A round that waited for nobody has no turn's time, which someone back from autoplay needs.
        came_back = self.on_page and not before.awaited and table.awaited
        if self.page_will_do(table) and (not self.seen or came_back):
            return self._shown_on_page(now, seconds, table)
        if self.on_page and not self.page_will_do(table, self.excused):
            return self._handed_to_chat(now, seconds)
        return self

    def _shown_on_page(self, now: float, seconds: float, table: Table) -> Self:
        if self.page_starts == MOST_PAGE_STARTS:
            return self
        deadline = now + page_pause(table) + (seconds if table.awaited else 0)
        return replace(self, deadline=deadline, on_page=True, page_starts=self.page_starts + 1)

    def _handed_to_chat(self, now: float, seconds: float) -> Self:
        wait = seconds if self.in_chat else self._patience
        return replace(self, on_page=False, deadline=now + wait)

    @property
    def _patience(self) -> float:
        return _PATIENCE_WITH_NO_BOARD if self.page_only else PATIENCE

    # Time itself

    def ran_out(
        self, now: float, seconds: float, table: Table, last_outage: float, hold: float
    ) -> tuple[Self, Expiry]:
        """An outage starts the time afresh. `hold` puts the end off by so many seconds."""
        if self.on_page and not table.awaited:  # it waited for nobody, only to be shown
            return self, Expiry.TIME_IS_UP
        # A host that restarts daily would put off an untimed game's end for ever.
        timed = self.seen and not self.untimed
        if (afresh := last_outage + (seconds if timed else RECOVERY_SECONDS)) > now:
            return self.until(afresh), Expiry.AFRESH
        if hold:
            return self.until(now + hold), Expiry.PERSONAL_TABLES
        if not timed:
            return self, Expiry.ABANDONED
        # A page can go without a word: with its process, or with its network.
        clock, lately = self, self.deadline - _LAST_WORD
        silent = [x for x in awaited_entries(table) if self.pages.get(x, lately) < lately]
        for entry in silent:
            clock = clock.left_page(now, seconds, table, entry)
        return clock, Expiry.PAGES_GONE if silent else Expiry.TIME_IS_UP

    def until(self, deadline: float) -> Self:
        return self if deadline == self.deadline else replace(self, deadline=deadline)

    def set_back(self, seconds: float) -> Self:
        pages = {entry: heard - seconds for entry, heard in self.pages.items()}
        return replace(self, deadline=self.deadline - seconds, pages=pages)


def awaited_entries(table: Table) -> list[int]:
    """Those of the people whom the reveal waits for."""
    return [table.seats[seat].entry for seat in table.awaited if table.seats[seat].player]


def page_pause(table: Table) -> float:
    """How long the page takes to get to the open round."""
    return _BETWEEN_GAMES if table.earlier and table.stage == 1 else _BEAT
