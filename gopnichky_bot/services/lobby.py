"""From /gra to the deal."""

from dataclasses import dataclass

from core.cards import AceWorth
from core.refusals import NotTheHost, TableIsGone
from core.seats import Mode, Player, Terms
from core.table import Table
from gopnichky_bot.outbox.letters import Ending
from gopnichky_bot.services import board
from gopnichky_bot.services.events import Opened
from gopnichky_bot.services.pots import refund, take_stake
from gopnichky_bot.services.refusals import (
    ComputerAlreadySeated,
    MayNotCancel,
    NoStakesInPrivate,
    NoWordsInPrivate,
    RightsUnknown,
    StakeTooHigh,
    TermsChanged,
)
from gopnichky_bot.services.subscribers import emit
from gopnichky_bot.services.tables import PATIENCE, advance, close_lobby, live_table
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


@dataclass(frozen=True)
class Busy:
    """The group already has this table."""

    table: Table
    bumped: bool
    seated: bool
    elsewhere: bool
    """In another topic, or under another post."""


def busy(tx: Transaction, player: Player, thread: int | None, root: int | None) -> Busy:
    table, elsewhere = live_table(tx), board.is_elsewhere(tx, thread, root)
    return Busy(table, board.is_coming_down(tx), table.seats_player(player), elsewhere)


async def open_table(
    tx: Transaction,
    host: Player,
    wish: Wish,
    *,
    key: str,
    thread: int | None,
    root: int | None = None,
    computers: int = 0,
) -> Table | Busy:
    if tx.live:
        if not await _gives_way(tx, tx.live, host, wish):
            return _show(tx, host, thread, root)
        await close_lobby(tx, Ending.REPLACED)

    terms = await terms_for(tx, host, wish)
    tx.group.tables_opened += 1
    table = Table(tx.group.tables_opened, terms, key).seat(host)
    if terms.stake:
        await tx.ledger.open(pot(table.number))
    await take_stake(tx, table, host)
    tx.live = Live(table, tx.house_rules, alone_since=tx.now, deadline=tx.now + PATIENCE)
    await emit(tx, Opened(table, thread, root))
    if tx.private:
        return await advance(tx, table.seat(None).start())
    for _ in range(computers):
        table = await advance(tx, table.seat(None))
    return table


async def rematch(
    tx: Transaction,
    player: Player,
    number: int,
    tag: str,
    *,
    key: str,
    thread: int | None,
    root: int | None = None,
) -> Table | Busy:
    past = await tx.archive.table(number)
    if past is None or past.tag != tag:
        raise TableIsGone
    wish = Wish(past.terms.stake, past.terms.mode, past.terms.ace)
    computers = len(past.seats) - len(past.people)
    return await join_or_open(
        tx, player, wish, key=key, thread=thread, root=root, computers=computers
    )


async def join_or_open(
    tx: Transaction,
    player: Player,
    wish: Wish,
    *,
    key: str,
    thread: int | None,
    root: int | None = None,
    computers: int = 0,
) -> Table | Busy:
    """For a button that several people tap: the first opens the table and the rest sit down."""
    if not tx.live:
        return await open_table(
            tx, player, wish, key=key, thread=thread, root=root, computers=computers
        )
    table = tx.live.table
    if table.game or table.terms != await terms_for(tx, player, wish):
        return _show(tx, player, thread, root)
    return await join(tx, player, table.tag, table.terms.mode, table.terms.ace)


async def join(tx: Transaction, player: Player, tag: str, mode: Mode, ace: AceWorth) -> Table:
    """`mode` and `ace` are the terms that the player saw."""
    table = live_table(tx, tag).seat(player)
    if (table.terms.mode, table.terms.ace) != (mode, ace):
        raise TermsChanged
    await take_stake(tx, table, player)
    return await advance(tx, table)


async def leave(tx: Transaction, player: Player, tag: str) -> Table:
    table = live_table(tx, tag)
    rest = table.leave(player)
    if not rest.people:
        await close_lobby(tx, Ending.DESERTED)
        return rest
    await refund(tx, table, table.seats[table.seat_of(player)])
    tx.table().alone_since = tx.now
    return await advance(tx, rest)


async def seat_computer(tx: Transaction, player: Player, tag: str, computers_seen: int) -> Table:
    table = live_table(tx, tag)
    table.seat_of(player)
    fuller = table.seat(None)
    if computers_seen != len(table.seats) - len(table.people):
        raise ComputerAlreadySeated
    return await advance(tx, fuller)


async def change_terms(
    tx: Transaction, player: Player, tag: str, mode: Mode, ace: AceWorth
) -> Table:
    return await advance(tx, live_table(tx, tag).change_terms(player, mode, ace))


async def add_word(tx: Transaction, player: Player, word: str) -> str:
    if tx.private:
        raise NoWordsInPrivate
    table = await advance(tx, live_table(tx).add_word(player, word))
    return table.seats[table.seat_of(player)].word


async def start(tx: Transaction, player: Player, tag: str) -> Table:
    table = live_table(tx, tag)
    table.require_host(player)
    return await advance(tx, table.start())


async def cancel(tx: Transaction, player: Player, tag: str | None, *, admin: bool | None) -> Table:
    table = live_table(tx, tag)
    try:
        table.require_host(player)
    except NotTheHost:
        if not admin:
            raise (RightsUnknown if admin is None else MayNotCancel) from None
    await close_lobby(tx, Ending.CANCELLED)
    return table


async def terms_for(tx: Transaction, host: Player, wish: Wish) -> Terms:
    rules = tx.house_rules
    if tx.private:
        if wish.stake:
            raise NoStakesInPrivate
        return Terms(0, wish.mode or Mode.STRATEGY, wish.ace or rules.ace)
    stake = rules.stake if wish.stake is None else wish.stake
    if not isinstance(stake, int):
        # At least one chip, so that an empty wallet is told so and not given a friendly game.
        stake = max(1, share_of(await all_chips(tx, host), stake))
    if stake > (highest := rules.highest_stake or LARGEST_AMOUNT):
        raise StakeTooHigh(highest)
    return Terms(stake, wish.mode or rules.mode, wish.ace or rules.ace)


async def _gives_way(tx: Transaction, live: Live, host: Player, wish: Wish) -> bool:
    """Only someone who has long sat alone does, and only to terms that are named and differ."""
    if len(live.table.seats) > 1 or tx.now - live.alone_since < LONELY_SECONDS:
        return False
    wanted, terms = await terms_for(tx, host, wish), live.table.terms
    other_stake = wish.stake is not None and wanted.stake != terms.stake
    return other_stake or wish.mode not in (None, terms.mode) or wish.ace not in (None, terms.ace)


def _show(tx: Transaction, player: Player, thread: int | None, root: int | None) -> Busy:
    board.bump(tx)
    return busy(tx, player, thread, root)
