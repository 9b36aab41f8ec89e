"""Chips going into a table's pot and coming out of it."""

from core.seats import Player, Seat
from core.table import Table
from gopnichky_bot.services.chips.wallets import open_wallet, require_chips
from gopnichky_bot.store.rows.ledger import Reason, pot, wallet
from gopnichky_bot.store.transaction import Transaction


class _PotNotEmpty(Exception):
    """The ledger and the table disagree, so the table must not end."""


async def take_stake(tx: Transaction, table: Table, player: Player) -> None:
    if stake := table.terms.stake:
        if await open_wallet(tx, player) < stake:
            await require_chips(tx, player, stake)
        await _move(tx, table, table.seats[table.seat_of(player)], stake, Reason.STAKE)


async def refund(tx: Transaction, table: Table, seat: Seat) -> None:
    await _move(tx, table, seat, table.terms.stake, Reason.REFUND)


async def empty_pot(tx: Transaction, table: Table) -> None:
    """Pay the pot to the winners of a game, or refund it to everyone in a lobby or a draw."""
    if table.game and table.winners:
        for seat, payout in zip(table.seats, table.payouts, strict=True):
            await _move(tx, table, seat, payout, Reason.PAYOUT)
    else:
        for seat in table.seats:
            await refund(tx, table, seat)
    if await tx.ledger.balance(pot(table.pot_number)):
        raise _PotNotEmpty


async def _move(tx: Transaction, table: Table, seat: Seat, chips: int, reason: Reason) -> None:
    if seat.player and chips:
        if reason is Reason.STAKE:
            source, target = wallet(seat.player), pot(table.pot_number)
        else:
            source, target = pot(table.pot_number), wallet(seat.player)
        # A stake and its refund share this key, which the repair in docs/reliability.md relies on.
        key = f"{table.pot_number}:{seat.entry}"
        await tx.ledger.transfer(source, target, chips, reason, key=key, game=table.pot_number)
