"""Starting a game from an invitation: a guest accepts it, or its host plays a bot meanwhile."""

from dataclasses import replace

from core.ending import Ending
from core.invitation import Invitation, Lapse
from core.ladder import MIDDLING
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.services import house_rules, refusals
from gopnichky_bot.services.chips.pots import take_stake
from gopnichky_bot.services.chips.wallets import usable_chips
from gopnichky_bot.services.duels import starting
from gopnichky_bot.services.play import opening
from gopnichky_bot.services.play.opening import Origin, TableTaken
from gopnichky_bot.services.play.tables import advance, clear_away, close_lobby
from gopnichky_bot.services.subscribers import invitations, next_up
from gopnichky_bot.store.transaction import Transaction

_HOST_SEAT = 0


async def accept(tx: Transaction, guest: Player, tag: str, origin: Origin) -> Table | TableTaken:
    """Accept the invitation with this tag.

    Returns the dealt game or the unhurried duel, or else the table that is in the way.
    """
    for begun in await tx.duels.in_play(guest.id):
        if begun.invitation == tag:  # a second tap
            return begun.duel.table
    invitation = await _require_acceptable(tx, guest, tag)
    if wallet := await tx.ledger.wallet_of(invitation.host):  # it has the host's latest name
        invitation = replace(invitation, host=wallet.owner)
    if await usable_chips(tx, invitation.host) < invitation.terms.stake:
        raise refusals.HostTooPoor

    live, unhurried = tx.live, invitation.terms.unhurried
    queue: tuple[Player, ...] = ()
    guest_word = ""
    # A duel needs no table, so it closes the guest's lone lobby only if that is what offered it.
    offered = bool(live and live.offered and live.offered.tag == tag)
    if live and _sits_alone(tx, guest) and (offered or not unhurried):
        guest_word = live.table.seats[live.table.seat_of(guest)].word
        await close_lobby(tx, Ending.REPLACED)
    if unhurried:
        return await starting.from_invitation(tx, invitation, guest, guest_word)
    if live := tx.live:
        if [person.id for person in live.table.people] != [invitation.host.id]:
            return opening.show_table(tx, guest, origin)
        queue = tuple(person for person in live.queue if person.id != guest.id)
        await _make_way(tx, live.table)

    await invitations.end(tx, invitation, Lapse.ACCEPTED)
    table = await _seat_both_and_deal(tx, invitation, guest, guest_word, origin)
    table = await advance(tx, table.step_away(_HOST_SEAT))
    tx.table().queue += queue
    return table


async def _make_way(tx: Transaction, table: Table) -> None:
    """End a table at which the invitation's host is the only person."""
    if table.game:
        await clear_away(tx, table.ended(Ending.INTERRUPTED), Ending.INTERRUPTED)
    else:
        await close_lobby(tx, Ending.REPLACED)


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
    if not tx.house_rules.allows_stake(invitation.terms.stake):
        raise refusals.StakeTooHigh(tx.house_rules.highest_stake or 0)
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
    await opening.open_lobby(tx, host, invitation.terms, None, with_invitation_key, calls=False)
    live = tx.table()
    table = replace(live.table, invited=True).seat(guest, word=guest_word)
    live.seated_at = {table.entries: tx.now}  # only the guest has chosen to sit down now
    await take_stake(tx, table, guest)
    if not next_up.is_next(tx, guest):
        await next_up.require_none_kept(tx, table)
    if invitation.word:
        table = table.add_word(host, invitation.word)
    return table.start()
