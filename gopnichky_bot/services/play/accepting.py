"""Starting a game from an invitation: a guest accepts it, or its host plays a bot meanwhile."""

from dataclasses import replace

from core.ending import Ending
from core.invitation import Invitation, Lapse, deals_at_once
from core.ladder import MIDDLING
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.services import house_rules, refusals
from gopnichky_bot.services.chips.pots import take_stake
from gopnichky_bot.services.play import lobby, opening
from gopnichky_bot.services.play.opening import Origin, TableTaken
from gopnichky_bot.services.play.tables import advance, clear_away, close_lobby
from gopnichky_bot.services.subscribers import calls, invitations, next_up
from gopnichky_bot.store.transaction import Transaction

_HOST_SEAT = 0


async def accept(tx: Transaction, guest: Player, tag: str, origin: Origin) -> Table | TableTaken:
    """Accept the invitation with this tag.

    Returns the dealt game, or a lobby that waits for the host, or the table that is in the way.
    """
    live = tx.live
    if live and live.accepted and live.accepted.tag == tag:
        # The invitation is already accepted, and the live lobby waits for its host.
        if guest.id != live.accepted.host.id:
            return opening.show_table(tx, guest, origin)
        # The host has come, and has tapped the invitation's button in place of the lobby's.
        terms = live.accepted.terms
        return await lobby.join(tx, guest, live.table.tag, terms.mode, terms.ace)
    invitation = await _require_acceptable(tx, guest, tag)

    # Only two kinds of table make way: the host's game with bots, and the guest's lone lobby.
    host_is_here = False
    queue: tuple[Player, ...] = ()
    guest_word = ""
    if live and live.table.game and live.offered == invitation:
        host_seat = live.table.seats[live.table.seat_of(invitation.host)]
        host_is_here = not host_seat.missed
        queue = tuple(person for person in live.queue if person.id != guest.id)
        await clear_away(tx, live.table.ended(Ending.INTERRUPTED), Ending.INTERRUPTED)
    elif live and _sits_alone(tx, guest):
        guest_word = live.table.seats[live.table.seat_of(guest)].word
        await close_lobby(tx, Ending.REPLACED)
    elif live:
        return opening.show_table(tx, guest, origin)

    if wallet := await tx.ledger.wallet_of(invitation.host):  # it has the host's latest name
        invitation = replace(invitation, host=wallet.owner)
    host_chips = await tx.ledger.free_chips(invitation.host)
    if host_chips < invitation.terms.stake:
        raise refusals.HostTooPoor
    if not deals_at_once(invitation.terms, host_chips, host_is_here=host_is_here):
        return await _open_lobby_for_guest(tx, invitation, guest, guest_word, origin, queue)

    table = await _seat_both_and_deal(tx, invitation, guest, guest_word, origin)
    if not host_is_here:
        table = table.step_away(_HOST_SEAT)
    table = await advance(tx, table)
    tx.table().queue += queue
    return table


async def play_with_a_bot(
    tx: Transaction, player: Player, tag: str, origin: Origin
) -> Table | TableTaken:
    """Deal the host a game with a bot and no stake, to play while they wait for a guest.

    `tag` names their lone lobby, or the invitation that the lobby has become.
    """
    if tx.live and tx.live.table.tag == tag:
        tx.live.table.require_host(player)
        if not _sits_alone(tx, player):
            raise refusals.NotAlone
        # The host has seen the lobby, and the tap's answer also tells them of the invitation.
        invitations.note_told(tx)
        terms = tx.live.table.terms
    else:
        invitation = invitations.require(tx, tag)
        if invitation.host.id != player.id:
            raise refusals.NotYourInvitation
        terms = invitation.terms
    if tx.live and not _sits_alone(tx, player):
        return opening.show_table(tx, player, origin)
    await house_rules.admit(tx, player)
    await house_rules.require_open(tx)
    if tx.live:
        await close_lobby(tx, Ending.REPLACED, await invitations.make(tx))
    await opening.open_lobby(tx, player, Terms(0, terms.mode, terms.ace), None, origin, calls=False)
    table = tx.table().table
    await next_up.require_none_kept(tx, table)
    return await advance(tx, table.seat(None, MIDDLING).start())


async def _require_acceptable(tx: Transaction, guest: Player, tag: str) -> Invitation:
    """Return the invitation if the guest may accept it under the rules as they are now."""
    invitation = invitations.require(tx, tag)
    if not invitation.is_for(guest):
        raise refusals.OwnInvitation if guest.id == invitation.host.id else refusals.NotInvited
    # A request to be erased ends the host's invitations, but may not have reached this group yet.
    if await tx.erasures.due_of(invitation.host.id):
        raise refusals.InvitationIsOver(Lapse.HOST_GONE)
    await house_rules.admit(tx, guest)
    await house_rules.require_open(tx)
    if (highest := tx.house_rules.highest_stake) and invitation.terms.stake > highest:
        raise refusals.StakeTooHigh(highest)
    return invitation


def _sits_alone(tx: Transaction, player: Player) -> bool:
    """Whether the live table is a lobby in which the player is the only person."""
    table = tx.table().table
    return not table.game and [person.id for person in table.people] == [player.id]


async def _seat_both_and_deal(
    tx: Transaction, invitation: Invitation, guest: Player, guest_word: str, origin: Origin
) -> Table:
    """Open a table for the host and the guest, and return it dealt, for the caller to `advance`."""
    host = invitation.host
    with_invitation_key = replace(origin, key=invitation.key)
    await opening.open_lobby(
        tx, host, invitation.ordinary_terms, None, with_invitation_key, calls=False
    )
    live = tx.table()
    table = replace(live.table, invited=True).seat(guest, word=guest_word)
    live.accepted = invitation
    live.seated_at = {table.entries: tx.now}  # only the guest has chosen to sit down now
    await take_stake(tx, table, guest)
    if not next_up.is_next(tx, guest):
        await next_up.require_none_kept(tx, table)
    if invitation.word:
        table = table.add_word(host, invitation.word)
    return table.start()


async def _open_lobby_for_guest(
    tx: Transaction,
    invitation: Invitation,
    guest: Player,
    guest_word: str,
    origin: Origin,
    queue: tuple[Player, ...],
) -> Table:
    """Seat the guest in a lobby on the invitation's terms, and call the host to it.

    The people in `queue` were waiting at the game with bots that made way, so they are called too.
    """
    host = invitation.host
    challenged = host if invitation.terms.duel else None
    with_invitation_key = replace(origin, key=invitation.key)
    await opening.open_lobby(
        tx, guest, invitation.terms, challenged, with_invitation_key, calls=False
    )
    after_call = await calls.call_the_host(tx, invitation)
    # The lobby publishes its key even if the host does not come, so the invitation needs another.
    invitations.renew(tx, replace(after_call, key=origin.key))

    live = tx.table()
    live.accepted = invitation
    host_is_called = after_call.called_at != invitation.called_at
    live.called = (host, *queue) if host_is_called else queue
    table = live.table
    if guest_word:
        table = table.add_word(guest, guest_word)
    return await advance(tx, table)
