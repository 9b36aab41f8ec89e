"""Who can see the open round on the page, and what that means for its clock and for the board."""

from collections.abc import Collection

from gopnichky_bot.services.events import Changed, Dealt, Event, Revealed
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.transaction import Transaction

PATIENCE = 600  # how long a table waits for a board that cannot be shown
_BEAT = 2.5  # what the page takes to turn the cards over and hand out the prize
_BETWEEN_GAMES = 10
_LAST_WORD = 6  # a page speaks up 3 s before its player's turn ends


async def follow(tx: Transaction, event: Event) -> None:
    if not isinstance(event, Changed | Dealt | Revealed):
        return
    live, board = tx.table(), tx.outbox.board
    if not (board and live.table.game) or live.table.over:
        return
    resting = all_on_page(live) and (board.shown or not live.excused)
    if board.resting and not resting:
        tx.outbox.touch_board(tx.now)  # it may be saying that they all are
    board.resting = resting
    # A round that waited for nobody has no turn's time, which someone back from autoplay needs.
    came_back = isinstance(event, Changed) and live.paged and not event.before.awaited
    if page_will_do(live) and (not live.seen or (came_back and live.table.awaited)):
        _start_on_page(tx, live)
    elif live.paged and not page_will_do(live, live.excused):
        _hand_over(tx, live)


def all_on_page(live: Live) -> bool:
    seats = live.table.seats
    return bool(live.pages) and all(seat.entry in live.pages for seat in seats if seat.player)


def page_will_do(live: Live, apart: Collection[int] = ()) -> bool:
    """Everyone awaited is on the page. With nobody to wait for, it takes the whole table."""
    awaited = _awaited(live) if live.pages or apart else []
    return all(x in live.pages or x in apart for x in awaited) if awaited else all_on_page(live)


def depart(tx: Transaction, entry: int) -> None:
    """Their turn starts afresh in the chat. Once a round, or coming and going would stall it."""
    live = tx.table()
    del live.pages[entry]
    if live.seen and entry in _awaited(live) and entry not in live.excused:
        live.excused += (entry,)
        _hand_over(tx, live)


def forget_the_silent(tx: Transaction) -> bool:
    """As a turn ends. A page can go without a word: with its process, or with its network."""
    live = tx.table()
    lately = live.deadline - _LAST_WORD
    silent = [entry for entry in _awaited(live) if live.pages.get(entry, lately) < lately]
    for entry in silent:
        depart(tx, entry)
    return bool(silent)


def _awaited(live: Live) -> list[int]:
    seats = live.table.seats
    return [seats[index].entry for index in live.table.awaited if seats[index].player]


def _start_on_page(tx: Transaction, live: Live) -> None:
    table = live.table
    shown_at = tx.now + (_BETWEEN_GAMES if table.earlier and table.stage == 1 else _BEAT)
    live.seen = live.paged = True
    live.deadline = shown_at + (tx.timing.allowance(live) if table.awaited else 0)
    if live.think_at and not _awaited(live):  # or computers alone would outrun the page
        live.think_at = shown_at


def _hand_over(tx: Transaction, live: Live) -> None:
    live.paged, live.seen = False, bool(tx.outbox.board and tx.outbox.board.shown)
    live.deadline = tx.now + (tx.timing.allowance(live) if live.seen else PATIENCE)
