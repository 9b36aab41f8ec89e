"""The one service that moves the live table's clock."""

from core.table import Table
from core.turn_clock import Expiry, TurnClock, awaited_entries, page_pause
from gopnichky_bot.store.transaction import Transaction


def opened(tx: Transaction, *, page_only: bool = False) -> None:
    live = tx.table()
    untimed = tx.private and live.rules.turn_seconds(live.table.terms.mode) is None
    live.clock = TurnClock(untimed=untimed, page_only=page_only).new_stage(tx.now)


def table_moved(tx: Transaction, before: Table) -> None:
    live = tx.table()
    table = live.table
    if table.stage != before.stage:
        live.clock = live.clock.new_stage(tx.now)
    clock = live.clock
    if (clock.pages or clock.on_page) and table.game and not table.over:
        live.clock = clock.table_changed(tx.now, tx.timing.allowance(live), before, table)
        started = live.clock.page_starts > clock.page_starts
        if started and live.think_at and not awaited_entries(table):
            live.think_at = tx.now + page_pause(table)  # or computers alone would outrun the page


def given_a_board(tx: Transaction) -> None:
    tx.table().clock = tx.table().clock.given_a_board()


def shown_in_chat(tx: Transaction) -> None:
    live = tx.table()
    live.clock = live.clock.shown_in_chat(tx.now, tx.timing.allowance(live))


def hidden(tx: Transaction) -> None:
    """The chat may be unable to see or tap the board, so the board must be shown afresh."""
    if live := tx.live:
        live.clock = live.clock.hidden(tx.now, live.table)
    tx.outbox.hide_board(tx.now)


def extended(tx: Transaction) -> None:
    tx.table().clock = tx.table().clock.extended()


def hurried(tx: Transaction) -> None:
    live = tx.table()
    live.clock = live.clock.hurried(tx.now, tx.timing.allowance(live))


def heard_on_page(tx: Transaction, entry: int) -> None:
    tx.table().clock = tx.table().clock.heard_on_page(tx.now, entry)


def turned_to_chat(tx: Transaction, entry: int) -> None:
    tx.table().clock = tx.table().clock.turned_to_chat(entry)


def left_page(tx: Transaction, entry: int) -> None:
    live = tx.table()
    live.clock = live.clock.left_page(tx.now, tx.timing.allowance(live), live.table, entry)


def ran_out(tx: Transaction, last_outage: float, hold: float) -> Expiry:
    live = tx.table()
    seconds = tx.timing.allowance(live)
    live.clock, expiry = live.clock.ran_out(tx.now, seconds, live.table, last_outage, hold)
    return expiry
