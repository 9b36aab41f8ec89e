"""Asking to be erased, and thinking better of it."""

from core.seats import Player
from gopnichky_bot.services.events import Dealt, Event
from gopnichky_bot.store.transaction import Transaction

GRACE_DAYS = 3  # or erasure would be a short cut to fresh chips


async def ask(tx: Transaction, player: Player) -> None:
    """Asking again does not move the day."""
    if await tx.erasures.due_of(player.id) is None:
        await tx.erasures.add(player.id, tx.now + GRACE_DAYS * 24 * 3600)


async def follow(tx: Transaction, event: Event) -> None:
    if isinstance(event, Dealt) and not event.table.earlier:
        await tx.erasures.withdraw([person.id for person in event.table.people])
