"""Recomputing every balance, pot and standing from history, a batch at a time."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress

from sqlalchemy import and_, func, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from core.replay import follows_from_its_key, follows_on
from core.seats import Player
from core.table import Table
from gopnichky_bot.progress import Advance, Progress, unseen
from gopnichky_bot.store.audit.standings import standings_faults
from gopnichky_bot.store.db.migrations import opened
from gopnichky_bot.store.db.paging import pages
from gopnichky_bot.store.documents import DUEL, LIVE, TABLE
from gopnichky_bot.store.rows.ledger import Reason, pot, wallet
from gopnichky_bot.store.rows.person_rows import with_stand_in
from gopnichky_bot.store.schema import (
    accounts,
    duel_seats,
    duels,
    groups,
    handovers,
    past_tables,
    transfers,
)

_POTS_AT_ONCE = 1000  # `transfers.game` has no index, so each batch scans the group's transfers


async def audit(url: str, progress: Progress = unseen) -> list[str]:
    """Return one line for each disagreement. It is safe while the bot is running."""
    async with opened(url) as database, database.begin(reading=True) as connection:
        return await faults_in(connection, progress)


async def faults_in(connection: AsyncConnection, progress: Progress) -> list[str]:
    """Run the audit inside the caller's transaction."""
    faults = []
    checks = (_balances, _pots, _reasons)
    with progress("Checking the ledger", len(checks)) as advance:
        for check in checks:
            faults += [fault async for fault in check(connection)]
            advance(1)
    tables = await connection.scalar(select(func.count()).select_from(past_tables)) or 0
    with progress("Replaying games", tables) as advance:
        stand_ins = await _stand_ins(connection)
        for group in await connection.scalars(select(past_tables.c.group_id).distinct()):
            async for fault in _past_tables(connection, group, stand_ins[group], advance):
                faults.append(fault)
    return faults + [fault async for fault in standings_faults(connection, progress)]


async def _balances(connection: AsyncConnection) -> AsyncIterator[str]:
    moves = union_all(
        select(transfers.c.group_id, transfers.c.target.label("code"), transfers.c.amount),
        select(transfers.c.group_id, transfers.c.source, -transfers.c.amount),
    ).subquery()
    sums = (
        select(moves.c.group_id, moves.c.code, func.sum(moves.c.amount).label("total"))
        .group_by(moves.c.group_id, moves.c.code)
        .subquery()
    )
    same = and_(sums.c.group_id == accounts.c.group_id, sums.c.code == accounts.c.code)
    total = func.coalesce(sums.c.total, 0)
    rows = await connection.execute(
        select(accounts.c.group_id, accounts.c.code, accounts.c.balance, total)
        .outerjoin(sums, same)
        .where(accounts.c.balance != total)
    )
    differing = rows.all()
    surplus: Counter[tuple[int, str]] = Counter()
    stand_ins = await _stand_ins(connection)
    for group, code, balance, history in differing:
        surplus[group, _merged_account(code, stand_ins[group])] += balance - history
    for group, code, balance, history in differing:
        if surplus[group, _merged_account(code, stand_ins[group])]:
            yield f"group {group}: {code} holds {balance}, but its history adds up to {history}"


async def _stand_ins(connection: AsyncConnection) -> defaultdict[int, dict[int, Player]]:
    """The stand-ins of the erasures under way, by group and then by person.

    Until an erasure is complete, the audit counts the person and their stand-in as one.
    """
    stand_ins = defaultdict[int, dict[int, Player]](dict)
    for row in await connection.execute(select(handovers)):
        stand_ins[row.group_id][row.player] = Player(row.stand_in, "")
    return stand_ins


def _merged_account(code: str, stand_ins: dict[int, Player]) -> str:
    """The stand-in's wallet if `code` is the wallet of someone being erased, or else `code`."""
    for player, stand_in in stand_ins.items():
        if code == wallet(Player(player, "")):
            return wallet(stand_in)
    return code


async def _pots(connection: AsyncConnection) -> AsyncIterator[str]:
    """Check that the pots of live tables and duels hold their stakes, and all others nothing."""
    staked: Counter[tuple[int, str]] = Counter()
    for group, document in await connection.execute(
        select(groups.c.id, groups.c.live).where(groups.c.live.is_not(None))
    ):
        try:
            table = LIVE.load(document).table
            staked[group, pot(table.pot_number)] = table.pot
        except ValueError:
            yield f"group {group}: the live table cannot be read"
    async for fault in _duels(connection, staked):
        yield fault
    rows = await connection.execute(
        select(accounts.c.group_id, accounts.c.code, accounts.c.balance).where(
            accounts.c.code.startswith("pot:"), accounts.c.balance != 0
        )
    )
    held = Counter({(group, code): balance for group, code, balance in rows})
    for group, code in sorted(staked | held):
        has, should = held[group, code], staked[group, code]
        if has != should:
            yield f"group {group}: {code} holds {has}, but should hold {should}"


async def _duels(
    connection: AsyncConnection, staked: Counter[tuple[int, str]]
) -> AsyncIterator[str]:
    """Check each duel in play against its key and its seats, and add its stakes to `staked`."""
    seated: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    async for rows in pages(connection, select(duel_seats), *duel_seats.primary_key):
        for row in rows:
            seated[row.group_id, row.number][row.player] = row.stake
    async for rows in pages(connection, select(duels), *duels.primary_key):
        for group, number, document, _ in rows:
            seats = seated.pop((group, number), {})
            staked[group, pot(number)] += sum(seats.values())
            if not _is_sound_duel(document, seats):
                yield f"group {group}: duel {number} does not follow from its key and its seats"
    for group, number in seated:
        yield f"group {group}: duel {number} has seats, but is gone"


def _is_sound_duel(document: str, seats: dict[int, int]) -> bool:
    with suppress(ValueError):
        state = DUEL.load(document)
        table = state.duel.table
        pairs = zip(table.people, state.seats, strict=True)
        stakes = {person.id: table.terms.stake * seat.paid for person, seat in pairs}
        return follows_from_its_key(table) and seats == ({} if state.duel.has_ended else stakes)
    return False


async def _reasons(connection: AsyncConnection) -> AsyncIterator[str]:
    """Check that every transfer has a known reason, which a wallet's history has words for."""
    unknown = transfers.c.reason.not_in([reason.value for reason in Reason])
    for group, number, reason in await connection.execute(
        select(*transfers.c["group_id", "id", "reason"]).where(unknown).order_by(transfers.c.id)
    ):
        yield f"group {group}: transfer {number} has the unknown reason {reason!r}"


async def _past_tables(
    connection: AsyncConnection, group: int, stand_ins: dict[int, Player], advance: Advance
) -> AsyncIterator[str]:
    """Check that each past game follows from its key, and gave everyone the right gain or loss."""
    live_pot = await _live_pot(connection, group)
    owed: dict[int, tuple[int, Counter[str]]] = {}
    previous = None
    filed = select(*past_tables.c["number", "document"]).where(past_tables.c.group_id == group)
    async for rows in pages(connection, filed, past_tables.c.number):
        for number, stored in rows:
            document = stored
            for player, stand_in in stand_ins.items():
                document = with_stand_in(document, player, stand_in)
                # Tables that are already rewritten must give the stand-in the same name.
                document = with_stand_in(document, stand_in.id, stand_in)
            previous = table = _if_sound(document, previous, number)
            if table is None:
                yield f"group {group}: game {number} does not follow from its key"
            elif table.pot_number != live_pot:
                if len(owed) >= _POTS_AT_ONCE and table.pot_number not in owed:
                    async for fault in _payments(connection, group, owed, stand_ins):
                        yield fault
                    owed = {}
                # A pot is judged by the last game that was played for it.
                owed[table.pot_number] = table.number, _gains(table)
        advance(len(rows))
    async for fault in _payments(connection, group, owed, stand_ins):
        yield fault


def _if_sound(document: str, previous: Table | None, number: int) -> Table | None:
    before = previous if previous and previous.number == number - 1 else None
    with suppress(ValueError):
        table = TABLE.load(document)
        if follows_from_its_key(table) and follows_on(before, table):
            return table
    return None


async def _payments(
    connection: AsyncConnection,
    group: int,
    owed: dict[int, tuple[int, Counter[str]]],
    stand_ins: dict[int, Player],
) -> AsyncIterator[str]:
    """Check the transfers against `owed`: by pot, its last game's number and each wallet's gain."""
    if not owed:
        return
    moved: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for game, source, target, amount in await connection.execute(
        select(*transfers.c["game", "source", "target", "amount"]).where(
            transfers.c.group_id == group, transfers.c.game.between(min(owed), max(owed))
        )
    ):
        moved[game].update(
            {
                _merged_account(source, stand_ins): -amount,
                _merged_account(target, stand_ins): amount,
            }
        )
    for pot_number, (number, gains) in owed.items():
        if moved[pot_number] != gains:
            yield f"group {group}: game {number} was not paid as it was played"


async def _live_pot(connection: AsyncConnection, group: int) -> int | None:
    stored = await connection.scalar(select(groups.c.live).where(groups.c.id == group))
    with suppress(ValueError):  # `_pots` reports a live table that cannot be read
        return LIVE.load(stored).table.pot_number if stored else None
    return None


def _gains(table: Table) -> Counter[str]:
    """What each person's wallet should have gained or lost at this table.

    It is empty for a closed lobby, and for a game that was called off and refunded.
    """
    if not (table.is_settled and table.is_final_game):
        return Counter()
    paid = zip(table.seats, table.payouts, strict=True)
    stake = table.terms.stake
    return Counter({wallet(seat.player): payout - stake for seat, payout in paid if seat.player})
