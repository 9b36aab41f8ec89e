"""Recomputing every balance and pot from history."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from sqlalchemy import and_, func, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from core.replay import follows_from_its_key, follows_on
from core.table import Table
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.store.database import Database
from gopnichky_bot.store.documents import LIVE, TABLE, NewerDocument
from gopnichky_bot.store.ledger import pot, wallet
from gopnichky_bot.store.migrations import is_current
from gopnichky_bot.store.schema import accounts, groups, past_tables, transfers


async def audit(url: str) -> list[str]:
    """One line for everything that disagrees. Safe while the bot is running."""
    database = Database(url, patient=True)
    try:
        async with database.begin(reading=True) as connection:
            if not await connection.run_sync(is_current):
                raise CannotRun("The database is not set up: run `gopnichky migrate` first.")
            checks = (_balances, _pots, _past_tables)
            return [fault for check in checks async for fault in check(connection)]
    except NewerDocument:
        raise CannotRun("A newer version wrote some of this data: audit with that one.") from None
    finally:
        await database.close()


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
    for group, code, balance, history in rows:
        yield f"group {group}: {code} holds {balance}, but its history adds up to {history}"


async def _pots(connection: AsyncConnection) -> AsyncIterator[str]:
    """A live table's pot holds its stakes, and every other pot is empty."""
    staked: Counter[tuple[int, str]] = Counter()
    for group, document in await connection.execute(
        select(groups.c.id, groups.c.live).where(groups.c.live.is_not(None))
    ):
        try:
            table = LIVE.load(document).table
            staked[group, pot(table.pot_number)] = table.pot
        except ValueError:
            yield f"group {group}: the live table cannot be read"
    rows = await connection.execute(
        select(accounts.c.group_id, accounts.c.code, accounts.c.balance).where(
            accounts.c.code.startswith("pot:"), accounts.c.balance != 0
        )
    )
    held = Counter({(group, code): balance for group, code, balance in rows})
    for group, code in sorted(staked | held):
        if (has := held[group, code]) != (should := staked[group, code]):
            yield f"group {group}: {code} holds {has}, but should hold {should}"


async def _past_tables(connection: AsyncConnection) -> AsyncIterator[str]:
    """Each past game follows from its key, and left everyone with the right gain or loss."""
    for group in await connection.scalars(select(past_tables.c.group_id).distinct()):
        moved: dict[int, Counter[str]] = {}
        for game, source, target, amount in await connection.execute(
            select(*transfers.c["game", "source", "target", "amount"]).where(
                transfers.c.group_id == group, transfers.c.game.is_not(None)
            )
        ):
            moved.setdefault(game, Counter()).update({source: -amount, target: amount})
        tables: dict[int, Table] = {}
        for number, document in await connection.execute(
            select(*past_tables.c["number", "document"])
            .where(past_tables.c.group_id == group)
            .order_by(past_tables.c.number)
        ):
            with suppress(ValueError):
                table = TABLE.load(document)
                if follows_from_its_key(table) and follows_on(tables.get(number - 1), table):
                    tables[number] = table
            if number not in tables:
                yield f"group {group}: game {number} does not follow from its key"
        going_on = await _live_pot(connection, group)
        # A pot is judged by the last game that was played for it.
        for pot_number, table in {table.pot_number: table for table in tables.values()}.items():
            if pot_number != going_on and moved.get(pot_number, Counter()) != _gains(table):
                yield f"group {group}: game {table.number} was not paid as it was played"


async def _live_pot(connection: AsyncConnection, group: int) -> int | None:
    stored = await connection.scalar(select(groups.c.live).where(groups.c.id == group))
    with suppress(ValueError):  # which `_pots` reports
        return LIVE.load(stored).table.pot_number if stored else None
    return None


def _gains(table: Table) -> Counter[str]:
    """Nothing for a closed lobby, or for a tournament that had to be cleared away and refunded."""
    if not (table.over and table.last_game):
        return Counter()
    paid = zip(table.seats, table.payouts, strict=True)
    return Counter({wallet(s.player): won - table.terms.stake for s, won in paid if s.player})
