"""People leaving the group and coming back. Their wallets and careers are kept meanwhile."""

from collections.abc import Collection

from core.rating import LISTED_DAYS
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.services.duels import upheavals
from gopnichky_bot.services.people import moderation
from gopnichky_bot.services.queries import records
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.store.transaction import Transaction

_QUIET_DAYS = 3
_LISTED = 10


async def left(tx: Transaction, player: int) -> None:
    await tx.absences.begin(player, tx.week)
    moderation.remove_from_queue(tx, player)
    await invitations.person_is_gone(tx, player)
    await upheavals.person_is_gone(tx, player)


async def here(tx: Transaction, players: Collection[int]) -> None:
    """Note that people have joined or spoken to the bot. A large group reports no joins."""
    if not tx.private:
        await tx.absences.end(players, tx.week)


async def may_have_left(tx: Transaction) -> set[int]:
    """Those who have not played for days, on /top's first pages or among the latest players."""
    today = kyiv_day(tx.now).toordinal()
    listed = {found.owner.id for found in await tx.ledger.richest((), 0, _LISTED)}
    listed |= {p.id for p, _ in await tx.rankings.rating(today - LISTED_DAYS).stretch(0, _LISTED)}
    listed |= {p.id for p, _ in await tx.rankings.week(tx.week).stretch(0, _LISTED)}
    listed |= {person.id for person in await records.recent_players(tx, _LISTED)}
    careers = (await tx.standings.open(listed, tx.week)).careers
    seated = {person.id for person in tx.live.table.people} if tx.live else set()
    played_lately = {who for who, career in careers.items() if today - career.day < _QUIET_DAYS}
    return listed - seated - played_lately
