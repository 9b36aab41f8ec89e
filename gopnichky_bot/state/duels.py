"""An unhurried duel as it is stored: the duel itself, and what each of the two has been told."""

from dataclasses import dataclass, field

from core.duel import Duel
from gopnichky_bot.outbox.items import Telling

_PRESENT_SECONDS = 120
_CALL_AFTER_SECONDS = 300  # for someone who saw the round open, and then laid nothing


@dataclass(frozen=True)
class Untold:
    """Something that has yet to be posted to a player's private outbox."""

    id: int
    telling: Telling
    tapped: int | None = None
    """The message of their private chat on which they have just tapped."""


@dataclass
class Duellist:
    paid: bool = False
    seen_at: float = 0
    """When they last made a move or had the page open, on the duels' clock."""
    called_in: int = 0
    """The last round for which they were sent a new message."""
    reminded_in: int = 0
    untold: list[Untold] = field(default_factory=list)

    def is_present(self, now: float) -> bool:
        return now - self.seen_at < _PRESENT_SECONDS


@dataclass(frozen=True)
class Place:
    """Where a duel's notice is in its group, and so where its result goes."""

    chat_id: int | None = None
    thread: int | None = None
    root: int | None = None
    message: int | None = None


@dataclass
class DuelState:
    """The host has the first seat. A duel that has ended is kept until both have been told."""

    duel: Duel
    seats: tuple[Duellist, Duellist]
    place: Place = field(default_factory=Place)
    invitation: str = ""
    """The tag of the invitation that it began from."""
    claim_offered_in: int = 0
    last_untold_id: int = 0

    def tell(self, seat: int, telling: Telling, tapped: int | None = None) -> None:
        self.last_untold_id += 1
        self.seats[seat].untold.append(Untold(self.last_untold_id, telling, tapped))

    def call_at(self, seat: int) -> float | None:
        """When the seat is to get its one new message for this round, if it still is."""
        duel, own = self.duel, self.seats[seat]
        if not duel.awaits(seat) or own.called_in == duel.table.stage:
            return None
        if not own.is_present(duel.round_opened_at):
            return duel.round_opened_at
        return max(duel.round_opened_at, own.seen_at) + _CALL_AFTER_SECONDS

    def remind_at(self, seat: int) -> float | None:
        reminded = self.seats[seat].reminded_in == self.duel.table.stage
        return self.duel.remind_at if self.duel.awaits(seat) and not reminded else None

    @property
    def offer_claim_at(self) -> float | None:
        return None if self.claim_offered_in == self.duel.table.stage else self.duel.claim_at

    @property
    def due(self) -> float | None:
        """When the duel next needs the bot's attention, on the duels' clock. None means never."""
        if any(seat.untold for seat in self.seats):
            return 0
        if self.duel.has_ended:
            return None
        moments = [self.duel.ends_at, self.offer_claim_at]
        moments += [at(seat) for at in (self.call_at, self.remind_at) for seat in (0, 1)]
        return min(moment for moment in moments if moment is not None)
