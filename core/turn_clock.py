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
_REVEAL_SECONDS = 2.5  # what the page takes to turn the cards over and hand out the prize
_BETWEEN_GAMES_SECONDS = 10
_SILENCE_SECONDS = 6  # a page that is still open reports in 3 s before its player's turn ends


class Expiry(Enum):
    """What a deadline means once it has come."""

    TIME_IS_UP = auto()
    AFRESH = auto()
    """An outage cut into the time, so the time starts again."""
    HELD = auto()
    """The caller asked for the deadline to be put off."""
    PAGES_GONE = auto()
    """An awaited player's page has gone silent, so they are treated as having left it."""
    ABANDONED = auto()
    """The table could not be shown, or an untimed game was left unplayed, for too long."""


@dataclass(frozen=True)
class TurnClock:
    """A table's deadline. In every method but `set_back`, `seconds` is the stage's allowed time."""

    deadline: float = 0
    in_chat: bool = False
    """Whether the board in the chat shows the current stage."""
    on_page: bool = False
    """Whether the page has started this round's time, which then runs whatever the chat shows."""
    pages: dict[int, float] = field(default_factory=dict)
    """When each person on the page was last heard from there, keyed by their seat's entry."""
    excused: tuple[int, ...] = ()
    """The entries of those who have restarted this round's time by leaving the page."""
    page_starts: int = 0
    extensions: int = 0
    untimed: bool = False
    """True in a private chat, unless the person has set a time limit."""
    page_only: bool = False
    """True for a solo game with no board. Nobody else waits, so its player may come and go."""

    @property
    def seen(self) -> bool:
        return self.in_chat or self.on_page

    @property
    def unwatched(self) -> bool:
        """A solo game with no board and no open page. It goes on until its player has a choice."""
        return self.page_only and not self.pages

    def all_on_page(self, table: Table) -> bool:
        return bool(self.pages) and all(
            seat.entry in self.pages for seat in table.seats if seat.player
        )

    def awaited_are_on_page(self, table: Table, apart: Collection[int] = ()) -> bool:
        """Whether everyone awaited is on the page, not counting the entries in `apart`.

        If no person is awaited, every person at the table must be on the page.
        """
        awaited = awaited_entries(table)
        there = all(entry in self.pages or entry in apart for entry in awaited)
        return there if awaited else self.all_on_page(table)

    def may_reveal(self, table: Table) -> bool:
        """Whether everyone has been shown the round. The game must never outrun its players."""
        return self.in_chat or self.unwatched or (self.on_page and self.all_on_page(table))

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
        """The clock once people in the chat may be unable to see or tap the board."""
        if not self.seen:
            return self
        if table.game and self.awaited_are_on_page(table):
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
        """Restart the leaver's turn in the chat, but only once a round, or they could stall."""
        clock = self.turned_to_chat(entry)
        if self.page_only:
            return replace(clock, page_starts=0)._handed_to_chat(now, seconds)
        if not self.seen or entry in self.excused or entry not in awaited_entries(table):
            return clock
        return replace(clock, excused=(*self.excused, entry))._handed_to_chat(now, seconds)

    def table_changed(self, now: float, seconds: float, before: Table, table: Table) -> Self:
        """Time the round by the page while everyone awaited is there, or else by the chat."""
        # A round that awaited nobody has no turn time, and a player back from autoplay needs it.
        came_back = self.on_page and not before.awaited and table.awaited
        if self.awaited_are_on_page(table) and (not self.seen or came_back):
            return self._shown_on_page(now, seconds, table)
        if self.on_page and not self.awaited_are_on_page(table, self.excused):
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
        """The next clock once the deadline has come, and what the deadline means.

        A recent outage restarts the time. Otherwise `hold` puts the end off by that many seconds.
        """
        if self.on_page and not table.awaited:  # the round only waited to be shown
            return self, Expiry.TIME_IS_UP
        # A host that restarts daily would put off an untimed game's end for ever.
        timed = self.seen and not self.untimed
        restarted_deadline = last_outage + (seconds if timed else RECOVERY_SECONDS)
        if restarted_deadline > now:
            return self.until(restarted_deadline), Expiry.AFRESH
        if hold:
            return self.until(now + hold), Expiry.HELD
        if not timed:
            return self, Expiry.ABANDONED
        # A page can vanish without saying so, when its process or its network fails.
        cutoff = self.deadline - _SILENCE_SECONDS
        silent = [
            entry
            for entry in awaited_entries(table)
            if entry in self.pages and self.pages[entry] < cutoff
        ]
        clock = self
        for entry in silent:
            clock = clock.left_page(now, seconds, table, entry)
        return clock, Expiry.PAGES_GONE if silent else Expiry.TIME_IS_UP

    def until(self, deadline: float) -> Self:
        return self if deadline == self.deadline else replace(self, deadline=deadline)

    def set_back(self, seconds: float) -> Self:
        pages = {entry: heard - seconds for entry, heard in self.pages.items()}
        return replace(self, deadline=self.deadline - seconds, pages=pages)


def awaited_entries(table: Table) -> list[int]:
    """The entries of the people whom the reveal waits for."""
    return [table.seats[seat].entry for seat in table.awaited if table.seats[seat].player]


def page_pause(table: Table) -> float:
    """How long the page takes to get to the open round."""
    return _BETWEEN_GAMES_SECONDS if table.earlier and table.stage == 1 else _REVEAL_SECONDS
