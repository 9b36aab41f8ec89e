"""Looking up a person's unhurried duels, from outside their groups. Nothing here takes a lock."""

from dataclasses import dataclass
from functools import cached_property

from core.duel import Duel
from core.seats import Player
from core.table import Table
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.services.refusals import NotYourDuel
from gopnichky_bot.state.duels import DuelState
from gopnichky_bot.store.downtime import seconds_down
from gopnichky_bot.store.home import Home, OwnDuel
from gopnichky_bot.store.rows.rankings import Rankings


@dataclass(frozen=True)
class DuelView:
    """A duel in play, as it stands to one of its players."""

    group_id: int
    group_title: str
    """Empty for two friends."""
    state: DuelState
    seat: int
    now: float
    """The time on the duels' clock."""

    @property
    def duel(self) -> Duel:
        return self.state.duel

    @property
    def table(self) -> Table:
        return self.state.duel.table

    @cached_property
    def ref(self) -> TableRef:
        return TableRef.of(self.group_id, self.table)

    @property
    def rival(self) -> Player:
        return self.table.people[1 - self.seat]

    @property
    def awaited(self) -> bool:
        return self.duel.awaits(self.seat)

    @property
    def may_claim(self) -> bool:
        return self.duel.may_claim(self.seat, self.now)

    @property
    def seconds_left(self) -> float:
        return self.duel.deadline - self.now

    @property
    def stake_to_pay(self) -> int:
        return 0 if self.state.seats[self.seat].paid else self.table.terms.stake


@dataclass(frozen=True)
class DuelShown:
    """All that a duel's private message shows."""

    ref: TableRef
    group_title: str
    table: Table
    seat: int
    in_play: DuelView | None
    """None once the duel has ended."""
    head_to_head: tuple[int, int]
    waiting: DuelView | None
    """The next of the person's other duels that waits for them."""


async def in_play(home: Home, player: Player, now: float) -> list[DuelView]:
    """The person's duels: first those that wait for them, the most urgent at the top."""
    if not (own := await home.duels()):
        return []
    now -= await seconds_down(home.connection, now)
    views = (_view(duel, player, now) for duel in own)
    return sorted(views, key=lambda view: (not view.awaited, view.seconds_left))


async def shown(home: Home, player: Player, ref: TableRef, now: float) -> DuelShown:
    """Refuses unless `ref` is a duel of the player's, in play or ended."""
    own = await in_play(home, player, now)
    waiting = next((view for view in own if view.awaited and view.ref != ref), None)
    if view := next((view for view in own if view.ref == ref), None):
        title, table = view.group_title, view.table
    elif past := await home.games(ref.group_id, [ref.number]):
        title, table = past[0].group_title, past[0].table
    else:
        raise NotYourDuel
    if not (table.tag == ref.tag and table.terms.unhurried and table.seats_player(player)):
        raise NotYourDuel
    seat = table.seat_of(player)
    rival = table.people[1 - seat]
    score = await Rankings(home.connection, ref.group_id).head_to_head(player.id, rival.id)
    return DuelShown(ref, title, table, seat, view, score, waiting)


def _view(own: OwnDuel, player: Player, now: float) -> DuelView:
    seat = own.state.duel.table.seat_of(player)
    return DuelView(own.group_id, own.group_title, own.state, seat, now)
