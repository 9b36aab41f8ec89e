"""Meeting a duel's limits, and passing its news to each player's private chat.

No commit here holds two groups' locks. The duel's group notes what is untold, the private chat
posts that, and the group then forgets it. Any of the three steps is safe to repeat.
"""

from dataclasses import dataclass

from core.seats import Player
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.outbox.items import Cleanup, DuelMessage, DuelNotice, Telling
from gopnichky_bot.services.duels import playing
from gopnichky_bot.services.refusals import NotYourDuel
from gopnichky_bot.state.duels import DuelState, Untold
from gopnichky_bot.state.notes import SentDuel
from gopnichky_bot.store.rows.duels import Duels
from gopnichky_bot.store.transaction import Transaction

_DELETABLE_SECONDS = 47 * 3600  # Telegram lets a bot delete its message for 48 hours


@dataclass(frozen=True)
class News:
    """All that one player has yet to be told of one duel."""

    duel: TableRef
    seat: int
    player: Player
    untold: tuple[Untold, ...]
    present: bool

    @property
    def calls(self) -> bool:
        return any(untold.telling.calls for untold in self.untold)


async def meet_limits(tx: Transaction) -> list[News]:
    """Do what is due in some of the group's duels, and return what their players are to be told."""
    now, news = await tx.duel_time(), []
    for state in await tx.duels.due(now):
        if not state.duel.has_ended and state.duel.ends_at <= now:
            await playing.end(tx, state, state.duel.run_out())
        elif not state.duel.has_ended and _call_and_remind(state, now):
            await playing.save(tx, state)
        ref = TableRef.of(tx.group_id, state.duel.table)
        for seat, (player, own) in enumerate(
            zip(state.duel.table.people, state.seats, strict=True)
        ):
            if own.untold:
                news.append(News(ref, seat, player, tuple(own.untold), own.is_present(now)))
    if not news:
        await playing.schedule(tx)
    return news


def _call_and_remind(state: DuelState, now: float) -> bool:
    """Returns whether anyone has something new to be told."""

    def has_come(moment: float | None) -> bool:
        return moment is not None and moment <= now

    before, stage = state.last_untold_id, state.duel.table.stage
    for seat, own in enumerate(state.seats):
        if has_come(state.remind_at(seat)):
            own.reminded_in = own.called_in = stage
            state.tell(seat, Telling.REMINDER)
        elif has_come(state.call_at(seat)):
            own.called_in = stage
            state.tell(seat, Telling.TURN)
    if has_come(state.offer_claim_at):
        state.claim_offered_in = stage
        for seat in range(2):
            state.tell(seat, Telling.REDRAW)
    return state.last_untold_id > before


async def post(tx: Transaction, news: News) -> bool:
    """Post the news in `tx`, its player's private chat. False if that is known to be shut."""
    state = await Duels(tx.connection, news.duel.group_id).find(news.duel.number)
    if not (state and state.duel.table.seats_player(news.player)):
        raise NotYourDuel  # they have just been erased, so this chat's new row must be undone
    tx.asked = news.present
    tx.wanted.add(news.player.id)
    sent = tx.notes.duel(news.duel.tag)
    fresh = [untold for untold in news.untold if untold.id > sent.told]
    sent.told = max(sent.told, news.untold[-1].id)
    for untold in fresh:
        if untold.tapped:
            _follow_the_tap(tx, sent, untold.tapped)
    if tx.outbox.suspended:
        return False
    if fresh:
        show(tx, news.duel, max((untold.telling for untold in fresh), key=list(Telling).index))
    if any(untold.tapped for untold in fresh):
        tx.outbox.wait_out_a_double_tap(tx.timing.pace, tx.now)
    return True


def show(tx: Transaction, duel: TableRef, telling: Telling) -> None:
    """Queue the duel's message in a private chat. With no message, there is nothing to redraw."""
    coming = any(
        isinstance(queued.body, DuelMessage) and queued.body.duel == duel
        for queued in tx.outbox.messages
    )
    if telling is not Telling.REDRAW or coming or tx.notes.duel(duel.tag).message:
        tx.outbox.post(DuelMessage(duel, telling), tx.now)


def _follow_the_tap(tx: Transaction, sent: SentDuel, tapped: int) -> None:
    """Keep the duel on one message: the newer of the one that is known and the one tapped."""
    if sent.message and tapped < sent.message:
        tx.outbox.post(Cleanup(delete=False), tx.now, message=tapped)
    elif tapped != sent.message:
        move_to(tx, sent, tapped)


def move_to(tx: Transaction, sent: SentDuel, message: int) -> None:
    """Make this the duel's message, and clear away the one before."""
    if sent.message:
        delete = tx.now - sent.sent_at < _DELETABLE_SECONDS
        tx.outbox.post(Cleanup(delete=delete), tx.now, message=sent.message)
    sent.message, sent.sent_at = message, tx.now


async def note_told(tx: Transaction, told: list[News], unreachable: list[News]) -> None:
    for news in told:
        if state := await tx.duels.find(news.duel.number):
            own = state.seats[news.seat]
            own.untold = [untold for untold in own.untold if untold.id > news.untold[-1].id]
            await tx.duels.save(state)
    for news in unreachable:
        if news.calls:
            await mention(tx, news.duel, news.player.id)
    await playing.schedule(tx)


async def mention(tx: Transaction, duel: TableRef, player: int) -> None:
    """Call a player to their turn in the group, since the bot cannot write to them in private."""
    state = await tx.duels.find(duel.number)
    if not state or tx.of_friends or tx.group.blocked or not await tx.absences.present([player]):
        return
    table, place = state.duel.table, state.place
    for seat, person in enumerate(table.people):
        awaited = person.id == player and state.duel.awaits(seat)
        if awaited and tx.notes.offers.add_mention(person, tx.now):
            root = place.root if place.chat_id == tx.chat_id else None
            notice = DuelNotice(state.duel.public_table, calling=person)
            tx.outbox.post(notice, tx.now, thread=place.thread, root=root)
