"""Duels between two friends who have no group: the link that begins the first, and rematches."""

from core.seats import FEWEST_PLAYERS, Mode, Player, Terms
from core.table import Table
from gopnichky_bot.outbox.items import Telling
from gopnichky_bot.services import house_rules, refusals
from gopnichky_bot.services.duels import starting
from gopnichky_bot.services.subscribers import erasure_requests
from gopnichky_bot.state.duels import Place
from gopnichky_bot.store.rows.friend_links import FriendLink
from gopnichky_bot.store.transaction import Transaction

LINK_LIFE = 7 * 24 * 3600
MOST_LINKS = 5
_DOUBLE_TAP_SECONDS = 10
_TERMS = Terms(0, Mode.STRATEGY, places=FEWEST_PLAYERS, unhurried=True)


async def make_link(tx: Transaction, host: Player) -> FriendLink:
    """Make a link for one friend. `tx` is the host's private chat."""
    if not tx.private:
        raise refusals.PrivateOnly
    if tx.group.blocked:
        raise refusals.ChatIsBlocked
    await house_rules.admit(tx, host)
    await house_rules.require_open(tx)
    await starting.require_room(tx, host)
    links = await tx.friend_links.of(host.id)
    if links and tx.now + LINK_LIFE - links[-1].until < _DOUBLE_TAP_SECONDS:
        return links[-1]
    if len(links) >= MOST_LINKS:
        raise refusals.TooManyLinks
    await erasure_requests.sat_down(tx, host, tx.now)
    link = FriendLink(tx.new_key()[:32], host, tx.new_key(), tx.now + LINK_LIFE)
    await tx.friend_links.add(tx.group_id, link)
    return link


async def require_link(tx: Transaction, token: str) -> FriendLink:
    if link := await tx.friend_links.find(token):
        return link
    raise refusals.LinkIsOver


async def withdraw_link(tx: Transaction, host: Player, token: str) -> None:
    link = await require_link(tx, token)
    if link.host.id != host.id or not await tx.friend_links.take(link):
        raise refusals.LinkIsOver


async def accept_link(tx: Transaction, guest: Player, token: str, tapped: int | None) -> None:
    """Begin the link's duel. `tx` is the group of the two, unless the link does not stand."""
    link = await require_link(tx, token)
    if not (tx.of_friends and await tx.friend_links.take(link)):
        raise refusals.LinkIsOver
    tx.notes.may_not_ask.clear()
    await _begin(tx, link.host, guest, link.key, Telling.REDRAW, tapped)


async def rematch(tx: Transaction, asker: Player, past: Table) -> Table:
    """Begin the next duel, which the rival accepts by laying a card. A second tap finds it."""
    rival = past.people[1 - past.seat_of(asker)]
    if begun := await tx.duels.between(asker, rival):
        return begun.duel.table
    if asker.id in tx.notes.may_not_ask:
        until = tx.notes.may_not_ask[asker.id]
        if until is None:
            raise refusals.RematchWasRefused
        if tx.now < until:
            raise refusals.RematchWasWithdrawn
    tx.notes.may_not_ask.clear()
    return await _begin(tx, rival, asker, tx.new_key())


async def _begin(
    tx: Transaction,
    host: Player,
    guest: Player,
    key: str,
    shown_to_guest: Telling | None = None,
    tapped: int | None = None,
) -> Table:
    await house_rules.admit(tx, guest)
    await house_rules.require_open(tx)
    if host.erased or await tx.erasures.due_of(host.id):
        raise refusals.RivalIsGone
    table = Table(starting.next_number(tx), _TERMS, key).seat(host).seat(guest)
    await starting.begin(tx, table, Place(), shown_to_guest=shown_to_guest, tapped=tapped)
    return table
