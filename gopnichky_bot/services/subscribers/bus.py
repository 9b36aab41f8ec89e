"""The event bus and its subscribers. No subscriber depends on another's place in the list."""

from collections.abc import Awaitable, Callable

from gopnichky_bot.services import events
from gopnichky_bot.services.events import Closed, Event, Finished
from gopnichky_bot.services.subscribers import board, calls, erasure_requests, invitations, next_up
from gopnichky_bot.store.transaction import Transaction


async def _want(tx: Transaction, event: Event) -> None:
    match event:
        case events.Opened(rivals=people):
            tx.wanted.update(person.id for person in people)
        case events.Dealt(table) if not tx.private:
            tx.wanted.update(person.id for person in table.people)


async def _log(tx: Transaction, event: Event) -> None:
    match event:
        case events.Opened(table):
            tx.log_lines.append(("table opened", table.number))
        case events.Dealt(table):
            tx.log_lines.append(("cards dealt", table.number))
        case Finished(table):
            tx.log_lines.append(("table played", table.number))
        case Closed(table, ending):
            tx.log_lines.append((f"table {ending}", table.number))
        case events.BonusClaimed():
            tx.log_lines.append(("bonus claimed", None))
        case events.GiftMade():
            tx.log_lines.append(("gift made", None))


SUBSCRIBERS: list[Callable[[Transaction, Event], Awaitable[None]]] = [
    board.follow,
    calls.follow,
    next_up.follow,
    invitations.follow,
    erasure_requests.follow,
    _want,
    _log,
]


async def emit(tx: Transaction, event: Event) -> None:
    """Run each subscriber before returning. If one fails, the whole transaction is undone."""
    for subscriber in SUBSCRIBERS:
        await subscriber(tx, event)
