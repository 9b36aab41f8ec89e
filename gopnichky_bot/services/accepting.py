"""Starting a game from an invitation: its guest's, or its host's with a bot while they wait."""

from dataclasses import replace

from core.ending import Ending
from core.invitation import Invitation, Lapse, deals_at_once
from core.ladder import MIDDLING
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.services import calls, house, invitations, next_up, opening, refusals
from gopnichky_bot.services.opening import Busy, Occasion
from gopnichky_bot.services.pots import take_stake
from gopnichky_bot.services.tables import advance, clear_away, close_lobby
from gopnichky_bot.store.transaction import Transaction


async def accept(tx: Transaction, guest: Player, tag: str, how: Occasion) -> Table | Busy:
    """Returns the dealt game, or the lobby to which the host is called."""
    invitation = await _allowed(tx, guest, tag)
    live, host_is_here, queue = tx.live, False, tuple[Player, ...]()
    if live and live.table.game and live.offered == invitation:
        table, ending = live.table, Ending.INTERRUPTED
        host_is_here = not table.seats[table.seat_of(invitation.host)].missed
        queue = tuple(person for person in live.queue if person.id != guest.id)
        await clear_away(tx, table.ended(ending), ending)
    elif live and _sits_alone(tx, guest) and not (live.accepted and live.accepted.tag == tag):
        await close_lobby(tx, Ending.REPLACED)
    elif live:
        return opening.show_table(tx, guest, how)

    wallet = await tx.ledger.wallet_of(invitation.host)  # which has their present name
    host, chips = (
        (wallet.owner if wallet else invitation.host),
        await tx.ledger.free_chips(invitation.host),
    )
    if chips < invitation.terms.stake:
        raise refusals.HostTooPoor
    committed = replace(how, key=invitation.key)
    if deals_at_once(invitation.terms, chips, host_is_here=host_is_here):
        table = await _deal(tx, invitation, host, guest, committed, host_is_here=host_is_here)
        tx.table().queue += queue
        return table
    terms = invitation.terms
    await opening.open_lobby(tx, guest, terms, host if terms.duel else None, committed, calls=False)
    invitations.change_key(tx, invitation, how.key)
    lobby = tx.table()
    lobby.accepted, lobby.offered = replace(invitation, host=host), None
    lobby.called = (*await calls.call_the_host(tx, host), *queue)
    return lobby.table


async def play_with_a_bot(tx: Transaction, player: Player, tag: str, how: Occasion) -> Table | Busy:
    """`tag` is a lobby's, or that of the invitation which it has become."""
    if tx.live and tx.live.table.tag == tag:
        lobby = tx.live.table
        lobby.require_host(player)
        if not _sits_alone(tx, player):
            raise refusals.NotAlone
        invitations.note_told(tx)  # they have tapped it, and the answer says so too
        terms = lobby.terms
    elif (invitation := invitations.require(tx, tag)).host.id == player.id:
        terms = invitation.terms
    else:
        raise refusals.NotYourInvitation
    if tx.live and not _sits_alone(tx, player):
        return opening.show_table(tx, player, how)
    await house.require_open(tx)
    if tx.live:
        await close_lobby(tx, Ending.REPLACED, await invitations.make(tx))
    await opening.open_lobby(tx, player, Terms(0, terms.mode, terms.ace), None, how, calls=False)
    await next_up.require_none_kept(tx, table := tx.table().table)
    return await advance(tx, table.seat(None, MIDDLING).start())


async def _allowed(tx: Transaction, guest: Player, tag: str) -> Invitation:
    """By the rules of this moment, whatever they were when it was made."""
    invitation = invitations.require(tx, tag)
    if not invitation.is_for(guest):
        raise refusals.OwnInvitation if guest.id == invitation.host.id else refusals.NotInvited
    if await tx.erasures.due_of(invitation.host.id):  # and this group has yet to hear of it
        raise refusals.InvitationIsOver(Lapse.HOST_GONE)
    await house.admit(tx, guest)
    await house.require_open(tx)
    if (highest := tx.house_rules.highest_stake) and invitation.terms.stake > highest:
        raise refusals.StakeTooHigh(highest)
    return invitation


def _sits_alone(tx: Transaction, player: Player) -> bool:
    table = tx.table().table
    return not table.game and [person.id for person in table.people] == [player.id]


async def _deal(
    tx: Transaction,
    invitation: Invitation,
    host: Player,
    guest: Player,
    how: Occasion,
    *,
    host_is_here: bool,
) -> Table:
    await opening.open_lobby(tx, host, invitation.ordinary_terms, None, how, calls=False)
    live = tx.table()
    live.accepted, table = invitation, replace(live.table, invited=True).seat(guest)
    table = table.add_word(host, invitation.word) if invitation.word else table
    await take_stake(tx, table, guest)
    if not next_up.is_next(tx, guest):
        await next_up.require_none_kept(tx, table)
    table = table.start()
    return await advance(tx, table if host_is_here else table.step_away(0))
