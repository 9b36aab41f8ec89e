"""Opening a table, or finding the one that the group already has."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from core.deal import commitment
from core.ending import Ending
from core.ladder import Rung
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.services import house_rules, timekeeper
from gopnichky_bot.services.chips.pots import take_stake
from gopnichky_bot.services.chips.wallets import BONUS_LEVEL, bonus_helps, free_chips, usable_chips
from gopnichky_bot.services.events import Opened
from gopnichky_bot.services.play import practice, rounds
from gopnichky_bot.services.play.lobby import join
from gopnichky_bot.services.play.requested_terms import IfTaken, Open, RequestedTerms, outcome_of
from gopnichky_bot.services.play.tables import advance, close_lobby, live_table
from gopnichky_bot.services.refusals import AllPaused, GroupPaused, RivalTooPoor, SeatsAreKept
from gopnichky_bot.services.standings import crown
from gopnichky_bot.services.subscribers import board, invitations, next_up
from gopnichky_bot.services.subscribers.bus import emit
from gopnichky_bot.state.live import Live, RematchOf
from gopnichky_bot.store.rows.ledger import pot
from gopnichky_bot.store.transaction import Transaction


@dataclass(frozen=True)
class TableTaken:
    """The table that the group already has, and how it stands to someone who asked for another."""

    table: Table
    bumped: bool
    seated: bool
    elsewhere: bool
    """The table is in another topic, or under another post."""
    queued: bool = False
    challenged: bool = False
    private: bool = False
    makes_way: bool = False
    """The table is a game with bots, which the asker can end by accepting its host's invitation."""
    too_dear: bool = False
    """The asker cannot afford the stake, even with the daily bonus."""
    paused: bool = False
    """No table can follow this one for now."""


@dataclass(frozen=True)
class Origin:
    """Where and how a game is asked for."""

    key: str = field(repr=False)
    new_key: Callable[[], str]
    """Makes the keys of a tournament's later games."""
    thread: int | None = None
    root: int | None = None
    """The message whose thread the table stays in."""
    past: Table | None = None
    """The game that this is a rematch of."""
    by_button: bool = False
    """The game was asked for with «Грати», which is how a newcomer begins."""
    page_only: bool = False
    """A solo game that is to have no board."""


async def table_taken_for(
    tx: Transaction, player: Player, thread: int | None, root: int | None
) -> TableTaken:
    """Like `table_taken`, but also finds out about a pause, and about the player's chips."""
    found = replace(table_taken(tx, player, thread, root), paused=await house_rules.is_paused(tx))
    stake = found.table.terms.stake
    if found.seated or found.table.game or not stake:
        return found
    free = await free_chips(tx, player)
    most = BONUS_LEVEL if await bonus_helps(tx, player, free) else free
    return replace(found, too_dear=most < stake)


def table_taken(
    tx: Transaction, player: Player, thread: int | None, root: int | None
) -> TableTaken:
    table = live_table(tx)
    offered = tx.table().offered
    return TableTaken(
        table,
        bumped=board.is_coming_down(tx),
        seated=table.seats_player(player),
        elsewhere=board.is_elsewhere(tx, thread, root),
        queued=rounds.is_queued(tx, player),
        challenged=table.challenges(player),
        private=tx.private,
        makes_way=bool(
            table.game and offered and offered.is_for(player) and not offered.terms.unhurried
        ),
    )


async def ask(
    tx: Transaction,
    player: Player,
    requested: RequestedTerms,
    origin: Origin,
    *,
    shared: bool = False,
) -> Table | TableTaken:
    """Returns the table at which the player now sits, or the one that is in their way."""
    match await outcome_of(tx, player, requested, shared=shared):
        case Open(terms, challenged):
            rungs = await practice.opponents(
                tx, player, requested.computers, requested.rung, origin.past
            )
            with_bots = rungs and not _rivals(player, origin)
            if with_bots:
                house_rules.require_bot_games(tx)
            if tx.live:
                own = tx.live.table.seats_player(player)
                await close_lobby(tx, Ending.REPLACED, None if own else await invitations.make(tx))
            await open_lobby(tx, player, terms, challenged, origin, calls=not with_bots)
            return await _seat_computers(tx, rungs)
        case IfTaken.SIT_DOWN:
            table = live_table(tx)
            return await join(tx, player, table.tag, table.terms.mode, table.terms.ace)
        case IfTaken.JOIN_QUEUE:
            with suppress(AllPaused, GroupPaused):
                await rounds.sign_up(tx, player)
    board.bump(tx)
    return await table_taken_for(tx, player, origin.thread, origin.root)


def show_table(tx: Transaction, player: Player, origin: Origin) -> TableTaken:
    board.bump(tx)
    return table_taken(tx, player, origin.thread, origin.root)


async def open_lobby(
    tx: Transaction,
    host: Player,
    terms: Terms,
    challenged: Player | None,
    origin: Origin,
    *,
    calls: bool,
) -> None:
    """Open a lobby with the host seated and their stake taken.

    With `calls`, the lobby waits for anyone, and may leave an invitation if nobody comes.
    """
    later_keys = tuple(origin.new_key() for _ in range(terms.games - 1))
    tx.group.tables_opened += 1
    table = Table(
        tx.group.tables_opened, terms, origin.key, later=tuple(map(commitment, later_keys))
    )
    table = replace(table.seat(host), challenged=challenged, crowned=await crown.wearers(tx))
    if terms.stake:
        await tx.ledger.open(pot(table.number))
    await take_stake(tx, table, host)
    if challenged and await usable_chips(tx, challenged) < terms.stake:
        raise RivalTooPoor
    await next_up.require_seats_for_queue(tx, table)

    bare = table.number == 1 and origin.by_button
    live = tx.live = Live(table, tx.house_rules, tx.now, later_keys=later_keys, bare=bare)
    live.seated_at[table.entries] = tx.now
    if tx.private:
        live.wins_in_a_row = (await tx.standings.career(host.id)).with_bots.streak
    live.kept_for = tuple(await next_up.kept_for(tx, table))
    rivals = _rivals(host, origin)
    last_game = tx.notes.last_game
    if rivals and origin.past and last_game and last_game.tag == origin.past.tag:
        live.rematch_of = RematchOf(origin.past.number, origin.past.tag, rivals)
    if calls:
        rematch_of_two = origin.past and origin.past.game and len(rivals) == 1
        rival = rivals[0] if rematch_of_two else challenged
        live.promise = await invitations.promise(tx, table, rival)
    timekeeper.opened(tx, page_only=origin.page_only)
    await emit(tx, Opened(table, origin.thread, origin.root, rivals, calls))


def _rivals(host: Player, origin: Origin) -> tuple[Player, ...]:
    """In a rematch, the people whom the host played, or who waited at a lobby that has closed."""
    past = origin.past
    if not past or (past.game and not past.seats_player(host)):
        return ()
    return tuple(person for person in past.people if person.id != host.id)


async def _seat_computers(tx: Transaction, rungs: list[Rung]) -> Table:
    """Seat as many of the computers as the queue leaves room for. In private, also deal."""
    table = live_table(tx)
    with suppress(SeatsAreKept):
        for rung in rungs:
            await next_up.require_seat(tx, table, None)
            table = await advance(tx, table.seat(None, rung))
    if tx.private and not table.game:
        return await advance(tx, table.start())
    return table
