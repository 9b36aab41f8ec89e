"""An unhurried duel: «Стратегія» for two, in which each lays a card when they like.

Its moments are on the duels' own clock, which stands still while the bot is down.
"""

from dataclasses import dataclass, replace

from core.ending import Ending
from core.refusals import TooSoonToClaim
from core.table import Table

DAY = 24 * 3600
MOST_DUELS = 10
_REMIND_AFTER = DAY
_CLAIM_AFTER = 2 * DAY
_BEGIN_WITHIN = 2 * DAY
_END_AFTER = 7 * DAY


@dataclass(frozen=True)
class Duel:
    table: Table
    round_opened_at: float
    laid_at: float | None = None
    """When the first card of the open round was laid. Changing that card does not move it."""

    @property
    def is_on(self) -> bool:
        """Whether both have laid their first card. Until then, either may call it off."""
        return self.table.begun

    @property
    def has_ended(self) -> bool:
        return self.table.ending is not None

    def awaits(self, seat: int) -> bool:
        return not self.has_ended and seat in self.table.awaited

    @property
    def remind_at(self) -> float:
        return self.round_opened_at + _REMIND_AFTER

    @property
    def claim_at(self) -> float | None:
        """From when the one who has laid this round's card may take the win."""
        return self.laid_at + _CLAIM_AFTER if self.is_on and self.laid_at is not None else None

    @property
    def ends_at(self) -> float:
        """When the duel ends by itself, unless a card is laid first."""
        if not self.is_on:
            return self.round_opened_at + _BEGIN_WITHIN
        return (self.round_opened_at if self.laid_at is None else self.laid_at) + _END_AFTER

    @property
    def deadline(self) -> float:
        """The moment by which a card must be laid to be sure of being in time."""
        return self.claim_at or self.ends_at

    def may_claim(self, seat: int, now: float) -> bool:
        waited = self.claim_at is not None and self.claim_at <= now
        return waited and not self.has_ended and not self.awaits(seat)

    def lay(self, seat: int, round_number: int, card: int, now: float) -> "Duel":
        """Lay or change the seat's card, and reveal the round if both have laid."""
        table = self.table.lay(seat, round_number, card)
        if table.awaited:
            return replace(self, table=table, laid_at=now if self.laid_at is None else self.laid_at)
        table = table.reveal()
        if not (table.awaited or table.dealt.decided):  # the last cards are laid without asking
            table = table.reveal()
        duel = Duel(table, now)
        if table.dealt.decided and not table.over:
            return duel._won_by(table.dealt.leaders[0], Ending.DECIDED)
        return duel

    def resign(self, seat: int) -> "Duel":
        """Give the rival the win, or call off a duel that is not yet on."""
        return self._won_by(1 - seat, Ending.CONCEDED) if self.is_on else self.call_off()

    def claim(self, seat: int, now: float) -> "Duel":
        if not self.may_claim(seat, now):
            raise TooSoonToClaim
        return self._won_by(seat, Ending.FORFEITED)

    def run_out(self) -> "Duel":
        """End the duel at `ends_at`."""
        if self.is_on and len(self.table.awaited) == 1:
            return self._won_by(1 - self.table.awaited[0], Ending.FORFEITED)
        return self.call_off()

    def call_off(self, ending: Ending = Ending.CALLED_OFF) -> "Duel":
        return replace(self, table=self.public_table.ended(ending))

    def _won_by(self, seat: int, ending: Ending) -> "Duel":
        return replace(self, table=replace(self.public_table, ending=ending, early_winner=seat))

    @property
    def public_table(self) -> Table:
        """The table without any face-down card."""
        return replace(self.table, laid=(None, None))
