"""A person's request to be erased: making it, and withdrawing it by choice or by playing."""

from contextlib import suppress

from core.seats import Player
from gopnichky_bot.outbox.items import DeferredReply, Subject
from gopnichky_bot.services.events import Dealt, Event
from gopnichky_bot.services.refusals import BeingErased
from gopnichky_bot.store.transaction import Transaction

GRACE_DAYS = 3  # or erasure would be a short cut to fresh chips
_GRACE_SECONDS = GRACE_DAYS * 24 * 3600


async def ask(tx: Transaction, player: Player) -> None:
    """Record the player's request to be erased. Asking again does not move its date."""
    await require_not_begun(tx, player)
    await tx.friend_links.withdraw_all(player.id)
    if await tx.erasures.due_of(player.id) is None:
        await tx.erasures.add(player.id, tx.now + _GRACE_SECONDS)


async def ask_again(tx: Transaction, player: Player) -> None:
    """Restart a waiting request's grace period and tell the player. `tx` is their private chat."""
    if await tx.erasures.withdraw(player.id):
        await ask(tx, player)
        tx.outbox.post(DeferredReply(player, Subject.PRIVACY), tx.now, never_drop=True)


async def withdraw(tx: Transaction, player: Player) -> bool:
    """Withdraw the player's request. Returns False if they have none."""
    if await tx.erasures.withdraw(player.id):
        return True
    await require_not_begun(tx, player)
    return False


async def require_not_begun(tx: Transaction, player: Player) -> None:
    if await tx.erasures.has_begun(player.id):
        raise BeingErased


async def follow(tx: Transaction, event: Event) -> None:
    """A deal withdraws the requests of those who chose to sit down after making one."""
    if not isinstance(event, Dealt):
        return
    live = tx.table()
    seated_at = live.seated_at
    live.seated_at = {}
    sat = {seat.player: seated_at.get(seat.entry) for seat in event.table.seats if seat.player}
    for person in sorted(sat, key=lambda person: person.id):  # one order of locks for everyone
        if (sat_at := sat[person]) is not None:
            await sat_down(tx, person, sat_at)


async def sat_down(tx: Transaction, person: Player, at: float) -> None:
    """Withdraw the person's request, if they made it before choosing to play at that moment."""
    due = await tx.erasures.due_of(person.id)
    if due and due < at + _GRACE_SECONDS:
        await _withdraw_and_tell(tx, person)


async def _withdraw_and_tell(tx: Transaction, person: Player) -> None:
    """Withdraw the request and say so in private, since it is nobody else's business."""
    # Their chat is locked before their request, as it is by a tap on «Не стирати».
    own_chat = tx if tx.chat_id == person.id else await tx.also_lock(person.id)
    if await tx.erasures.withdraw(person.id):
        with suppress(ValueError):  # a damaged private chat must not stop a group's deal
            own_chat.outbox.post(DeferredReply(person, Subject.STAYING), tx.now, never_drop=True)
            if own_chat is not tx:
                await own_chat.save()
