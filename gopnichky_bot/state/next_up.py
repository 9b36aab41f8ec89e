"""Who goes first at a group's next table."""

from dataclasses import dataclass

from core.seats import Player


@dataclass(frozen=True)
class NextUp:
    """The last game's queue, for whom seats are kept."""

    people: tuple[Player, ...]
    last_players: tuple[int, ...]
    until: float
