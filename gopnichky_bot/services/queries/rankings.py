"""Looking up the week's table, the ratings and past champions. Nothing here writes."""

from dataclasses import dataclass, replace

from core.career import Career
from core.rating import LISTED_DAYS, Rating
from core.seats import Player
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.outbox.news import Crowning
from gopnichky_bot.services.queries.records import PAGE_SIZE, Page
from gopnichky_bot.store.rows.rankings import Ranking
from gopnichky_bot.store.transaction import Transaction

_HALL_OF_FAME = 8  # weeks
_MOST_ON_THE_WAY = 8


@dataclass(frozen=True)
class Row:
    player: Player
    value: int
    place: int


@dataclass(frozen=True)
class Listing:
    page: Page[Row]
    own: Row | None
    """The asker's row, or None if they are not ranked."""
    career: Career
    """The asker's career."""
    counting: bool
    """Older games have yet to be counted."""
    provisional_ratings: tuple[tuple[Player, Rating], ...] = ()
    """People whose ratings are still too provisional to be listed."""


async def week(tx: Transaction, asker: Player | None, page: int) -> Listing:
    return await _listing(tx, tx.rankings.week(tx.week), asker, page)


async def rating(tx: Transaction, asker: Player | None, page: int) -> Listing:
    since = kyiv_day(tx.now).toordinal() - LISTED_DAYS
    listing = await _listing(tx, tx.rankings.rating(since), asker, page)
    coming = (
        [] if listing.page.more else await tx.rankings.provisional_ratings(since, _MOST_ON_THE_WAY)
    )
    return replace(
        listing, provisional_ratings=tuple(sorted(coming, key=lambda row: -row[1].games))
    )


async def hall_of_fame(tx: Transaction) -> list[Crowning]:
    """The champions of the latest weeks, newest first."""
    hall, before = [], tx.week
    for _ in range(_HALL_OF_FAME):
        if not (crowning := await tx.rankings.champions_before(before)):
            break
        hall.append(crowning)
        before = crowning.week
    return [crowning for crowning in hall if crowning.champions]


async def _listing(tx: Transaction, ranking: Ranking, asker: Player | None, page: int) -> Listing:
    found = await ranking.stretch(page * PAGE_SIZE, PAGE_SIZE + 1)
    if page and not found:  # the list has grown shorter, as on a Monday
        return await _listing(tx, ranking, asker, 0)
    places = {found[0][1]: 1 + await ranking.above(found[0][1])} if page else {}
    rows = [
        Row(player, value, places.setdefault(value, place))
        for place, (player, value) in enumerate(found[:PAGE_SIZE], page * PAGE_SIZE + 1)
    ]
    own = next((row for row in rows if asker and row.player.id == asker.id), None)
    if asker and not own and (value := await ranking.value_of(asker.id)) is not None:
        own = Row(asker, value, 1 + await ranking.above(value))
    career = await tx.standings.career(asker.id) if asker else Career()
    return Listing(Page(rows, page, more=len(found) > PAGE_SIZE), own, career, tx.counting)
