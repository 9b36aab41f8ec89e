"""Posting an invitation to an unhurried duel, with no lobby before it."""

from core.deal import commitment
from core.invitation import Invitation
from core.seats import Player
from gopnichky_bot.outbox.items import Notice
from gopnichky_bot.services import house_rules, refusals
from gopnichky_bot.services.chips.wallets import open_wallet, require_chips, usable_chips
from gopnichky_bot.services.duels import starting
from gopnichky_bot.services.play.opening import Origin
from gopnichky_bot.services.play.requested_terms import RequestedTerms, terms_for
from gopnichky_bot.services.subscribers import erasure_requests, invitations
from gopnichky_bot.store.transaction import Transaction


async def invite(
    tx: Transaction, host: Player, requested: RequestedTerms, origin: Origin
) -> Invitation:
    """Post an invitation to a duel, with no lobby. Asking for it again changes nothing."""
    rival = requested.challenged
    await house_rules.admit(tx, host, rival)
    await house_rules.require_open(tx)
    if not tx.house_rules.invitations:
        raise refusals.InvitationsAreOff
    terms = await terms_for(tx, host, requested)
    for standing in invitations.all_of(tx, host):
        if (standing.terms, standing.rival and standing.rival.id) == (terms, rival and rival.id):
            return standing
    if invitations.is_full(tx):
        raise refusals.TooManyInvitations
    await starting.require_room(tx, host)
    await open_wallet(tx, host)
    await require_chips(tx, host, terms.stake)
    if rival:
        await _require_a_rival(tx, host, rival, terms.stake)
    await erasure_requests.sat_down(tx, host, tx.now)
    made = await invitations.add(tx, commitment(origin.key)[:8], host, terms, rival)
    tx.outbox.post(Notice(made), tx.now, thread=origin.thread, root=origin.root, never_drop=True)
    tx.log_lines.append(("invitation posted", None))
    await invitations.choose_the_offer(tx)
    return made


async def _require_a_rival(tx: Transaction, host: Player, rival: Player, stake: int) -> None:
    if not await tx.absences.present([rival.id]):
        raise refusals.RivalIsGone
    if await tx.duels.between(host, rival):
        raise refusals.AlreadyDuelling
    if await usable_chips(tx, rival) < stake:
        raise refusals.RivalTooPoor
