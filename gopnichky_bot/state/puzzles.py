"""One person's puzzles. They are kept in the notes of their private chat."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce

from core.puzzle import Puzzle
from core.run_of_days import Run

_KEPT_OF_A_KIND = 3


class Kind(StrEnum):
    """The values are stored, and are in buttons."""

    DAILY = "d"
    EXTRA = "x"
    OWN = "g"
    """An ending of one of the person's own games."""


@dataclass
class OpenPuzzle:
    kind: Kind
    number: int
    """A daily puzzle's day, as an ordinal. Others are numbered in the order of their opening."""
    puzzle: Puzzle
    level: int = 0
    on_its_day: bool = False
    """A daily puzzle that was begun on its own day, and so counts for the run."""
    game_number: int = 0

    @property
    def name(self) -> str:
        return f"{self.kind}{self.number}"


@dataclass
class Puzzles:
    open: list[OpenPuzzle] = field(default_factory=list)
    opened: int = 0
    solved: int = 0
    level: int = 1
    """The level of the next extra puzzle."""
    taken: dict[int, int] = field(default_factory=dict)
    """How many extra puzzles the person has had at each level."""
    older_run: Run = field(default_factory=Run)
    latest_days: list[int] = field(default_factory=list)
    """Solved days that are not yet in `older_run`, as an earlier one may still be finished."""

    def find(self, name: str) -> OpenPuzzle | None:
        return next((it for it in self.open if it.name == name), None)

    def daily(self, day: int) -> OpenPuzzle | None:
        return self.find(f"{Kind.DAILY}{day}")

    def of_kind(self, kind: Kind) -> list[OpenPuzzle]:
        """Oldest first."""
        return sorted((it for it in self.open if it.kind is kind), key=lambda it: it.number)

    def add(self, opened: OpenPuzzle) -> OpenPuzzle:
        self.opened += 1
        self.open.append(opened)
        for old in self.of_kind(opened.kind)[:-_KEPT_OF_A_KIND]:
            self.open.remove(old)
        return opened

    def note_solved_day(self, day: int) -> None:
        days = sorted({*self.latest_days, day})
        self.older_run = reduce(Run.after, days[:-_KEPT_OF_A_KIND], self.older_run)
        self.latest_days = days[-_KEPT_OF_A_KIND:]

    def days_in_a_row(self, today: int) -> int:
        run = reduce(Run.after, self.latest_days, self.older_run)
        return run.days if run.goes_on(today) else 0
