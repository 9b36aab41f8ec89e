"""Calling people to a new table, in the lobby's own message."""

from core.seats import Player
from core.table import Table
from gopnichky_bot.services.events import Changed, Closed, Dealt, Event, Opened
from gopnichky_bot.services.refusals import GroupsOnly
from gopnichky_bot.services.subscribers import next_up
from gopnichky_bot.store.schema import Callee
from gopnichky_bot.store.transaction import Transaction

_MOST_CALLED = 5  # Telegram notifies no more from one message
_PAUSE = 30 * 60
MOST_IGNORED = 5
_TIME_TO_ANSWER = 30
_MOST_TAKEN_BACK = 3  # how many of a group's lobbies may take back their calls in one `_PAUSE`
_DOUBLE_TAP_SECONDS = 2


async def switch(tx: Transaction, player: Player) -> bool:
    """Switch the player's calls on or off, and return whether on. Lapsed calls count as off."""
    callee = await _callee(tx, player)
    if not 0 <= tx.now - callee.switched_at < _DOUBLE_TAP_SECONDS:
        callee.willing = not callee.willing or callee.ignored >= MOST_IGNORED
        callee.switched_at = tx.now
        callee.ignored = 0
    return callee.willing


async def switch_on(tx: Transaction, player: Player) -> None:
    callee = await _callee(tx, player)
    callee.willing = True
    callee.ignored = 0


async def have_lapsed(tx: Transaction, player: Player) -> bool:
    """Whether they asked to be called, and then let too many calls pass."""
    callee = await tx.callees.find(player.id)
    return bool(callee and callee.willing and callee.ignored >= MOST_IGNORED)


async def follow(tx: Transaction, event: Event) -> None:
    if tx.private or (isinstance(event, Changed) and event.table.game):
        return
    # A person's home finds their groups by their wallets. A table with no stake opens no wallet,
    # so its people get a callee's row, which serves as well.
    if isinstance(event, Opened | Changed | Dealt) and tx.live and not event.table.terms.stake:
        for person in tx.live.table.people:
            await tx.callees.of(person)
    match event:
        case Opened(table) if event.calls and not table.challenged:
            tx.table().called = await _call(tx, event)
        case Dealt(table) | Closed(table) if not table.earlier:
            await tx.callees.note_seated([person.id for person in table.people])
    match event:
        case Closed(table, called=called, invitation=None) if not table.game:
            await _take_back(tx, table, called)
        case Dealt(table) if len(table.people) <= 1 and not table.earlier:
            await _take_back(tx, table, tx.table().called)


async def _take_back(tx: Transaction, table: Table, called: tuple[Player, ...]) -> None:
    """Undo calls that people had no time to answer. Only a few times, or a host could nag."""
    callees = [await tx.callees.of(person) for person in called if not table.seats_player(person)]
    recent = [callee for callee in callees if tx.now - callee.called_at < _TIME_TO_ANSWER]
    allowance = (f"call taken back {n}" for n in range(_MOST_TAKEN_BACK))
    if recent and any(tx.notes.offers.once(name, tx.now, _PAUSE) for name in allowance):
        for callee in recent:
            callee.called_at = tx.now - _PAUSE
            callee.ignored = max(0, callee.ignored - 1)


async def _callee(tx: Transaction, player: Player) -> Callee:
    if tx.private:
        raise GroupsOnly
    return await tx.callees.of(player)


async def lobby_sent(tx: Transaction) -> None:
    """Start the called people's pause from the lobby's sending, which an outage can delay."""
    if called := tx.table().called:
        await tx.callees.note_called([person.id for person in called], tx.now)


async def _call(tx: Transaction, opened: Opened) -> tuple[Player, ...]:
    # The queue is left out, since the last game's result has only just called it.
    waiting = await next_up.kept_for(tx, opened.table)
    if len(opened.table.seats) + len(waiting) >= opened.table.terms.places:
        return ()
    for rival in opened.rivals:
        await tx.callees.of(rival)
    chosen = await tx.callees.next_in_turn(
        first=[rival.id for rival in opened.rivals],
        apart=[*(p.id for p in (*opened.table.people, *waiting)), *await tx.bans.in_force()],
        called_by=tx.now - _PAUSE,
        most_ignored=MOST_IGNORED,
        chips=opened.table.terms.stake,
        most=_MOST_CALLED,
    )
    for callee, _ in chosen:
        callee.called_at = tx.now
        callee.ignored += 1
    return tuple(Player(callee.player, name) for callee, name in chosen)
