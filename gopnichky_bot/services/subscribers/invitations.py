"""An invitation's life, from the lobby that leaves it to its end. `accepting` starts its game."""

from dataclasses import replace

from core.invitation import LIFE, Invitation, Lapse, deals_at_once
from core.seats import Player
from core.table import Table
from gopnichky_bot.services import refusals
from gopnichky_bot.services.events import Changed, Dealt, Event, Opened
from gopnichky_bot.state.live import Promise
from gopnichky_bot.store.transaction import Transaction


def standing(tx: Transaction) -> list[Invitation]:
    """Oldest first."""
    tx.notes.prune(tx.now)
    return tx.notes.standing_invitations(tx.now)


def of(tx: Transaction, host: Player) -> Invitation | None:
    return next((it for it in standing(tx) if it.host.id == host.id), None)


def tagged(tx: Transaction, tag: str) -> Invitation | None:
    return next((it for it in standing(tx) if it.tag == tag), None)


def require(tx: Transaction, tag: str) -> Invitation:
    if found := tagged(tx, tag):
        return found
    raise refusals.InvitationIsOver(tx.notes.lapsed.get(tag))


# Making one


async def promise(tx: Transaction, host: Player, rival: Player | None) -> Promise | None:
    """For a new lobby. Someone who is to be erased must not be dealt in while away."""
    if tx.private or not tx.house_rules.invitations or await tx.erasures.due_of(host.id):
        return None
    if rival and (
        rival.id in await tx.bans.in_force() or not await tx.absences.present([rival.id])
    ):
        rival = None
    return Promise(host, rival)


def note_told(tx: Transaction) -> None:
    """The chat shows the lobby as it stands."""
    if (live := tx.table()).standing_promise and live.promise:
        live.promise = replace(live.promise, told=True)


async def make(tx: Transaction) -> Invitation | None:
    """Out of the live lobby, if it has promised one. The caller closes the lobby."""
    table, promised = tx.table().table, tx.table().standing_promise
    if not (promised and promised.told) or await tx.erasures.due_of(promised.host.id):
        return None
    if older := of(tx, table.host):
        await end(tx, older, Lapse.REPLACED)
    chips = await tx.ledger.free_chips(table.host) + table.terms.stake
    made = Invitation(table.tag, table.host, table.terms, tx.new_key(), tx.now + LIFE)
    at_once = deals_at_once(table.terms, chips)
    made = replace(made, word=table.seats[0].word, rival=promised.rival, at_once=at_once)
    made = replace(made, called_at=older.called_at) if older else made
    tx.notes.invitations.append(made)
    tx.log_lines.append(("invitation made", table.number))
    return made


def renew(tx: Transaction, invitation: Invitation) -> None:
    notes = tx.notes
    notes.invitations = [invitation if it.tag == invitation.tag else it for it in notes.invitations]
    tx.outbox.renew_notice(invitation, tx.now)


# Ending one


async def end(tx: Transaction, invitation: Invitation, why: Lapse) -> None:
    tx.notes.strike_off(invitation, why)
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
    """They have left, are banned or are to be erased."""
    for invitation in standing(tx):
        if invitation.host.id == player:
            await end(tx, invitation, Lapse.HOST_GONE)
        elif invitation.rival and invitation.rival.id == player:
            await end(tx, invitation, Lapse.RIVAL_GONE)
    live = tx.live
    if (
        live
        and (accepted := live.accepted)
        and player in (accepted.host.id, accepted.rival and accepted.rival.id)
    ):
        _stop_waiting(tx)  # even if its day has run out meanwhile
    promised = live and live.promise
    if promised and player in (promised.host.id, promised.rival and promised.rival.id):
        _take_back_the_promise(tx)
    await _choose_the_offer(tx)


def _stop_waiting(tx: Transaction) -> None:
    """The lobby of an invitation that has ended goes on as an ordinary one."""
    live = tx.table()
    live.accepted, live.called, live.table = None, (), replace(live.table, challenged=None)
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
            accepted, live.accepted = live.accepted, None
            live.promise, live.kept_for = None, ()
            for own in standing(tx) if table.people[1:] else ():
                if accepted and accepted.tag == own.tag and table.seats_player(own.host):
                    await end(tx, accepted, Lapse.ACCEPTED)  # which has the key that was dealt
                elif table.seats_player(own.host):
                    await end(tx, own, Lapse.HOST_PLAYED)
            await _choose_the_offer(tx)
        case Opened(table) | Changed(table) if not (tx.private or table.game):
            await _choose_the_offer(tx)


async def _choose_the_offer(tx: Transaction) -> None:
    if not (live := tx.live):
        return
    table, offer = live.table, None
    if table.game and not (table.people[1:] or table.terms.tournament):
        offer = of(tx, table.host)
    elif len(table.seats) == 1 and not live.accepted:
        offer = next(reversed([it for it in standing(tx) if await _suits(tx, it, table)]), None)
    if offer != live.offered:
        live.offered = offer
        tx.outbox.touch_board(tx.now)


async def _suits(tx: Transaction, invitation: Invitation, lobby: Table) -> bool:
    """Whether the lobby's one player could accept it."""
    stake, chips = invitation.terms.stake, tx.ledger.free_chips
    return (
        invitation.is_for(lobby.host)
        and stake <= (tx.house_rules.highest_stake or stake)
        and stake <= min(await chips(invitation.host), await chips(lobby.host) + lobby.terms.stake)
    )
