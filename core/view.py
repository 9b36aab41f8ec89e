"""What one person may see of a table. It holds no key, no order of prizes and no rival's pick."""

from dataclasses import dataclass

from core.game import Game
from core.seats import Player, Terms
from core.table import Table


@dataclass(frozen=True)
class View:
    terms: Terms
    game: Game | None
    awaited: tuple[int, ...]
    away: tuple[bool, ...]
    seat: int | None
    """The viewer's seat, or None for a spectator."""
    pick: int | None
    """The card that the viewer has laid face down."""


def view_of(table: Table, viewer: Player | None) -> View:
    seat = table.seat_of(viewer) if viewer and table.seats_player(viewer) else None
    pick = table.laid[seat] if seat is not None and table.game else None
    return View(table.terms, table.game, table.awaited, table.away, seat, pick)
