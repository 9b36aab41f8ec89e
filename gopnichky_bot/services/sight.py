"""Who can see the open round on the page, and what that means for its clock and for the board."""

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
    if board.resting and not all_on_page(live):
        tx.outbox.touch_board(tx.now)  # it may be saying that they all are
    board.resting = all_on_page(live)
    if not live.seen and page_will_do(live):
        _start_on_page(tx, live)
    elif live.paged and not (page_will_do(live) or live.handed_over):
        _hand_over(tx, live, shown=board.shown)


def all_on_page(live: Live) -> bool:
    seats = live.table.seats
    return bool(live.pages) and all(seat.entry in live.pages for seat in seats if seat.player)


def page_will_do(live: Live) -> bool:
    """Everyone awaited is on the page. With nobody to wait for, it takes the whole table."""
    awaited = _awaited(live) if live.pages else []
    return all(entry in live.pages for entry in awaited) if awaited else all_on_page(live)


def forget_the_silent(live: Live) -> bool:
    """As a turn ends. A page can go without a word: with its process, or with its network."""
    lately = live.deadline - _LAST_WORD
    silent = [entry for entry in _awaited(live) if live.pages.get(entry, lately) < lately]
    for entry in silent:
        del live.pages[entry]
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


def _hand_over(tx: Transaction, live: Live, *, shown: bool) -> None:
    """The turn starts afresh in the chat. Once a round, or coming and going would stall a game."""
    live.paged, live.handed_over, live.seen = False, True, shown
    live.deadline = tx.now + (tx.timing.allowance(live) if shown else PATIENCE)
