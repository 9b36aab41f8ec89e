"""A group's live table, with all that is kept beside it until it ends."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from core.invitation import Invitation, terms_left_by
from core.seats import Player, Terms
from core.table import Table
from core.turn_clock import TurnClock
from gopnichky_bot.outbox.news import Report
from gopnichky_bot.state.house_rules import HouseRules


@dataclass(frozen=True)
class Promise:
    """A lobby's promise to leave an invitation if nobody joins its opener."""

    host: Player
    rival: Player | None
    most_stake: int
    """The most that a blind invitation may stake, by the host's chips when the lobby opened."""
    told: bool = False
    """The lobby has been shown in the chat with this promise."""

    def terms(self, lobby: Terms) -> Terms:
        return terms_left_by(lobby, self.most_stake)


@dataclass(frozen=True)
class RematchOf:
    """The group's last game, and those of its players whom its rematch waits for."""

    number: int
    tag: str
    rivals: tuple[Player, ...]


@dataclass
class Live:
    """A group's one table, from its opening to its end."""

    table: Table
    rules: HouseRules
    """The house rules as they stood when the table opened: changes apply from the next table."""
    alone_since: float
    clock: TurnClock = field(default_factory=TurnClock, kw_only=True)
    """Only `services.timekeeper` moves the clock."""
    bumped_at: float = 0
    switched_at: dict[int, float] = field(default_factory=dict)
    """When each seat last switched its autoplay."""
    later_keys: tuple[str, ...] = field(default=(), repr=False)
    """The secret keys of a tournament's remaining games."""
    called: tuple[Player, ...] = ()
    queue: tuple[Player, ...] = ()
    """The people who are waiting for the next table."""
    report: Report | None = None
    """The report on a tournament's games so far."""
    bare: bool = False
    """This is a group's first table, opened by «Грати», so its lobby offers no variants."""
    seated_at: dict[int, float] = field(default_factory=dict)
    """When each person sat down in the lobby by their own act, by entry."""
    kept_for: tuple[Player, ...] = ()
    """The last game's queue, as the lobby names it."""
    rematch_of: RematchOf | None = None
    promise: Promise | None = None
    offered: Invitation | None = None
    """The invitation that the board offers.

    In a lobby with one person it is someone else's. In a game with bots it is the player's own.
    """
    wins_in_a_row: int = 0
    """In a private chat: the person's run of wins when the table opened."""
    silenced_by: int = 0
    """The id of the person at this table who muted or removed the bot, or 0 if none of them did."""
    think_at: Annotated[float | None, Field(exclude=True)] = None
    """Stored in a column of the group's row, and not in the JSON."""

    @property
    def standing_promise(self) -> Promise | None:
        """The promise, for as long as the lobby's opener sits alone."""
        seated = [seat.player and seat.player.id for seat in self.table.seats]
        if self.promise and seated == [self.promise.host.id]:
            return self.promise
        return None

    def set_back(self, seconds: float) -> None:
        self.clock = self.clock.set_back(seconds)
        if self.think_at:
            self.think_at -= seconds
        self.alone_since -= seconds
        self.bumped_at -= seconds
        self.switched_at.clear()
        self.seated_at = {entry: at - seconds for entry, at in self.seated_at.items()}
