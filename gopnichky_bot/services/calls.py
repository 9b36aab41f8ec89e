"""Calling people to a new table, in the lobby's own message."""

from core.seats import Player
from gopnichky_bot.services import next_up
from gopnichky_bot.services.events import Closed, Dealt, Event, Opened
from gopnichky_bot.services.refusals import GroupsOnly
from gopnichky_bot.store.transaction import Transaction

_MOST_CALLED = 5  # Telegram notifies no more from one message
_PAUSE = 30 * 60
_MOST_IGNORED = 5
_DOUBLE_TAP_SECONDS = 2


async def switch(tx: Transaction, player: Player) -> bool:
    """Returns whether they are now to be called. Calls that have lapsed count as off."""
    if tx.private:
        raise GroupsOnly
    callee = await tx.callees.of(player)
    if not 0 <= tx.now - callee.switched_at < _DOUBLE_TAP_SECONDS:
        callee.willing = not callee.willing or callee.ignored >= _MOST_IGNORED
        callee.switched_at, callee.ignored = tx.now, 0
    return callee.willing


async def follow(tx: Transaction, event: Event) -> None:
    if tx.private:
        return
    match event:
        case Opened(table) if not table.challenged:
            tx.table().called = await _call(tx, event)
        case Dealt(table) | Closed(table) if not table.earlier:
            await tx.callees.note_seated([person.id for person in table.people])


async def lobby_sent(tx: Transaction) -> None:
    """The pause runs from when a call may have been heard, which trouble can put off."""
    if called := tx.table().called:
        await tx.callees.note_called([person.id for person in called], tx.now)


async def _call(tx: Transaction, opened: Opened) -> tuple[Player, ...]:
    # The queue has only just been called, by the result.
    waiting = await next_up.kept_for(tx, opened.table)
    if len(opened.table.seats) + len(waiting) >= opened.table.terms.places:
        return ()
    for rival in opened.rivals:
        await tx.callees.of(rival)
    chosen = await tx.callees.next_in_turn(
        first=[rival.id for rival in opened.rivals],
        apart=[*(p.id for p in (*opened.table.people, *waiting)), *await tx.bans.in_force()],
        called_by=tx.now - _PAUSE,
        most_ignored=_MOST_IGNORED,
        chips=opened.table.terms.stake,
        most=_MOST_CALLED,
    )
    for callee, _ in chosen:
        callee.called_at, callee.ignored = tx.now, callee.ignored + 1
    return tuple(Player(callee.player, name) for callee, name in chosen)
