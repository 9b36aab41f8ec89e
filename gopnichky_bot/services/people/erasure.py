"""Erasing a person: their chips go back to the mint, and a stand-in takes their place."""

import asyncio
import re
from contextlib import suppress
from html import unescape

from core.seats import Player
from gopnichky_bot.outbox.items import QueuedMessage, Reply
from gopnichky_bot.outbox.queue import Outbox
from gopnichky_bot.services.duels import upheavals
from gopnichky_bot.services.people.moderation import remove_from_queue
from gopnichky_bot.services.refusals import StillSeated
from gopnichky_bot.services.standings import counting
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.state.notes import Notes
from gopnichky_bot.store.db import sqlite
from gopnichky_bot.store.db.paging import then_pausing
from gopnichky_bot.store.documents import NOTES, OUTBOX, TABLE
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.rows.bans import Banned, forget_expired_bans
from gopnichky_bot.store.rows.erasures import Erasures
from gopnichky_bot.store.rows.friend_links import FriendLinks
from gopnichky_bot.store.rows.ledger import Reason, wallet
from gopnichky_bot.store.rows.person_rows import groups_that_know, groups_that_name, with_stand_in
from gopnichky_bot.store.transaction import Transaction


class DamagedGroups(ValueError):
    """Damaged groups still hold the person's data. All other groups have erased it."""


class PartlyErased(StillSeated):
    """The chats in `left` still hold the person, who is seated or challenged at a table there."""

    def __init__(self, erased: int, left: list[int | None]) -> None:
        self.erased, self.left = erased, left


async def erase(groups: Groups, player: int, stand_in_name: str, *, as_asked: bool = False) -> None:
    """Erase a person group by group, in short commits.

    If this is cut short, the bot's erasure job finishes it. `as_asked` is for a person's own
    request, which they may withdraw until erasure has begun.
    """
    person = Player(player, "")
    database = groups.database
    if not await _begin(groups, person, as_asked):
        return
    known = await groups_that_know(database, player)
    damaged: list[int] = []
    seated: list[int | None] = []
    for group_id in known:
        try:
            done = False
            while not done:
                async with then_pausing(), groups.by_id(group_id) as tx:
                    if not await tx.erasures.has_begun(player):
                        return  # another process has finished it, and they may have come back
                    done = await _erase_here(tx, person, stand_in_name)
        except StillSeated:
            seated.append(tx.chat_id)
        except ValueError:
            damaged.append(group_id)
    if damaged:
        raise DamagedGroups(", ".join(map(str, damaged)))
    if seated:
        raise PartlyErased(len(known) - len(seated), seated)
    async with database.begin() as connection:
        await Erasures(connection).finish(player)
        if database.file:
            await sqlite.ask_for_a_scrub(connection)


async def remove_remnants(groups: Groups) -> None:
    """Forget expired links and erased people's expired bans, and clear deleted data from SQLite."""
    database = groups.database
    async with database.begin() as connection:
        await FriendLinks(connection, groups.clock.now()).forget_expired()
        if await forget_expired_bans(connection, groups.clock.now()) and database.file:
            await sqlite.ask_for_a_scrub(connection)
    if database.file:
        await asyncio.to_thread(sqlite.scrub, database.file)


async def _begin(groups: Groups, person: Player, as_asked: bool) -> bool:
    """Mark the erasure as begun. Returns False if the person has withdrawn their request.

    Raises `StillSeated` while they are at a table.
    """
    async with groups.database.connect() as connection:
        resuming = await Erasures(connection).has_begun(person.id)
    if not resuming:
        for group_id in await groups_that_name(groups.database, person.id):
            with suppress(ValueError):
                async with groups.by_id(group_id) as tx:
                    _require_unseated(tx, person)
    async with groups.database.begin() as connection:
        erasures, now = Erasures(connection), groups.clock.now()
        if as_asked and not await erasures.has_begun(person.id):
            await erasures.begin_if_due(person.id, now)
        else:
            await erasures.begin(person.id, now)
        return await erasures.has_begun(person.id)


async def end_invitations(groups: Groups, player: int) -> None:
    """End the player's invitations in every group, once they have asked to be erased."""
    for group_id in await groups_that_name(groups.database, player):
        with suppress(ValueError):  # a damaged group deals nobody in
            async with groups.by_id(group_id) as tx:
                await invitations.person_is_gone(tx, player)


def _require_unseated(tx: Transaction, player: Player) -> None:
    if tx.live and (tx.live.table.seats_player(player) or tx.live.table.challenges(player)):
        raise StillSeated


async def _erase_here(tx: Transaction, player: Player, stand_in_name: str) -> bool:
    """Erase the player from this group. Returns False if their history needs more commits."""
    _require_unseated(tx, player)
    await upheavals.resign_all(tx, player)
    stand_in = await tx.person_rows.stand_in_for(player.id, stand_in_name, tx.week)
    await tx.duels.hand_over(player.id, stand_in)
    newest = tx.live.table.number if tx.live else tx.group.tables_opened
    if not await tx.person_rows.hand_over_some(player.id, stand_in, newest):
        return False
    id_and_names = {str(player.id), *await tx.person_rows.names_of(player.id)} - {""}
    if await tx.person_rows.is_counted(stand_in):  # a recount ran between two of these commits
        await counting.start_again(tx)
    chips = await tx.ledger.balance(wallet(player)) or 0
    await tx.ledger.mint(player, -chips, Reason.ERASURE, key=str(stand_in.id))
    ban = (await tx.bans.in_force()).get(player.id)
    await tx.person_rows.hand_over(player.id, stand_in, tx.week)
    if ban:  # the ban stays, or erasure would be a way round it
        await tx.bans.impose(Banned(Player(player.id, ""), ban.until))

    remove_from_queue(tx, player.id)
    await invitations.person_is_gone(tx, player.id)
    if live := tx.live:  # they may be wearing the crown
        live.table = TABLE.load(with_stand_in(TABLE.dump(live.table), player.id, stand_in))
    outbox = tx.outbox
    outbox.messages = [
        queued for queued in outbox.messages if not _is_about(queued, player, id_and_names)
    ]
    tx.notes.forget(player.id)
    tx.notes = NOTES.load(with_stand_in(NOTES.dump(tx.notes), player.id, stand_in))
    tx.outbox = OUTBOX.load(with_stand_in(OUTBOX.dump(outbox), player.id, stand_in))
    tx.group.pair = None  # two friends' group is retired with either of them
    if tx.chat_id == player.id:  # their private chat
        tx.group.title = ""
        tx.outbox = Outbox()
        tx.notes = Notes()
        if not tx.group.blocked:  # the operator's block needs the id, as a ban does
            tx.group.chat_id = None
    tx.log_lines.append(("player erased", None))
    return True


def _is_about(queued: QueuedMessage, player: Player, id_and_names: set[str]) -> bool:
    """Whether a message answers the player, or names them in text that can take no stand-in."""
    if queued.asker and queued.asker.id == player.id:
        return True
    if not isinstance(queued.body, Reply):
        return False
    screen = queued.body.screen
    words = [screen.text, *(f"{b.label} {b.data}" for row in screen.keyboard for b in row)]
    whole = rf"(?<![^\s>:=])(?:{'|'.join(map(re.escape, id_and_names))})(?!\w)"
    return bool(re.search(whole, unescape(" ".join(words))))
