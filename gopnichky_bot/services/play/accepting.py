"""Starting a game from an invitation: its guest's, or its host's with a bot while they wait."""

from dataclasses import replace

from core.ending import Ending
from core.invitation import Invitation, Lapse, deals_at_once
from core.ladder import MIDDLING
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.services import house, refusals
from gopnichky_bot.services.chips.pots import take_stake
from gopnichky_bot.services.play import lobby, opening
from gopnichky_bot.services.play.opening import Origin, TableTaken
from gopnichky_bot.services.play.tables import advance, clear_away, close_lobby
from gopnichky_bot.services.subscribers import calls, invitations, next_up
from gopnichky_bot.store.transaction import Transaction


async def accept(tx: Transaction, guest: Player, tag: str, origin: Origin) -> Table | TableTaken:
    """Returns the dealt game, or the lobby to which the host is called."""
    if tx.live and (awaited := tx.live.accepted) and awaited.tag == tag:
        if awaited.host.id != guest.id:
            return opening.show_table(tx, guest, origin)
        terms = awaited.terms  # the host has come, and has tapped the nearer button
        return await lobby.join(tx, guest, tx.live.table.tag, terms.mode, terms.ace)
    invitation = await _allowed(tx, guest, tag)
    live, host_is_here, queue, word = tx.live, False, tuple[Player, ...](), ""
    if live and live.table.game and live.offered == invitation:
        table, ending = live.table, Ending.INTERRUPTED
        host_is_here = not table.seats[table.seat_of(invitation.host)].missed
        queue = tuple(person for person in live.queue if person.id != guest.id)
        await clear_away(tx, table.ended(ending), ending)
    elif live and _sits_alone(tx, guest):
        word = live.table.seats[live.table.seat_of(guest)].word
        await close_lobby(tx, Ending.REPLACED)
    elif live:
        return opening.show_table(tx, guest, origin)

    if wallet := await tx.ledger.wallet_of(invitation.host):  # which has their present name
        invitation = replace(invitation, host=wallet.owner)
    if (chips := await tx.ledger.free_chips(invitation.host)) < invitation.terms.stake:
        raise refusals.HostTooPoor
    if not deals_at_once(invitation.terms, chips, host_is_here=host_is_here):
        return await _call_the_host(tx, invitation, guest, word, origin, queue)
    table = await _seat_both(tx, invitation, guest, word, origin)
    table = await advance(tx, table if host_is_here else table.step_away(0))
    tx.table().queue += queue
    return table


async def play_with_a_bot(
    tx: Transaction, player: Player, tag: str, origin: Origin
) -> Table | TableTaken:
    """`tag` is a lobby's, or that of the invitation which it has become."""
    if tx.live and tx.live.table.tag == tag:
        tx.live.table.require_host(player)
        if not _sits_alone(tx, player):
            raise refusals.NotAlone
        invitations.note_told(tx)  # they have tapped it, and the answer says so too
        terms = tx.live.table.terms
    elif (invitation := invitations.require(tx, tag)).host.id == player.id:
        terms = invitation.terms
    else:
        raise refusals.NotYourInvitation
    if tx.live and not _sits_alone(tx, player):
        return opening.show_table(tx, player, origin)
    await house.admit(tx, player)
    await house.require_open(tx)
    if tx.live:
        await close_lobby(tx, Ending.REPLACED, await invitations.make(tx))
    await opening.open_lobby(tx, player, Terms(0, terms.mode, terms.ace), None, origin, calls=False)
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


async def _seat_both(
    tx: Transaction, invitation: Invitation, guest: Player, word: str, origin: Origin
) -> Table:
    """Returns the dealt table, for the caller to make it the live one."""
    host, committed = invitation.host, replace(origin, key=invitation.key)
    await opening.open_lobby(tx, host, invitation.ordinary_terms, None, committed, calls=False)
    live = tx.table()
    live.accepted, table = invitation, replace(live.table, invited=True).seat(guest, word=word)
    live.seated_at = {table.entries: tx.now}  # the host has not chosen this moment
    await take_stake(tx, table, guest)
    if not next_up.is_next(tx, guest):
        await next_up.require_none_kept(tx, table)
    return (table.add_word(host, invitation.word) if invitation.word else table).start()


async def _call_the_host(
    tx: Transaction,
    invitation: Invitation,
    guest: Player,
    word: str,
    origin: Origin,
    queue: tuple[Player, ...],
) -> Table:
    """`queue` waited at a game with bots that has made way, so it is called too."""
    host, terms, committed = invitation.host, invitation.terms, replace(origin, key=invitation.key)
    await opening.open_lobby(tx, guest, terms, host if terms.duel else None, committed, calls=False)
    called = await calls.call_the_host(tx, invitation)
    # The lobby publishes its key even if the host does not come, so the invitation needs another.
    invitations.renew(tx, replace(called, key=origin.key))
    live = tx.table()
    live.accepted, live.called = invitation, queue if called == invitation else (host, *queue)
    return await advance(tx, live.table.add_word(guest, word) if word else live.table)
