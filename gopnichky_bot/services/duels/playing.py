"""An unhurried duel's moves, and its end. Each commits on the duel's own group."""

from core.duel import Duel
from core.seats import Player
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.outbox.items import DuelNotice, Result, Telling
from gopnichky_bot.services import refusals
from gopnichky_bot.services.chips import pots
from gopnichky_bot.services.standings import counting
from gopnichky_bot.services.subscribers import erasure_requests
from gopnichky_bot.state.duels import DuelState
from gopnichky_bot.store.transaction import Transaction

_SEATS = 0, 1
_DOUBLE_TAP_SECONDS = 5
_PAUSE_AFTER_WITHDRAWING = 3600  # or asking and calling off would be a way to nag


async def lay(
    tx: Transaction,
    player: Player,
    ref: TableRef,
    round_number: int,
    card: int,
    tapped: int | None = None,
) -> Duel:
    """Lay or change the player's card, and reveal the round if both have laid.

    `tapped`, here and below, is the message of their private chat on which they tapped.
    """
    state, seat = await arrive(tx, player, ref)
    before = state.duel
    state.duel = before.lay(seat, round_number, card, await tx.duel_time())
    await pay(tx, state, seat)
    state.tell(seat, Telling.REDRAW, tapped)
    if before.awaits(seat):  # a changed card must make no difference that the rival can see
        state.tell(1 - seat, Telling.REDRAW)
    await _save_or_end(tx, state)
    return state.duel


async def resign(
    tx: Transaction, player: Player, ref: TableRef, *, is_on: bool, tapped: int | None = None
) -> Duel:
    """Resign, or call off a duel that is not yet on. `is_on` is as the player last saw it."""
    state, seat = await arrive(tx, player, ref)
    if state.duel.is_on and not is_on:
        raise refusals.DuelHasBegun
    if tx.of_friends and not state.duel.is_on:
        _note_a_refusal(tx, state, seat)
    state.tell(seat, Telling.REDRAW, tapped)
    return await end(tx, state, state.duel.resign(seat))


async def claim(tx: Transaction, player: Player, ref: TableRef, tapped: int | None = None) -> Duel:
    state, seat = await arrive(tx, player, ref)
    state.tell(seat, Telling.REDRAW, tapped)
    return await end(tx, state, state.duel.claim(seat, await tx.duel_time()))


async def redraw(tx: Transaction, player: Player, ref: TableRef, tapped: int | None) -> None:
    """Bring the player's message up to date, since a tap on it has just been refused."""
    state, seat = await arrive(tx, player, ref)
    state.tell(seat, Telling.REDRAW, tapped)
    await save(tx, state)


async def show(tx: Transaction, player: Player, ref: TableRef) -> None:
    """Have the duel sent to the bottom of the player's private chat, unless it has just been."""
    state, seat = await arrive(tx, player, ref)
    if tx.notes.offers.once(f"shown:{ref.number}:{seat}", tx.now, _DOUBLE_TAP_SECONDS):
        state.tell(seat, Telling.SHOW)
    await save(tx, state)


async def note_present(tx: Transaction, player: Player, ref: TableRef) -> None:
    state, _ = await arrive(tx, player, ref)
    await save(tx, state)


async def arrive(tx: Transaction, player: Player, ref: TableRef) -> tuple[DuelState, int]:
    """The player's duel and their seat at it, with the player noted as present."""
    state = await tx.duels.find(ref.number)
    if not state or state.duel.has_ended or state.duel.table.tag != ref.tag:
        raise refusals.DuelIsOver
    if not state.duel.table.seats_player(player):
        raise refusals.NotYourDuel
    seat = state.duel.table.seat_of(player)
    state.seats[seat].seen_at = await tx.duel_time()
    return state, seat


async def pay(tx: Transaction, state: DuelState, seat: int) -> None:
    """Take the seat's stake, unless it has been taken. With that, its player has chosen to play."""
    table, own = state.duel.table, state.seats[seat]
    if own.paid:
        return
    player, stake = table.people[seat], table.terms.stake
    await erasure_requests.require_not_begun(tx, player)
    if stake and (free := await tx.ledger.free_chips(player)) < stake:
        raise refusals.CannotPayTheStake(stake, free)
    await pots.take_stake(tx, table, player)
    await tx.duels.note_stake(state, player, stake)
    await erasure_requests.sat_down(tx, player, tx.now)
    own.paid = True


async def save(tx: Transaction, state: DuelState) -> None:
    await tx.duels.save(state)
    tx.group.duel_changes += 1
    await schedule(tx)


async def schedule(tx: Transaction) -> None:
    """Set when the group's duels next need their job."""
    due = await tx.duels.next_due()
    # The extra moment keeps rounding from waking the job just before anything is due.
    wait = None if due is None else due - await tx.duel_time()
    tx.group.duel_at = None if wait is None else tx.now + (wait + 0.001 if wait > 0 else 0)


async def _save_or_end(tx: Transaction, state: DuelState) -> None:
    if state.duel.has_ended:
        await end(tx, state, state.duel)
    else:
        await save(tx, state)


async def end(tx: Transaction, state: DuelState, ended: Duel) -> Duel:
    """Pay or refund the pot, count the game, and have the group and both players told."""
    state.duel, table = ended, ended.table
    if table.is_settled:
        await pots.empty_pot(tx, table)
    else:
        await refund_stakes(tx, state)
    await tx.duels.unseat(state)
    tx.group.set_aside -= 1
    report = await counting.file_and_count(tx, table, tx.tables_ended)
    redraw_notice(tx, state)
    if table.is_settled and not tx.of_friends:
        place = state.place
        tx.notes.duel_topic = place.thread
        tx.outbox.post(
            Result(table, report=report),
            tx.now,
            thread=place.thread,
            root=place.root if place.chat_id == tx.chat_id else None,
            picture=tx.house_rules.pictures,
            never_drop=table.pot > 0,
        )
    now = await tx.duel_time()
    for seat in _SEATS:
        own = state.seats[seat]
        is_news = own.paid and not own.is_present(now)
        own.untold = [untold for untold in own.untold if not untold.telling.calls]
        state.tell(seat, Telling.SHOW if is_news else Telling.REDRAW)
    await save(tx, state)
    tx.log_lines.append((f"duel {table.ending}", table.number))
    return ended


async def refund_stakes(tx: Transaction, state: DuelState) -> None:
    table = state.duel.table
    for seat, own in zip(table.seats, state.seats, strict=True):
        if own.paid:
            await pots.refund(tx, table, seat)


def redraw_notice(tx: Transaction, state: DuelState) -> None:
    place = state.place
    if place.message and place.chat_id == tx.chat_id:  # a message's id is lost in an upgrade
        notice = DuelNotice(state.duel.public_table)
        tx.outbox.post(notice, tx.now, thread=place.thread, message=place.message)


def _note_a_refusal(tx: Transaction, state: DuelState, seat: int) -> None:
    """Between friends the asker of a duel has the second seat."""
    asker = state.duel.table.people[1]
    withdrew = seat == 1
    tx.notes.may_not_ask[asker.id] = tx.now + _PAUSE_AFTER_WITHDRAWING if withdrew else None
