"""The week's champions: announced once, and crowned at every table of the next week."""

from dataclasses import replace
from datetime import datetime

from core.seats import Player
from gopnichky_bot.clock import KYIV
from gopnichky_bot.outbox.news import Crowning
from gopnichky_bot.store.transaction import Transaction

_WEEK = 7


async def turn_the_week(tx: Transaction) -> None:
    """Crown the last week's champions, at the group's first activity in a new week.

    The announcement is not sent by itself: it waits for the bot's next new message.
    """
    group = tx.group
    last = group.crowned_in or 0
    if tx.private or tx.of_friends or not group.counted or last >= tx.week or tx.counting:
        return
    group.crowned_in = tx.week
    tx.notes.leader = None
    ended = datetime.fromordinal(last + _WEEK).replace(tzinfo=KYIV).timestamp() if last else None
    for banned in await tx.bans.in_force(ended):
        await tx.absences.exclude_from_crown(banned, last)
    crowning = await tx.rankings.champions_before(tx.week)
    if crowning and crowning.champions and crowning.week >= last:
        tx.notes.crowning = crowning
    if tx.live:
        tx.live.table = replace(tx.live.table, crowned=await wearers(tx))


def announced(tx: Transaction, crowning: Crowning, item_id: int) -> None:
    """Note that an outbox item has announced the crowning. A lobby keeps it through every edit."""
    if crowning == tx.notes.crowning:
        tx.notes.crowning = None
        if lobby := tx.outbox.find(item_id):
            lobby.crowning = crowning


async def wearers(tx: Transaction) -> tuple[Player, ...]:
    crowning = None if tx.private else await tx.rankings.champions_before(tx.week)
    return crowning.champions if crowning and crowning.week == tx.week - _WEEK else ()
