"""A run of days on which someone solved the daily puzzle. Days are ordinals."""

from dataclasses import dataclass

_WEEK = 7


@dataclass(frozen=True)
class Run:
    days: int = 0
    """A forgiven day keeps the run, but does not add to it."""
    last_day: int = 0
    forgiven_day: int = 0

    def goes_on(self, day: int) -> bool:
        """Whether solving this day's puzzle would add to the run. One day a week may be missed."""
        missed = day - self.last_day - 1
        return missed <= 0 or (missed == 1 and day - 1 - self.forgiven_day >= _WEEK)

    def after(self, day: int) -> "Run":
        if day <= self.last_day:
            return self
        if not self.goes_on(day):
            return Run(1, day)
        return Run(self.days + 1, day, day - 1 if day - self.last_day > 1 else self.forgiven_day)
