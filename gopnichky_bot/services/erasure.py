"""Erasing a person: their chips go back to the mint, and a stand-in takes their place."""

from html import escape

from core.seats import Player
from gopnichky_bot.outbox.letters import Letter, Reply
from gopnichky_bot.outbox.queue import Outbox
from gopnichky_bot.services.refusals import StillSeated
from gopnichky_bot.services.stewards import withdraw
from gopnichky_bot.store.documents import OUTBOX, TABLE
from gopnichky_bot.store.erasures import Erasures
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.ledger import Reason, wallet
from gopnichky_bot.store.traces import groups_that_know, with_stand_in
from gopnichky_bot.store.transaction import Transaction


async def erase(groups: Groups, player: int, stand_in_name: str) -> int:
    """A commit for each group, so one that is cut short can be run again. Returns how many."""
    known, person = await groups_that_know(groups.database, player), Player(player, "")
    for group_id in known:
        async with groups.by_id(group_id) as tx:
            _require_unseated(tx, person)
    for group_id in known:
        async with groups.by_id(group_id) as tx:
            await _erase_here(tx, person, stand_in_name)
    async with groups.database.begin() as connection:
        await Erasures(connection).withdraw([player])
    return len(known)


def _require_unseated(tx: Transaction, player: Player) -> None:
    if tx.live and (tx.live.table.seats_player(player) or tx.live.table.challenges(player)):
        raise StillSeated


async def _erase_here(tx: Transaction, player: Player, stand_in_name: str) -> None:
    _require_unseated(tx, player)
    signs = {str(player.id), *await tx.traces.names_of(player.id)}
    stand_in = await tx.traces.new_stand_in(stand_in_name, tx.week)
    chips = await tx.ledger.balance(wallet(player)) or 0
    await tx.ledger.mint(player, -chips, Reason.ERASURE, key=str(stand_in.id))
    await tx.traces.hand_over(player.id, stand_in, tx.week)

    withdraw(tx, player.id)
    if live := tx.live:  # they may be wearing the crown
        live.table = TABLE.load(with_stand_in(TABLE.dump(live.table), player.id, stand_in))
    outbox = tx.outbox
    outbox.letters = [letter for letter in outbox.letters if not _is_about(letter, player, signs)]
    outbox.offers.forget(player.id)
    outbox.leader = None if outbox.leader == player.id else outbox.leader
    tx.outbox = OUTBOX.load(with_stand_in(OUTBOX.dump(outbox), player.id, stand_in))
    if tx.chat_id == player.id:  # their private chat
        tx.group.chat_id, tx.group.title, tx.outbox = None, "", Outbox()
    tx.events.append(("player erased", None))


def _is_about(letter: Letter, player: Player, signs: set[str]) -> bool:
    """A reply to them, or finished words in which no stand-in can be put."""
    if letter.asker and letter.asker.id == player.id:
        return True
    if not isinstance(letter.body, Reply):
        return False
    screen = letter.body.screen
    words = [screen.text, *(f"{b.label} {b.data}" for row in screen.keyboard for b in row)]
    return any(form in " ".join(words) for sign in signs for form in (sign, escape(sign, False)))
