"""How an unhurried duel begins."""

from core.duel import MOST_DUELS, Duel
from core.invitation import Invitation, Lapse
from core.seats import Player
from core.table import Table
from gopnichky_bot.outbox.items import DuelNotice, Telling
from gopnichky_bot.services import refusals
from gopnichky_bot.services.chips.wallets import open_wallet, require_chips
from gopnichky_bot.services.duels import playing
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.state.duels import Duellist, DuelState, Place
from gopnichky_bot.store.home import Home
from gopnichky_bot.store.rows.ledger import pot
from gopnichky_bot.store.transaction import Transaction

_GUEST_SEAT = 1


async def from_invitation(
    tx: Transaction, invitation: Invitation, guest: Player, guest_word: str
) -> Table:
    """Begin the duel, and turn the invitation's message into its notice."""
    lobby = Table(next_number(tx), invitation.terms, invitation.key)
    table = lobby.seat(invitation.host, word=invitation.word).seat(guest, word=guest_word)
    await invitations.end(tx, invitation, Lapse.ACCEPTED)
    place = Place(tx.chat_id)
    if notice := tx.outbox.notice_of(invitation):
        notice.body = DuelNotice(table)
        place = Place(tx.chat_id, notice.thread, notice.root, notice.message)
    await open_wallet(tx, guest)
    await require_chips(tx, guest, table.terms.stake)
    await begin(tx, table, place, invitation=invitation.tag)
    return table


def next_number(tx: Transaction) -> int:
    """Take a number for a duel, past any that the live tournament's games are to have."""
    group, table = tx.group, tx.live.table if tx.live else None
    number = 1 + max(group.tables_opened, table.number + len(table.later) if table else 0)
    group.set_aside += number - group.tables_opened
    group.tables_opened = number
    return number


async def begin(
    tx: Transaction,
    table: Table,
    place: Place,
    *,
    invitation: str = "",
    shown_to_guest: Telling | None = None,
    tapped: int | None = None,
) -> None:
    """Store a dealt duel, whose guest has just chosen to play it and whose host has yet to."""
    host, guest = table.people
    if await tx.duels.between(guest, host):
        raise refusals.AlreadyDuelling
    await require_room(tx, guest)
    if not await _has_room(tx, host):
        raise refusals.RivalHasTooManyDuels
    now = await tx.duel_time()
    state = DuelState(Duel(table, now), (Duellist(), Duellist(seen_at=now)), place, invitation)
    await tx.duels.add(state)
    if table.terms.stake:
        await tx.ledger.open(pot(table.number))
    await playing.pay(tx, state, _GUEST_SEAT)
    if shown_to_guest:
        state.tell(_GUEST_SEAT, shown_to_guest, tapped)
    await playing.save(tx, state)
    tx.log_lines.append(("duel begun", table.number))


async def require_room(tx: Transaction, player: Player) -> None:
    if not await _has_room(tx, player):
        raise refusals.TooManyDuels


async def _has_room(tx: Transaction, player: Player) -> bool:
    return await Home(tx.connection, player.id).count_duels() < MOST_DUELS
