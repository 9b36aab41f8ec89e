"""Opening a table, or finding the one that the group already has."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack

from core.deal import commitment
from core.ending import Ending
from core.ladder import Rung
from core.refusals import TableIsGone
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.services import board, crown, next_up, practice, rounds, timekeeper
from gopnichky_bot.services.events import Opened
from gopnichky_bot.services.lobby import join
from gopnichky_bot.services.pots import take_stake
from gopnichky_bot.services.refusals import (
    AllPaused,
    GroupPaused,
    RivalTooPoor,
    SeatsAreKept,
)
from gopnichky_bot.services.subscribers import emit
from gopnichky_bot.services.tables import advance, close_lobby, live_table
from gopnichky_bot.services.wallets import (
    all_chips,
)
from gopnichky_bot.services.wishes import JoinQueue, Open, SitDown, Wish, outcome_of
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.ledger import pot
from gopnichky_bot.store.transaction import Transaction


@dataclass(frozen=True)
class Busy:
    """The group already has this table."""

    table: Table
    bumped: bool
    seated: bool
    elsewhere: bool
    """In another topic, or under another post."""
    queued: bool = False
    challenged: bool = False
    private: bool = False


class Extras(TypedDict, total=False):
    root: int | None
    """The message whose thread the table stays in."""
    new_key: Callable[[], str]
    """For a tournament's later games."""
    past: Table
    """The game that this is a rematch of."""
    by_button: bool
    """«Грати», which is how a newcomer begins."""


def busy(tx: Transaction, player: Player, thread: int | None, root: int | None) -> Busy:
    table, elsewhere = live_table(tx), board.is_elsewhere(tx, thread, root)
    seated, queued = table.seats_player(player), rounds.is_queued(tx, player)
    bumped = board.is_coming_down(tx)
    return Busy(table, bumped, seated, elsewhere, queued, table.challenges(player), tx.private)


async def open_table(
    tx: Transaction,
    host: Player,
    wish: Wish,
    *,
    key: str,
    thread: int | None,
    **extras: Unpack[Extras],
) -> Table | Busy:
    """During a game, this signs the host up for the next."""
    return await _grant(tx, host, wish, key, thread, extras, shared=False)


async def rematch(
    tx: Transaction,
    player: Player,
    number: int,
    tag: str,
    *,
    key: str,
    thread: int | None,
    games: int | None = None,
    **extras: Unpack[Extras],
) -> Table | Busy:
    """With `games`, a tournament on the same terms."""
    past = await tx.archive.table(number)
    if past is None or past.tag != tag:
        raise TableIsGone
    wish = replace(Wish.of(past.terms), games=games or past.terms.games)
    if past.terms.duel and past.seats_player(player):
        rival = past.seats[1 - past.seat_of(player)].player
        wish = replace(wish, challenged=None if rival and rival.erased else rival)
    extras["past"] = past
    return await join_or_open(tx, player, wish, key=key, thread=thread, **extras)


async def join_or_open(
    tx: Transaction,
    player: Player,
    wish: Wish,
    *,
    key: str,
    thread: int | None,
    **extras: Unpack[Extras],
) -> Table | Busy:
    """For a button that several people tap: the first opens the table and the rest sit down."""
    return await _grant(tx, player, wish, key, thread, extras, shared=True)


async def _grant(
    tx: Transaction,
    player: Player,
    wish: Wish,
    key: str,
    thread: int | None,
    extras: Extras,
    *,
    shared: bool,
) -> Table | Busy:
    match await outcome_of(tx, player, wish, shared=shared):
        case Open(terms):
            if tx.live:
                await close_lobby(tx, Ending.REPLACED)
            challenged = (
                wish.challenged if terms.duel and not (wish.computers or wish.rung) else None
            )
            await _open_lobby(tx, player, terms, challenged, key, thread, extras)
            past = extras.get("past")
            rungs = await practice.opponents(tx, player, wish.computers, wish.rung, past)
            return await _seat_computers(tx, rungs)
        case SitDown():
            table = live_table(tx)
            return await join(tx, player, table.tag, table.terms.mode, table.terms.ace)
        case JoinQueue():
            with suppress(AllPaused, GroupPaused):
                await rounds.sign_up(tx, player)
    board.bump(tx)
    return busy(tx, player, thread, extras.get("root"))


async def _open_lobby(
    tx: Transaction,
    host: Player,
    terms: Terms,
    challenged: Player | None,
    key: str,
    thread: int | None,
    extras: Extras,
) -> None:
    new_key = extras.get("new_key", lambda: secrets.token_hex(32))
    later_keys = tuple(new_key() for _ in range(terms.games - 1))
    tx.group.tables_opened += 1
    table = Table(tx.group.tables_opened, terms, key, later=tuple(map(commitment, later_keys)))
    table = replace(table.seat(host), challenged=challenged, crowned=await crown.wearers(tx))
    if terms.stake:
        await tx.ledger.open(pot(table.number))
    await take_stake(tx, table, host)
    if challenged and await all_chips(tx, challenged) < terms.stake:
        raise RivalTooPoor
    await next_up.require_room(tx, table)

    bare = table.number == 1 and extras.get("by_button", False)
    tx.live = Live(table, tx.house_rules, tx.now, later_keys=later_keys, bare=bare)
    timekeeper.opened(tx)
    past = extras.get("past")
    rivals = past.people if past and past.seats_player(host) else ()
    await emit(tx, Opened(table, thread, extras.get("root"), rivals))


async def _seat_computers(tx: Transaction, rungs: list[Rung]) -> Table:
    """As many as the queue leaves room for. In private the cards are then dealt."""
    table = live_table(tx)
    with suppress(SeatsAreKept):
        for rung in rungs:
            await next_up.require_seat(tx, table, None)
            table = await advance(tx, table.seat(None, rung))
    return await advance(tx, table.start()) if tx.private and not table.game else table
