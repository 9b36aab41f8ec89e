"""Playing the computer: which bots to seat and, in a private chat, hints and resigning."""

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
    if rung:
        usual = rung
    elif tx.private:
        usual = (await climb_of(tx, host)).rung
    else:
        usual = MIDDLING
    if past is None:
        if count:
            return [usual] * count
        return [usual] if tx.private or rung is not None else []
    people = len(past.people)
    if not past.seats_player(host):
        people += 1  # an onlooker's rematch leaves seats for the people who played
    again = [seat.rung or usual for seat in past.seats if not seat.player]
    return again[: past.terms.places - people]


def hint(tx: Transaction, player: Player, tag: str) -> Callable[[], Advice]:
    """Mark the game as hinted, and return a function that works out the advice.

    The function is slow, so call it once the lock is released. It sees only the public game.
    """
    table = own_game(tx, tag)
    if table.terms.mode is Mode.BLIND:
        raise WrongMode
    if (seat := table.seat_of(player)) not in table.dealt.contenders:
        raise NotAContender
    tx.table().table = replace(table, hinted=True)
    return partial(advise, table.dealt, seat, table.deal.seed(seat, table.stage))


async def resign(tx: Transaction, tag: str) -> None:
    """End the game as a loss. If it is part of a tournament, the tournament ends too."""
    await clear_away(tx, own_game(tx, tag).ended(Ending.RESIGNED), Ending.RESIGNED)


def own_game(tx: Transaction, tag: str) -> Table:
    """The live table of a private chat, which has no stake and no other person."""
    if not tx.private:
        raise PrivateOnly
    return tx.table(tag).table
