"""An open lobby, up to the deal."""

from core.cards import AceWorth
from core.ending import Ending
from core.invitation import Lapse
from core.ladder import MIDDLING
from core.refusals import NotChallenged, NotTheHost
from core.seats import Mode, Player
from core.table import Table
from gopnichky_bot.services import house_rules, refusals, timekeeper
from gopnichky_bot.services.chips.pots import refund, take_stake
from gopnichky_bot.services.events import Extended
from gopnichky_bot.services.play.tables import advance, close_lobby, live_table
from gopnichky_bot.services.subscribers import invitations, next_up
from gopnichky_bot.services.subscribers.bus import emit
from gopnichky_bot.store.transaction import Transaction

MOST_EXTENSIONS = 2
_GUESTS_WAIT = 30  # seconds before a guest may deal, as by then the host may well have gone


async def join(tx: Transaction, player: Player, tag: str, mode: Mode, ace: AceWorth) -> Table:
    """Seat the player, unless the terms differ from the `mode` and `ace` that they saw."""
    live = tx.table(tag)
    table = live.table.seat(player)
    await house_rules.admit(tx, player)
    if (table.terms.mode, table.terms.ace) != (mode, ace):
        raise refusals.TermsChanged
    await next_up.require_seat(tx, live_table(tx), player)
    await take_stake(tx, table, player)
    live.seated_at[table.entries] = tx.now
    return await advance(tx, table)


async def leave(tx: Transaction, player: Player, tag: str) -> Table:
    table = live_table(tx, tag)
    rest = table.leave(player)
    if not rest.people:
        await close_lobby(tx, Ending.DESERTED)
        return rest
    await refund(tx, table, table.seats[table.seat_of(player)])
    tx.table().alone_since = tx.now
    return await advance(tx, rest)


async def seat_computer(tx: Transaction, player: Player, tag: str, computers_seen: int) -> Table:
    table = live_table(tx, tag)
    table.seat_of(player)  # refuses anyone who is not seated
    with_computer = table.seat(None, MIDDLING)
    if len(table.people) == 1:
        house_rules.require_bot_games(tx)
    if computers_seen != len(table.seats) - len(table.people):
        raise refusals.ComputerAlreadySeated
    await next_up.require_seat(tx, table, None)
    return await advance(tx, with_computer)


async def change_terms(
    tx: Transaction, player: Player, tag: str, mode: Mode, ace: AceWorth
) -> Table:
    return await advance(tx, live_table(tx, tag).change_terms(player, mode, ace))


async def add_word(tx: Transaction, player: Player, word: str) -> str:
    if tx.private:
        raise refusals.NoWordsInPrivate
    table = await advance(tx, live_table(tx).add_word(player, word))
    return table.seats[table.seat_of(player)].word


async def start(tx: Transaction, player: Player, tag: str) -> Table:
    table = live_table(tx, tag)
    table.require_lobby()
    live = tx.table()
    seated_at = live.seated_at.get(table.seats[table.seat_of(player)].entry, 0)
    if player.id != table.host.id and tx.now - seated_at < _GUESTS_WAIT:
        raise refusals.TooSoonToStart
    await next_up.require_none_kept(tx, table)
    dealt = table.start()
    if len(table.people) == 1:
        house_rules.require_bot_games(tx)
    return await advance(tx, dealt)


async def extend(tx: Transaction, player: Player, tag: str, extensions_seen: int) -> None:
    live = tx.table(tag)
    live.table.require_host(player)
    if live.table.terms.duel:
        raise refusals.UnknownButton
    if live.clock.extensions == MOST_EXTENSIONS:
        raise refusals.NoMoreExtensions
    if live.clock.extensions != extensions_seen:
        raise refusals.AlreadyExtended
    timekeeper.extended(tx)
    await emit(tx, Extended(live.table))


async def decline(tx: Transaction, player: Player, tag: str) -> None:
    """Decline a challenge, whether it is still a lobby or has become an invitation."""
    if invitation := invitations.tagged(tx, tag):
        if not (invitation.rival and invitation.rival.id == player.id):
            raise NotChallenged
        await invitations.end(tx, invitation, Lapse.DECLINED)
    elif tag in tx.notes.lapsed:
        raise refusals.InvitationIsOver(tx.notes.lapsed[tag])
    elif live_table(tx, tag).challenges(player):
        await close_lobby(tx, Ending.DECLINED)
    else:
        raise NotChallenged


async def cancel(tx: Transaction, player: Player, tag: str | None, *, admin: bool | None) -> Table:
    table = live_table(tx, tag)
    try:
        table.require_host(player)
    except NotTheHost:
        if not admin:
            raise (refusals.RightsUnknown if admin is None else refusals.MayNotCancel) from None
    await close_lobby(tx, Ending.CANCELLED)
    return table
