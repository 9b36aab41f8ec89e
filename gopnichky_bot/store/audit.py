"""Recomputing every balance, pot and standing from history."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import and_, func, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from core.career import Career
from core.replay import follows_from_its_key, follows_on
from core.standings import Book
from core.table import Table
from gopnichky_bot.store.archive import Archive
from gopnichky_bot.store.books import Books, career_columns
from gopnichky_bot.store.documents import LIVE, TABLE
from gopnichky_bot.store.ledger import pot, wallet
from gopnichky_bot.store.migrations import opened
from gopnichky_bot.store.schema import accounts, careers, groups, past_tables, transfers

_BATCH = 500


async def audit(url: str) -> list[str]:
    """One line for everything that disagrees. Safe while the bot is running."""
    async with opened(url) as database, database.begin(reading=True) as connection:
        checks = (_balances, _pots, _past_tables, _standings)
        return [fault for check in checks async for fault in check(connection)]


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


async def _standings(connection: AsyncConnection) -> AsyncIterator[str]:
    """They are the sum of the games that have been counted so far."""
    played = select(*groups.c["id", "counted", "record_pot"]).where(groups.c.tables_opened > 0)
    for group, counted, record_pot in await connection.execute(played):
        book, archive, last = Book(), Archive(connection, group, 0), 0
        while last < counted and (games := await archive.games_after(last, _BATCH)):
            for game in games:
                if game.table and game.number <= counted:
                    book.count(game.table, game.day)
            last = games[-1].number
        try:
            stored = replace(await Books(connection, group).open(), record_pot=record_pot)
        except ValueError:
            stored = Book()
        parts = [name for name, part in vars(book).items() if part != getattr(stored, name)]
        ranked = select(*careers.c["player", "rating", "rated_on"])
        rows = await connection.execute(ranked.where(careers.c.group_id == group))
        if not parts and any(_ranked_by(book.careers[player]) != by for player, *by in rows):
            parts = ["ratings"]
        if parts:
            yield (
                f"group {group}: the standings differ from its games, in {', '.join(parts)}: "
                "`gopnichky recount` rebuilds them"
            )


def _ranked_by(career: Career) -> list[int | None]:
    columns = career_columns(career)
    return [columns["rating"], columns["rated_on"]]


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
