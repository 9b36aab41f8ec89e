"""One group's chips. Inserting a transfer is the only way to move them: a trigger does the rest."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import (
    ColumnElement,
    Select,
    Table,
    Text,
    bindparam,
    case,
    cast,
    func,
    insert,
    literal,
    select,
    union_all,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from core.seats import Player
from gopnichky_bot.store.db.driver import Prebuilt
from gopnichky_bot.store.rows.absences import is_present
from gopnichky_bot.store.schema import accounts, transfers

MINT = "mint"
OPENING_CHIPS = 1000


def wallet(player: Player) -> str:
    return f"wallet:{player.id}"


def owner_of(code: str) -> int:
    return int(code.removeprefix("wallet:"))


def pot(number: int) -> str:
    return f"pot:{number}"


class Reason(StrEnum):
    OPENING = "opening"
    STAKE = "stake"
    REFUND = "refund"
    PAYOUT = "payout"
    BONUS = "bonus"
    GIFT = "gift"
    RESET = "reset"
    ADJUSTMENT = "adjustment"
    ERASURE = "erasure"


@dataclass(frozen=True)
class Wallet:
    owner: Player
    balance: int


@dataclass(frozen=True)
class Line:
    """A transfer as one wallet saw it."""

    at: float
    reason: Reason
    change: int
    balance: int
    game: int | None
    other: str
    """The account at the other end."""
    note: str | None = None
    tournament: bool = False


def _insert(table: Table, *columns: str) -> Prebuilt:
    return Prebuilt(insert(table).values({name: bindparam(name) for name in columns}).inline())


# Prebuilt, as joining a table and the last reveal are taps that move chips.
_BALANCE = Prebuilt(
    select(accounts.c.balance, accounts.c.name).where(
        accounts.c.group_id == bindparam("group_id"), accounts.c.code == bindparam("code")
    )
)
_OPEN = _insert(accounts, "group_id", "code", "player", "name", "balance")
_TRANSFER = _insert(
    transfers, "group_id", "source", "target", "amount", "reason", "key", "game", "at", "note"
)


class Ledger:
    def __init__(self, connection: AsyncConnection, group_id: int, now: float) -> None:
        self._connection = connection
        self._group_id = group_id
        self._now = now

    async def open(self, code: str, owner: Player | None = None) -> None:
        whose = {"player": owner and owner.id, "name": owner and owner.name}
        await _OPEN.run(self._connection, group_id=self._group_id, code=code, balance=0, **whose)

    async def balance(self, code: str) -> int | None:
        """The account's balance, or None if there is no such account."""
        found = await _BALANCE.run(self._connection, group_id=self._group_id, code=code)
        return int(found[0][0]) if found else None

    async def free_chips(self, player: Player) -> int:
        """The player's balance or, if they have no wallet, the chips that one would open with."""
        balance = await self.balance(wallet(player))
        return OPENING_CHIPS if balance is None else balance

    async def wallet_of(self, owner: Player) -> Wallet | None:
        """The owner's wallet, under the name last stored for them, or None if they have none."""
        found = await _BALANCE.run(self._connection, group_id=self._group_id, code=wallet(owner))
        if not found:
            return None
        balance, name = found[0]
        return Wallet(Player(owner.id, name), balance)

    async def rename(self, owner: Player) -> None:
        """Note the present name of a wallet's owner, if they have one."""
        theirs = update(accounts).filter_by(group_id=self._group_id, code=wallet(owner))
        renamed = theirs.where(accounts.c.name != owner.name).values(name=owner.name)
        await self._connection.execute(renamed)

    async def transfer(
        self,
        source: str,
        target: str,
        amount: int,
        reason: Reason,
        *,
        key: str,
        game: int | None = None,
        note: str | None = None,
    ) -> None:
        """Move chips between two accounts. The schema refuses a repeat of `reason` and `key`."""
        move = {"source": source, "target": target, "amount": amount, "at": self._now}
        why = {"reason": reason.value, "key": f"{reason}:{key}", "game": game, "note": note}
        await _TRANSFER.run(self._connection, group_id=self._group_id, **move, **why)

    async def mint(
        self, owner: Player, change: int, reason: Reason, *, key: str, note: str | None = None
    ) -> None:
        """Move `change` chips from the mint into the owner's wallet, or back if it is negative."""
        if change:
            ends = (MINT, wallet(owner)) if change > 0 else (wallet(owner), MINT)
            await self.transfer(*ends, abs(change), reason, key=key, note=note)

    async def reset_wallets(self) -> bool:
        """Bring every person's wallet to `OPENING_CHIPS`. False if none had to change.

        It is one statement, so that Postgres updates the mint once.
        """
        code = accounts.c.code
        change = OPENING_CHIPS - accounts.c.balance
        count = cast(func.row_number().over(order_by=code), Text)
        columns = {
            "group_id": accounts.c.group_id,
            "source": case((change > 0, MINT), else_=code),
            "target": case((change > 0, code), else_=MINT),
            "amount": func.abs(change),
            "reason": literal(Reason.RESET.value),
            "key": literal(f"{Reason.RESET}:{self._now}:") + count,
            "at": literal(self._now),
        }
        changed = accounts.c.group_id == self._group_id, accounts.c.player > 0, change != 0
        moves = insert(transfers).from_select([*columns], select(*columns.values()).where(*changed))
        return (await self._connection.execute(moves)).rowcount > 0

    async def has(self, reason: Reason, key: str) -> bool:
        query = select(transfers.c.id).where(
            transfers.c.group_id == self._group_id, transfers.c.key == f"{reason}:{key}"
        )
        return await self._connection.scalar(query) is not None

    async def wallets(self, among: Collection[int] | None = None) -> list[Wallet]:
        whose = accounts.c.player > 0 if among is None else accounts.c.player.in_(among)
        rows = await self._connection.execute(
            select(accounts.c.player, accounts.c.name, accounts.c.balance)
            .where(accounts.c.group_id == self._group_id, whose)
            .order_by(accounts.c.player)
        )
        return [Wallet(Player(player, name), balance) for player, name, balance in rows]

    async def richest(self, apart: Collection[int], skip: int, most: int) -> list[Wallet]:
        """A page of present members' wallets, less those in `apart`: richest first, then by id."""
        rows = await self._connection.execute(
            select(accounts.c.player, accounts.c.name, accounts.c.balance)
            .where(*self._wallets_but(apart))
            .order_by(accounts.c.balance.desc(), accounts.c.player)
            .offset(skip)
            .limit(most)
        )
        return [Wallet(Player(player, name), balance) for player, name, balance in rows]

    async def count_wallets(self, apart: Collection[int], above: int = -1) -> int:
        richer = select(func.count()).where(*self._wallets_but(apart), accounts.c.balance > above)
        return await self._connection.scalar(richer) or 0

    async def lines(self, code: str, most: int) -> list[Line]:
        """An account's latest lines, newest first."""
        # One short index scan per direction; an OR would read the account's whole history.
        both = union_all(self._latest("source", code, most), self._latest("target", code, most))
        rows = await self._connection.execute(
            both.order_by(both.selected_columns.id.desc()).limit(most)
        )
        lines = []
        balance = await self.balance(code) or 0
        for row in rows:
            if row.target == code:
                change, other = row.amount, row.source
            else:
                change, other = -row.amount, row.target
            # A transfer made by hand may have an unknown reason. The audit reports that, and the
            # wallet's owner still gets their history.
            reason = Reason(row.reason if row.reason in list(Reason) else Reason.ADJUSTMENT)
            lines.append(Line(row.at, reason, change, balance, row.game, other, row.note))
            balance -= change
        return lines

    def _wallets_but(self, apart: Collection[int]) -> list[ColumnElement[bool]]:
        others = [accounts.c.player.not_in(apart)] if apart else []
        listed = accounts.c.player.is_not(None), is_present(self._group_id, accounts.c.player)
        return [accounts.c.group_id == self._group_id, *listed, *others]

    def _latest(self, end: str, code: str, most: int) -> Select[tuple[object, ...]]:
        latest = (
            select(transfers)
            .where(transfers.c.group_id == self._group_id, transfers.c[end] == code)
            .order_by(transfers.c.id.desc())
            .limit(most)
        )
        return select(latest.subquery())
