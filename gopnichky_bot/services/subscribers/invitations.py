"""An invitation's life, from the lobby that leaves it to its end.

`Live` ties the live table to invitations in three fields:

- `promise`: this lobby will leave an invitation if nobody joins its host.
- `offered`: the board offers this invitation.
- `accepted`: this lobby waits for the host of an invitation that a guest has accepted.

An invitation's game is started by `services.play.accepting`.
"""

from dataclasses import replace

from core.invitation import LIFE, Invitation, Lapse, deals_at_once
from core.seats import Player
from core.table import Table
from gopnichky_bot.services import refusals
from gopnichky_bot.services.events import Changed, Dealt, Event, Opened
from gopnichky_bot.state.live import Promise
from gopnichky_bot.store.transaction import Transaction


def standing(tx: Transaction) -> list[Invitation]:
    """The invitations that can still be accepted, oldest first. Expired notes are pruned."""
    tx.notes.prune(tx.now)
    return tx.notes.standing_invitations(tx.now)


def of(tx: Transaction, host: Player) -> Invitation | None:
    """The standing invitation of this host, who can have only one."""
    return next((invitation for invitation in standing(tx) if invitation.host.id == host.id), None)


def tagged(tx: Transaction, tag: str) -> Invitation | None:
    return next((invitation for invitation in standing(tx) if invitation.tag == tag), None)


def require(tx: Transaction, tag: str) -> Invitation:
    if found := tagged(tx, tag):
        return found
    raise refusals.InvitationIsOver(tx.notes.lapsed.get(tag))


# Making one


async def promise(tx: Transaction, host: Player, rival: Player | None) -> Promise | None:
    """A new lobby's promise to leave an invitation, or None if it may not leave one.

    A host who is to be erased gets none, as they must not be dealt in while away. If `rival` is
    banned or has left, the invitation will be open to anyone.
    """
    if tx.private or not tx.house_rules.invitations or await tx.erasures.due_of(host.id):
        return None
    if rival and (
        rival.id in await tx.bans.in_force() or not await tx.absences.present([rival.id])
    ):
        rival = None
    return Promise(host, rival)


def note_told(tx: Transaction) -> None:
    """Note that the chat has been shown the lobby's promise, if its host still sits alone."""
    live = tx.table()
    if promised := live.standing_promise:
        live.promise = replace(promised, told=True)


async def make(tx: Transaction) -> Invitation | None:
    """Make an invitation from the live lobby, if the chat has been shown its promise of one.

    It replaces the host's older invitation. The caller closes the lobby.
    """
    live = tx.table()
    table = live.table
    promised = live.standing_promise
    if not (promised and promised.told) or await tx.erasures.due_of(promised.host.id):
        return None
    if older := of(tx, table.host):
        await end(tx, older, Lapse.REPLACED)
    # The host's stake is still in the lobby's pot.
    host_chips = await tx.ledger.free_chips(table.host) + table.terms.stake
    made = Invitation(
        table.tag,
        table.host,
        table.terms,
        key=tx.new_key(),
        until=tx.now + LIFE,
        word=table.seats[0].word,
        rival=promised.rival,
        at_once=deals_at_once(table.terms, host_chips),
    )
    if older:
        made = replace(made, called_at=older.called_at)
    tx.notes.invitations.append(made)
    tx.log_lines.append(("invitation made", table.number))
    return made


def renew(tx: Transaction, invitation: Invitation) -> None:
    """Store a changed invitation in place of the one with its tag, and redraw its message."""
    tx.notes.invitations = [
        invitation if stored.tag == invitation.tag else stored for stored in tx.notes.invitations
    ]
    tx.outbox.renew_notice(invitation, tx.now)


# Ending one


async def end(tx: Transaction, invitation: Invitation, why: Lapse) -> None:
    tx.notes.end_invitation(invitation, why)
    tx.outbox.renew_notice(invitation.lapsed(why), tx.now)
    tx.log_lines.append((f"invitation ended why={why.name.lower()}", None))
    if tx.live and tx.live.accepted and tx.live.accepted.tag == invitation.tag:
        _stop_waiting(tx)
    await _choose_the_offer(tx)


async def end_all(tx: Transaction, why: Lapse) -> None:
    for invitation in standing(tx):
        await end(tx, invitation, why)


async def switch_off(tx: Transaction) -> None:
    await end_all(tx, Lapse.SWITCHED_OFF)
    _take_back_the_promise(tx)


async def withdraw(tx: Transaction, player: Player, tag: str, *, admin: bool | None) -> None:
    invitation = require(tx, tag)
    if invitation.host.id != player.id and not admin:
        raise refusals.RightsUnknown if admin is None else refusals.NotYourInvitation
    await end(tx, invitation, Lapse.WITHDRAWN)


async def person_is_gone(tx: Transaction, player: int) -> None:
    """End the invitations and the promise of which this player is the host or the rival.

    The player has left the group, is banned, or is to be erased.
    """
    for invitation in standing(tx):
        if invitation.host.id == player:
            await end(tx, invitation, Lapse.HOST_GONE)
        elif invitation.rival and invitation.rival.id == player:
            await end(tx, invitation, Lapse.RIVAL_GONE)
    live = tx.live
    # The loop misses an accepted invitation that has expired while its lobby waited.
    if live and live.accepted and _names(live.accepted, player):
        _stop_waiting(tx)
    if live and live.promise and _names(live.promise, player):
        _take_back_the_promise(tx)
    await _choose_the_offer(tx)


def _names(invitation: Invitation | Promise, player: int) -> bool:
    """Whether the player is the host or the rival."""
    rival = invitation.rival
    return invitation.host.id == player or (rival is not None and rival.id == player)


def _stop_waiting(tx: Transaction) -> None:
    """Stop the lobby waiting for an invitation's host. It goes on as an ordinary lobby."""
    live = tx.table()
    live.accepted = None
    live.called = ()
    live.table = replace(live.table, challenged=None)
    tx.outbox.touch_board(tx.now)


def _take_back_the_promise(tx: Transaction) -> None:
    if tx.live and tx.live.promise:
        tx.live.promise = None
        tx.outbox.touch_board(tx.now)


# Following the table


async def follow(tx: Transaction, event: Event) -> None:
    match event:
        case Dealt(table) if not (tx.private or table.earlier):
            live = tx.table()
            accepted = live.accepted
            live.accepted = None
            live.promise = None
            live.kept_for = ()
            if len(table.people) > 1:  # a game with only bots leaves its host's invitation standing
                await _end_for_seated_hosts(tx, table, accepted)
            await _choose_the_offer(tx)
        case Opened(table) | Changed(table) if not (tx.private or table.game):
            await _choose_the_offer(tx)


async def _end_for_seated_hosts(tx: Transaction, table: Table, accepted: Invitation | None) -> None:
    """End the invitation of everyone who has been dealt into this game."""
    for invitation in standing(tx):
        if not table.seats_player(invitation.host):
            continue
        if accepted and accepted.tag == invitation.tag:
            # `accepted` has the key that was dealt. The stored copy may have been given a new one.
            await end(tx, accepted, Lapse.ACCEPTED)
        else:
            await end(tx, invitation, Lapse.HOST_PLAYED)


async def _choose_the_offer(tx: Transaction) -> None:
    """Choose the invitation that the board offers, if any.

    One person's single game with bots offers that person's own invitation. A lobby with one seat
    taken offers the newest invitation that its host could accept.
    """
    if not (live := tx.live):
        return
    table = live.table
    offer = None
    if table.game and len(table.people) <= 1 and not table.terms.tournament:
        offer = of(tx, table.host)
    elif len(table.seats) == 1 and not live.accepted:
        for invitation in standing(tx):  # oldest first, so the newest that suits is kept
            if await _suits(tx, invitation, table):
                offer = invitation
    if offer != live.offered:
        live.offered = offer
        tx.outbox.touch_board(tx.now)


async def _suits(tx: Transaction, invitation: Invitation, lobby: Table) -> bool:
    """Whether the lobby's one player could accept the invitation."""
    guest = lobby.host
    if not invitation.is_for(guest):
        return False
    stake = invitation.terms.stake
    if (highest := tx.house_rules.highest_stake) and stake > highest:
        return False
    host_chips = await tx.ledger.free_chips(invitation.host)
    # Accepting would close the lobby, and so give the guest their stake back.
    guest_chips = await tx.ledger.free_chips(guest) + lobby.terms.stake
    return stake <= min(host_chips, guest_chips)
