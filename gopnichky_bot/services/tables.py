"""What follows from any change to the live table: its deadline, its board and its ending."""

from dataclasses import replace

from core.seats import Seat
from core.table import Table
from gopnichky_bot.services.refusals import NoTable, TableIsGone
from gopnichky_bot.store.ledger import Reason, pot, wallet
from gopnichky_bot.store.letters import Ending, Result
from gopnichky_bot.store.transaction import Transaction

PATIENCE = 600  # how long a table waits for a board that cannot be shown


def tag_of(table: Table) -> str:
    """Names a table in its buttons. Unlike its number, no other group's table has it."""
    return table.commitment[:8]


def live_table(tx: Transaction, tag: str | None = None) -> Table:
    if tx.live is None:
        raise TableIsGone if tag else NoTable
    if tag and tag != tag_of(tx.live.table):
        raise TableIsGone
    return tx.live.table


async def keep(tx: Transaction, table: Table) -> Table:
    """Make this the live table, reveal its round if that is complete, and return the outcome."""
    assert tx.live and tx.outbox.board
    before, board = tx.live.table, tx.outbox.board
    # A round is revealed only once it has been shown, so the game never outruns its board.
    if board.shown and _stage(table) == board.stage > 0 and not table.awaited:
        table = table.reveal()
    tx.live = replace(tx.live, table=table)
    tx.think_at = (tx.think_at or tx.now) if thinking_seats(table) else None

    if table.over:
        await _pay(tx, table)
    elif table.game and not before.game:
        thread = tx.outbox.close_board(table, Ending.DEALT, tx.now)
        tx.outbox.open_board(1, thread, tx.now)
        tx.deadline = tx.now + PATIENCE
        tx.events.append(("cards dealt", table.number))
    elif _stage(table) != board.stage:
        tx.outbox.turn_board(_stage(table), tx.now)
        tx.deadline = tx.now + PATIENCE
    elif _face(table) != _face(before):
        tx.outbox.touch_board(tx.now)
    return table


def thinking_seats(table: Table) -> list[int]:
    return [seat for seat in table.awaited if table.seats[seat].player is None]


async def refund(tx: Transaction, table: Table, seat: Seat) -> None:
    await _from_the_pot(tx, table, seat, table.terms.stake, Reason.REFUND)


async def close_lobby(tx: Transaction, ending: Ending) -> None:
    table = live_table(tx)
    table.require_lobby()
    for seat in table.seats:
        await refund(tx, table, seat)
    await _clear(tx, table, ending)


async def wind_up(tx: Transaction) -> None:
    """End a table that nobody can see. A dealt game is never refunded: a loser would use that."""
    table = live_table(tx)
    if table.game:
        await keep(tx, table.play_out())
    else:
        await close_lobby(tx, Ending.UNSEEN)


async def _pay(tx: Transaction, table: Table) -> None:
    assert tx.live
    for seat, payout in zip(table.seats, table.payouts, strict=True):
        await _from_the_pot(tx, table, seat, payout, Reason.PAYOUT)
    picture = tx.live.rules.pictures
    thread = await _clear(tx, table, Ending.PLAYED)
    tx.outbox.post(Result(table), tx.now, thread=thread, picture=picture)


async def _from_the_pot(
    tx: Transaction, table: Table, seat: Seat, chips: int, reason: Reason
) -> None:
    if seat.player and chips:
        number, key = table.number, f"{table.number}:{seat.entry}"
        await tx.ledger.transfer(
            pot(number), wallet(seat.player), chips, reason, key=key, game=number
        )


async def _clear(tx: Transaction, table: Table, ending: Ending) -> int | None:
    assert not await tx.ledger.balance(pot(table.number)), "a pot ends empty"
    await tx.archive.file(table)
    tx.live = tx.deadline = tx.think_at = None
    tx.events.append((f"table {ending}", table.number))
    return tx.outbox.close_board(table, ending, tx.now)


def _stage(table: Table) -> int:
    return table.game.round_number if table.game else 0


def _face(table: Table) -> object:
    """What the board shows of a stage. Which card was picked must make no difference to it."""
    seats = [(seat.entry, seat.word, seat.away) for seat in table.seats]
    return table.terms, seats, [seat for seat in table.awaited if table.seats[seat].player]
