"""An invitation's life, from the lobby that leaves it to its end.

`Live` ties the live table to invitations in two fields:

- `promise`: this lobby will leave an invitation if nobody joins its host.
- `offered`: the board offers this invitation.

An invitation's game is started by `services.play.accepting`.
"""

from dataclasses import replace

from core.invitation import Invitation, Lapse, life_of, most_stake_while_away
from core.seats import Player, Terms
from core.table import Table
from gopnichky_bot.services import refusals
from gopnichky_bot.services.events import Changed, Dealt, Event, Opened
from gopnichky_bot.state.live import Promise
from gopnichky_bot.store.transaction import Transaction

MOST_IN_A_GROUP = 50
_MOST_CHALLENGES = 5  # to unhurried duels, by one host


def standing(tx: Transaction) -> list[Invitation]:
    """The invitations that can still be accepted, oldest first. Expired notes are pruned."""
    tx.notes.prune(tx.now)
    return tx.notes.standing_invitations(tx.now)


def of(tx: Transaction, host: Player) -> Invitation | None:
    """The host's newest standing invitation."""
    return next(reversed(all_of(tx, host)), None)


def all_of(tx: Transaction, host: Player) -> list[Invitation]:
    return [invitation for invitation in standing(tx) if invitation.host.id == host.id]


def tagged(tx: Transaction, tag: str) -> Invitation | None:
    return next((invitation for invitation in standing(tx) if invitation.tag == tag), None)


def require(tx: Transaction, tag: str) -> Invitation:
    if found := tagged(tx, tag):
        return found
    raise refusals.InvitationIsOver(tx.notes.lapsed.get(tag))


# Making one


async def promise(tx: Transaction, lobby: Table, rival: Player | None) -> Promise | None:
    """A new lobby's promise to leave an invitation, or None if it may not leave one.

    A host who is to be erased gets none, as they must not be dealt in while away. If `rival` is
    banned or has left, the invitation will be open to anyone.
    """
    if tx.private or not tx.house_rules.invitations or is_full(tx):
        return None
    if await tx.erasures.due_of(lobby.host.id):
        return None
    if rival and (
        rival.id in await tx.bans.in_force() or not await tx.absences.present([rival.id])
    ):
        rival = None
    return Promise(lobby.host, rival, await _most_stake(tx, lobby))


def is_full(tx: Transaction) -> bool:
    return len(standing(tx)) >= MOST_IN_A_GROUP


async def _most_stake(tx: Transaction, lobby: Table) -> int:
    # The host's stake is still in the lobby's pot.
    return most_stake_while_away(await tx.ledger.free_chips(lobby.host) + lobby.terms.stake)


def note_told(tx: Transaction) -> None:
    """Note that the chat has been shown the lobby's promise, if its host still sits alone."""
    live = tx.table()
    if promised := live.standing_promise:
        live.promise = replace(promised, told=True)


async def make(tx: Transaction) -> Invitation | None:
    """Make an invitation from the live lobby, if the chat has been shown its promise of one.

    The caller closes the lobby.
    """
    live = tx.table()
    table = live.table
    promised = live.standing_promise
    if not (promised and promised.told) or await tx.erasures.due_of(promised.host.id):
        return None
    terms = promised.terms(table.terms)
    if not terms.unhurried and terms.stake > await _most_stake(tx, table):
        return None  # the host has fewer chips than when they were told the stake
    word = table.seats[0].word
    made = await add(tx, table.tag, table.host, terms, promised.rival, word)
    tx.log_lines.append(("invitation made", table.number))
    return made


async def add(
    tx: Transaction, tag: str, host: Player, terms: Terms, rival: Player | None, word: str = ""
) -> Invitation:
    """Add an invitation, in place of the host's older one of its kind.

    A host has one blind invitation, and one to a duel for each rival, or for anyone.
    """
    alike = [it for it in all_of(tx, host) if it.terms.unhurried == terms.unhurried]
    if terms.unhurried:
        same_rival = [it for it in alike if (it.rival and it.rival.id) == (rival and rival.id)]
        alike = same_rival or (alike[:1] if len(alike) >= _MOST_CHALLENGES else [])
    for older in alike:
        await end(tx, older, Lapse.REPLACED)
    made = Invitation(tag, host, terms, tx.new_key(), tx.now + life_of(terms), word, rival)
    tx.notes.invitations.append(made)
    return made


# Ending one


async def end(tx: Transaction, invitation: Invitation, why: Lapse) -> None:
    tx.notes.end_invitation(invitation, why)
    tx.outbox.renew_notice(invitation.lapsed(why), tx.now)
    tx.log_lines.append((f"invitation ended why={why.name.lower()}", None))
    if tx.live and tx.live.offered and tx.live.offered.tag == invitation.tag:
        await choose_the_offer(tx)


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
    if live and live.promise and _names(live.promise, player):
        _take_back_the_promise(tx)
    await choose_the_offer(tx)


def _names(promised: Promise, player: int) -> bool:
    """Whether the player is the host or the rival."""
    rival = promised.rival
    return promised.host.id == player or (rival is not None and rival.id == player)


def _take_back_the_promise(tx: Transaction) -> None:
    if tx.live and tx.live.promise:
        tx.live.promise = None
        tx.outbox.touch_board(tx.now)


# Following the table


async def follow(tx: Transaction, event: Event) -> None:
    match event:
        case Dealt(table) if not (tx.private or table.earlier):
            live = tx.table()
            live.promise = None
            live.kept_for = ()
            if len(table.people) > 1:  # a game with only bots leaves its host's invitation standing
                await _end_for_seated_hosts(tx, table)
            await choose_the_offer(tx)
        case Opened(table) | Changed(table) if not (tx.private or table.game):
            await choose_the_offer(tx)


async def _end_for_seated_hosts(tx: Transaction, table: Table) -> None:
    """End the blind invitations of those who are dealt in. A duel can be played beside the game."""
    for invitation in standing(tx):
        if table.seats_player(invitation.host) and not invitation.terms.unhurried:
            await end(tx, invitation, Lapse.HOST_PLAYED)


async def choose_the_offer(tx: Transaction) -> None:
    """Choose the invitation that the board offers, if any.

    One person's table with bots offers that person's own invitation. A lobby with one seat taken
    offers the newest invitation that its host could accept.
    """
    if not (live := tx.live):
        return
    table = live.table
    offer = None
    if len(table.seats) > len(table.people) == 1:
        offer = of(tx, table.host)
    elif len(table.seats) == 1:
        for invitation in reversed(standing(tx)):
            if await _suits(tx, invitation, table):
                offer = invitation
                break
    if offer != live.offered:
        live.offered = offer
        tx.outbox.touch_board(tx.now)


async def _suits(tx: Transaction, invitation: Invitation, lobby: Table) -> bool:
    """Whether the lobby's one player could accept the invitation."""
    guest = lobby.host
    if not invitation.is_for(guest):
        return False
    stake = invitation.terms.stake
    if not tx.house_rules.allows_stake(stake):
        return False
    if invitation.terms.unhurried and await tx.duels.between(guest, invitation.host):
        return False
    host_chips = await tx.ledger.free_chips(invitation.host)
    # Accepting would close the lobby, and so give the guest their stake back.
    guest_chips = await tx.ledger.free_chips(guest) + lobby.terms.stake
    return stake <= min(host_chips, guest_chips)
