"""Playing the computer: whom to seat, and in private, hints and giving up."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.computer.advice import Advice, advise
from core.ending import Ending
from core.ladder import MIDDLING, Climb, Rung
from core.refusals import NotAContender, WrongMode
from core.seats import Mode, Player
from core.table import Table
from gopnichky_bot.services.play.tables import clear_away
from gopnichky_bot.services.refusals import PrivateOnly, RungIsClosed
from gopnichky_bot.store.transaction import Transaction


async def climb_of(tx: Transaction, player: Player) -> Climb:
    if not tx.private:
        raise PrivateOnly
    return (await tx.standings.career(player.id)).climb


async def require_open(tx: Transaction, player: Player, rung: Rung) -> None:
    if rung > (await climb_of(tx, player)).rung:
        raise RungIsClosed


async def opponents(
    tx: Transaction, host: Player, count: int | None, rung: Rung | None, past: Table | None
) -> list[Rung]:
    """The computers for a new table, as asked for, or as in the game that this is a rematch of."""
    usual = rung or ((await climb_of(tx, host)).rung if tx.private else MIDDLING)
    if past is None:
        return [usual] * (count or int(tx.private or rung is not None))
    # An onlooker's rematch leaves seats for the people who played.
    people = len(past.people) + (not past.seats_player(host))
    again = [seat.rung or usual for seat in past.seats if not seat.player]
    return again[: past.terms.places - people]


def hint(tx: Transaction, player: Player, tag: str) -> Callable[[], Advice]:
    """Returns the thinking, to be done once the lock is let go. It sees only the public game."""
    table = own_game(tx, tag)
    if table.terms.mode is Mode.BLIND:
        raise WrongMode
    if (seat := table.seat_of(player)) not in table.dealt.contenders:
        raise NotAContender
    tx.table().table = replace(table, hinted=True)
    return partial(advise, table.dealt, seat, table.deal.seed(seat, table.stage))


async def resign(tx: Transaction, tag: str) -> None:
    """A loss, and the end of its tournament too."""
    await clear_away(tx, own_game(tx, tag).ended(Ending.RESIGNED), Ending.RESIGNED)


def own_game(tx: Transaction, tag: str) -> Table:
    """With no stake and nobody else in it."""
    if not tx.private:
        raise PrivateOnly
    return tx.table(tag).table
