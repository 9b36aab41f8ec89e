"""Opening a table, or finding the one that the group already has."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack

from core.cards import AceWorth
from core.deal import commitment
from core.ladder import Rung
from core.refusals import ComputerHoldsNoChips, TableIsGone
from core.seats import FEWEST_PLAYERS, MOST_PLAYERS, Mode, Player, Terms
from core.table import Table
from gopnichky_bot.outbox.letters import Ending
from gopnichky_bot.services import board, crown, door, house, next_up, practice, rounds
from gopnichky_bot.services.events import Opened
from gopnichky_bot.services.lobby import join
from gopnichky_bot.services.pots import take_stake
from gopnichky_bot.services.refusals import (
    AllPaused,
    AlreadyPlaying,
    GroupPaused,
    NoStakesInPrivate,
    RivalTooPoor,
    SeatsAreKept,
    StakeTooHigh,
)
from gopnichky_bot.services.sight import PATIENCE
from gopnichky_bot.services.subscribers import emit
from gopnichky_bot.services.tables import advance, close_lobby, live_table
from gopnichky_bot.services.wallets import (
    LARGEST_AMOUNT,
    Amount,
    all_chips,
    share_of,
)
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.ledger import pot
from gopnichky_bot.store.transaction import Transaction

LONELY_SECONDS = 30


@dataclass(frozen=True)
class Wish:
    """The terms that someone asked for. The house rules fill in the rest."""

    stake: Amount | None = None
    mode: Mode | None = None
    ace: AceWorth | None = None
    places: int | None = None
    games: int | None = None
    challenged: Player | None = None
    computers: int | None = None
    rung: Rung | None = None

    @classmethod
    def of(cls, terms: Terms) -> "Wish":
        return cls(terms.stake, terms.mode, terms.ace, terms.places, terms.games)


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
    if not (tx.live and tx.live.table.seats_player(host)):  # they need /gra to find their board
        await door.admit(tx, host, wish.challenged if wish.places == FEWEST_PLAYERS else None)
    if live := tx.live:
        if live.table.game:
            with suppress(AlreadyPlaying, AllPaused, GroupPaused):
                await rounds.sign_up(tx, host)
        if not await _gives_way(tx, live, host, wish):
            return _show(tx, host, thread, extras.get("root"))
        await close_lobby(tx, Ending.REPLACED)

    await house.require_open(tx)
    terms, past = await terms_for(tx, host, wish), extras.get("past")
    new_key = extras.get("new_key", lambda: secrets.token_hex(32))
    later_keys = tuple(new_key() for _ in range(terms.games - 1))
    tx.group.tables_opened += 1
    table = Table(tx.group.tables_opened, terms, key, later=tuple(map(commitment, later_keys)))
    challenged = wish.challenged if terms.duel and not (wish.computers or wish.rung) else None
    table = replace(table.seat(host), challenged=challenged, crowned=await crown.wearers(tx))
    if terms.stake:
        await tx.ledger.open(pot(table.number))
    await take_stake(tx, table, host)
    if table.challenged and await all_chips(tx, table.challenged) < terms.stake:
        raise RivalTooPoor
    await next_up.require_room(tx, table)

    tx.live = Live(table, tx.house_rules, tx.now, later_keys=later_keys, deadline=tx.now + PATIENCE)
    tx.live.bare = table.number == 1 and extras.get("by_button", False)
    rivals = past.people if past and past.seats_player(host) else ()
    await emit(tx, Opened(table, thread, extras.get("root"), rivals))
    computers = await practice.opponents(tx, host, wish.computers, wish.rung, past)
    if tx.private:
        tx.live.untimed = tx.house_rules.turn_seconds(terms.mode) is None
        for rung in computers:
            table = table.seat(None, rung)
        return await advance(tx, table if table.game else table.start())
    with suppress(SeatsAreKept):
        for rung in computers:
            await next_up.require_seat(tx, table, None)
            table = await advance(tx, table.seat(None, rung))
    return table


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
    if not tx.live:
        return await open_table(tx, player, wish, key=key, thread=thread, **extras)
    table = tx.live.table
    stranger = wish.challenged and not any(map(table.seats_player, (wish.challenged, player)))
    if table.game or stranger or table.terms != await terms_for(tx, player, wish):
        return _show(tx, player, thread, extras.get("root"))
    return await join(tx, player, table.tag, table.terms.mode, table.terms.ace)


async def terms_for(tx: Transaction, host: Player, wish: Wish) -> Terms:
    rules, games = tx.house_rules, wish.games or 1
    if tx.private:
        if wish.stake:
            raise NoStakesInPrivate
        return Terms(0, wish.mode or Mode.STRATEGY, wish.ace or rules.ace, games=games)
    if wish.computers or wish.rung:
        if wish.stake:
            raise ComputerHoldsNoChips
        # How well a computer plays shows only in «Стратегія».
        wish = replace(wish, stake=0, mode=wish.mode or (Mode.STRATEGY if wish.rung else None))
    stake = rules.stake if wish.stake is None else wish.stake
    if not isinstance(stake, int):
        # At least one chip, so that an empty wallet is told so and not given a friendly game.
        stake = max(1, share_of(await all_chips(tx, host), stake))
    if stake > (highest := rules.highest_stake or LARGEST_AMOUNT):
        raise StakeTooHigh(highest)
    places = wish.places or MOST_PLAYERS
    return Terms(stake, wish.mode or rules.mode, wish.ace or rules.ace, places, games)


async def _gives_way(tx: Transaction, live: Live, host: Player, wish: Wish) -> bool:
    """Only someone who has long sat alone does: to bots, or to terms that are named and differ."""
    alone = len(live.table.seats) == 1 and not live.table.challenged
    if not alone or tx.now - live.alone_since < LONELY_SECONDS:
        return False
    wanted = await terms_for(tx, host, wish)
    named = [name for name in vars(wanted) if getattr(wish, name) is not None]
    differ = any(getattr(wanted, name) != getattr(live.table.terms, name) for name in named)
    return differ or bool(wish.computers or wish.rung)


def _show(tx: Transaction, player: Player, thread: int | None, root: int | None) -> Busy:
    board.bump(tx)
    return busy(tx, player, thread, root)
