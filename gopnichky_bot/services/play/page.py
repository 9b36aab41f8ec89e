"""What a seated person does from the page, beyond the moves that the chat has too."""

from collections.abc import Callable

from core.ladder import Rung
from core.seats import Player
from core.table import Table
from gopnichky_bot.services import house_rules, timekeeper
from gopnichky_bot.services.play import opening, practice, rematch
from gopnichky_bot.services.play.rematch import Rematch
from gopnichky_bot.services.play.requested_terms import RequestedTerms
from gopnichky_bot.services.play.tables import advance
from gopnichky_bot.services.refusals import ChatIsBlocked, RematchInChat
from gopnichky_bot.services.standings import crown
from gopnichky_bot.store.transaction import GroupState, Transaction

_REMATCH_SECONDS = 1800


async def arrive(tx: Transaction, player: Player, tag: str) -> None:
    live = tx.table(tag)
    newly_arrived = _entry_on_page(tx, player) is None
    timekeeper.heard_on_page(tx, _entry_of(live.table, player))
    if newly_arrived:
        await advance(tx, live.table)


def stay(tx: Transaction, player: Player) -> None:
    """Note that the player's page is still open, unless they have gone over to the chat."""
    if entry := _entry_on_page(tx, player):
        timekeeper.heard_on_page(tx, entry)


async def leave(tx: Transaction, player: Player, since: float) -> None:
    """Take the player off the page, unless heard from after `since`, as on a newer connection."""
    if (entry := _entry_on_page(tx, player)) and tx.table().clock.pages[entry] <= since:
        timekeeper.left_page(tx, entry)
        await advance(tx, tx.table().table)


async def turn_to_the_chat(tx: Transaction, player: Player) -> None:
    """A player who taps the board is looking at the chat, even if their page is still open."""
    if entry := _entry_on_page(tx, player):
        timekeeper.turned_to_chat(tx, entry)
        await advance(tx, tx.table().table)


async def play_solo(
    tx: Transaction, player: Player, rung: Rung | None, new_key: Callable[[], str]
) -> Table:
    """Deal a game with a bot in the player's private chat, or return the one under way there."""
    if tx.live:
        return tx.live.table
    if rung:
        await practice.require_open(tx, player, rung)
    await opening.ask(tx, player, RequestedTerms(rung=rung), _solo(tx, new_key))
    return tx.table().table


async def ask_for_a_rematch(
    tx: Transaction, player: Player, number: int, tag: str, games: int | None = None
) -> Rematch:
    """A link proves no membership, so only the last game's players may ask."""
    if tx.live and tx.live.table.seats_player(player):  # a second tap
        return tx.live.table
    past = await rematch.past_table(tx, number, tag)
    new_key = tx.new_key
    last_game = tx.notes.last_game
    if not (past.seats_player(player) and may_rematch(tx, past, tx.now)):
        raise RematchInChat
    if tx.private:
        return await rematch.ask(tx, player, past, _solo(tx, new_key), games)
    reachable = not (tx.group.blocked or tx.outbox.suspended)
    if not (last_game and reachable and await tx.absences.present([player.id])):
        raise RematchInChat
    # The page cannot tell whether the chat still has topics, so the last game's topic is taken
    # to be allowed unless the house rule has changed since.
    if tx.house_rules.only_topic != last_game.only_topic:
        house_rules.require_topic(tx, last_game.thread)
    await crown.turn_the_week(tx)
    origin = opening.Origin(new_key(), new_key, last_game.thread, last_game.root)
    return await rematch.ask(tx, player, past, origin, games)


def may_rematch(group: GroupState, past: Table, now: float) -> bool:
    last_game = group.notes.last_game
    recent = last_game and last_game.tag == past.tag and now - last_game.at < _REMATCH_SECONDS
    return bool(group.private or recent or past.terms.unhurried)


def note_seen(tx: Transaction, number: int) -> None:
    tx.notes.unseen.pop(number, None)


def _solo(tx: Transaction, new_key: Callable[[], str]) -> opening.Origin:
    if tx.group.blocked:
        raise ChatIsBlocked
    return opening.Origin(new_key(), new_key, page_only=True)


def _entry_on_page(tx: Transaction, player: Player) -> int | None:
    if not ((live := tx.live) and live.clock.pages and live.table.seats_player(player)):
        return None
    entry = _entry_of(live.table, player)
    return entry if entry in live.clock.pages else None


def _entry_of(table: Table, player: Player) -> int:
    return table.seats[table.seat_of(player)].entry
