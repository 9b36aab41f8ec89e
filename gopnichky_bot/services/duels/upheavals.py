"""What becomes of duels when something happens to a player or to the group.

No chip stays in a pot, and a duel that is on is never called off for anyone who could be losing it.
"""

from dataclasses import replace

from core.ending import Ending
from core.seats import Player
from gopnichky_bot.outbox.items import Telling
from gopnichky_bot.services.duels import playing
from gopnichky_bot.store.transaction import Transaction


async def person_is_gone(tx: Transaction, player: int) -> None:
    """Someone is banned or has left. They finish the duels that are on, in their private chat."""
    for state in await tx.duels.in_play(player):
        if not state.duel.is_on:
            await playing.end(tx, state, state.duel.call_off())


async def resign_all(tx: Transaction, player: Player) -> None:
    for state in await tx.duels.in_play(player.id):
        await playing.end(tx, state, state.duel.resign(state.duel.table.seat_of(player)))


async def drop_stakes(tx: Transaction) -> int:
    """Refund the staked duels before a reset, to go on with no stake. Returns how many."""
    staked = [state for state in await tx.duels.in_play() if state.duel.table.terms.stake]
    for state in staked:
        await playing.refund_stakes(tx, state)
        table = state.duel.table
        state.duel = replace(state.duel, table=replace(table, terms=replace(table.terms, stake=0)))
        for seat, person in enumerate(table.people):
            await tx.duels.note_stake(state, person, 0)
            state.tell(seat, Telling.REDRAW)
        playing.redraw_notice(tx, state)
        await playing.save(tx, state)
    return len(staked)


async def call_off_all(tx: Transaction, ending: Ending) -> int:
    """Refund every duel, for a restored or a retired group. Returns how many there were."""
    in_play = await tx.duels.in_play()
    for state in in_play:
        await playing.end(tx, state, state.duel.call_off(ending))
    return len(in_play)
