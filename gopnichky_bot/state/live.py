"""A group's live table, with all that is kept beside it until it ends."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from core.invitation import Invitation
from core.seats import Player
from core.table import Table
from core.turn_clock import TurnClock
from gopnichky_bot.outbox.news import Report
from gopnichky_bot.state.house_rules import HouseRules


@dataclass(frozen=True)
class Promise:
    """A lobby's word that it will leave an invitation if nobody joins its opener."""

    host: Player
    rival: Player | None
    told: bool = False
    """The chat has shown it."""


@dataclass
class Live:
    """A group's one table, from its opening to its end."""

    table: Table
    rules: HouseRules
    """As they stood when the table opened: changes apply from the next one."""
    alone_since: float
    clock: TurnClock = field(default_factory=TurnClock, kw_only=True)
    """Only `services.timekeeper` moves it."""
    bumped_at: float = 0
    switched_at: dict[int, float] = field(default_factory=dict)
    """When each seat last switched its autoplay."""
    later_keys: tuple[str, ...] = field(default=(), repr=False)
    """Those of a tournament's remaining games."""
    called: tuple[Player, ...] = ()
    queue: tuple[Player, ...] = ()
    """Those who wait for the next table."""
    report: Report | None = None
    """On a tournament's games so far."""
    bare: bool = False
    """A group's first table, opened by «Грати»: its lobby offers no variants."""
    seated_at: dict[int, float] = field(default_factory=dict)
    """When each person sat down in the lobby by their own act, by entry."""
    kept_for: tuple[Player, ...] = ()
    """The last game's queue, as the lobby names it."""
    promise: Promise | None = None
    offered: Invitation | None = None
    """On the board: in a lone lobby someone else's, and in a game with bots its player's own."""
    accepted: Invitation | None = None
    """The invitation whose host this lobby waits for."""
    silenced_by: int = 0
    """One of its people, if it is they who have muted or removed the bot."""
    think_at: Annotated[float | None, Field(exclude=True)] = None
    """Stored as a column."""

    @property
    def standing_promise(self) -> Promise | None:
        """While its opener sits alone."""
        alone = [seat.player and seat.player.id for seat in self.table.seats]
        return self.promise if self.promise and alone == [self.promise.host.id] else None

    def set_back(self, seconds: float) -> None:
        self.clock = self.clock.set_back(seconds)
        self.think_at = self.think_at and self.think_at - seconds
        self.alone_since -= seconds
        self.bumped_at -= seconds
        self.switched_at.clear()
        self.seated_at = {entry: at - seconds for entry, at in self.seated_at.items()}
