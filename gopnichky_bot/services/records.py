"""Looking things up: standings, history, statistics and past games. Nothing here writes."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Generic, TypeVar

from core.seats import Player
from core.table import Table
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.outbox.letters import Chart
from gopnichky_bot.services.refusals import GroupsOnly, KeyIsSecret, NoGamesYet, NoSuchGame
from gopnichky_bot.services.wallets import bonus_helps, free_chips, staked_chips
from gopnichky_bot.store.ledger import Line, Reason, Wallet, wallet
from gopnichky_bot.store.transaction import Transaction

T = TypeVar("T")

PAGE_SIZE = 10
CHART_LINES = 400
CHART_POINTS = 200
_RECENT_TABLES = 12


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    number: int
    """From 0."""
    more: bool


@dataclass(frozen=True)
class Standing:
    owner: Player
    free: int
    staked: int
    place: int

    @property
    def chips(self) -> int:
        return self.free + self.staked


@dataclass(frozen=True)
class Balance:
    standing: Standing
    rivals: int
    bonus_helps: bool


@dataclass(frozen=True)
class Holding:
    group_title: str
    free: int
    staked: int


@dataclass(frozen=True)
class Statistics:
    games: int
    wins: int
    net: int
    best_pot: int
    """The largest gain in one game, less its stake."""
    streak: int
    best_streak: int
    chart: Chart | None


async def balance(tx: Transaction, player: Player) -> Balance:
    free = await free_chips(tx, player)
    everyone = await _standings(tx, Wallet(player, free))
    own = next(standing for standing in everyone if standing.owner.id == player.id)
    return Balance(own, len(everyone) - 1, await bonus_helps(tx, player, free))


async def top(tx: Transaction, page: int) -> Page[Standing]:
    if tx.private:
        raise GroupsOnly
    return _page(await _standings(tx), page)


async def holdings(tx: Transaction, player: Player, page: int) -> Page[Holding]:
    wallets = _page(await tx.wallets_everywhere(player), page)
    held = []
    for state, free in wallets.items:
        staked = 0
        with suppress(ValueError):  # one damaged table must not hide the other groups
            staked = staked_chips(state, player)
        held.append(Holding(state.group.title, free, staked))
    return Page(held, wallets.number, wallets.more)


async def history(
    tx: Transaction, player: Player, page: int
) -> tuple[Page[Line], dict[str, Player]]:
    """A page of ledger lines, and the owners of any wallets at their other ends."""
    lines = _page(await tx.ledger.lines(wallet(player), (page + 1) * PAGE_SIZE + 1), page)
    gifts = any(line.reason is Reason.GIFT for line in lines.items)
    others = await tx.ledger.wallets() if gifts else []
    return lines, {wallet(other.owner): other.owner for other in others}


async def statistics(tx: Transaction, player: Player) -> Statistics:
    games = await tx.archive.games_of(player)
    streaks = [len(list(run)) for won, run in groupby(game.won for game in games) if won]
    return Statistics(
        games=len(games),
        wins=sum(streaks),
        net=sum(game.payout - game.stake for game in games),
        best_pot=max([0, *(game.payout - game.stake for game in games)]),
        streak=streaks[-1] if games and games[-1].won else 0,
        best_streak=max(streaks, default=0),
        chart=await _chart(tx, player) if tx.house_rules.pictures else None,
    )


async def recent_players(tx: Transaction, most: int) -> list[Player]:
    """Those at the latest tables first, then anyone else with a wallet."""
    tables = [*([tx.live.table] if tx.live else []), *await tx.archive.latest(_RECENT_TABLES)]
    people = {person.id: person for table in tables for person in table.people}
    # A wallet has its owner's latest name.
    for found in (*await tx.ledger.wallets(among=people), *await tx.ledger.wallets(most=most)):
        people[found.owner.id] = found.owner
    return list(people.values())[:most]


async def past_table(tx: Transaction, number: int | None) -> Table:
    if table := await tx.archive.table(number):
        return table
    if tx.live and number in (None, tx.live.table.number):
        raise KeyIsSecret
    raise NoGamesYet if number is None else NoSuchGame


async def _standings(tx: Transaction, *unopened: Wallet) -> list[Standing]:
    """Richest first. Equal fortunes share a place."""
    wallets = {w.owner.id: w for w in (*unopened, *await tx.ledger.wallets())}
    rows = [(w.owner, w.balance, staked_chips(tx, w.owner)) for w in wallets.values()]
    rows.sort(key=lambda row: (-row[1] - row[2], row[0].id))
    places: dict[int, int] = {}
    return [
        Standing(owner, free, staked, places.setdefault(free + staked, place))
        for place, (owner, free, staked) in enumerate(rows, 1)
    ]


async def _chart(tx: Transaction, player: Player) -> Chart | None:
    lines = await tx.ledger.lines(wallet(player), CHART_LINES)
    if staked := staked_chips(tx, player):  # still theirs, so not a loss
        number = tx.table().table.number
        since = next((n for n, line in enumerate(lines) if line.game == number), len(lines))
        later = [replace(line, balance=line.balance + staked) for line in lines[:since]]
        lines = later + [line for line in lines[since:] if line.game != number]
    # One point per game, at its last line, or every stake would draw a dip.
    by_game = groupby(lines, key=lambda line: line.game or id(line))
    points = [next(run) for _, run in by_game][:CHART_POINTS][::-1]
    if len(points) < 2:
        return None
    balances = tuple(point.balance for point in points)
    return Chart(balances, kyiv_day(points[0].at), kyiv_day(points[-1].at))


def _page(items: list[T], number: int) -> Page[T]:
    """The last page stands in for any past it."""
    number = min(number, max(0, len(items) - 1) // PAGE_SIZE)
    end = (number + 1) * PAGE_SIZE
    return Page(items[end - PAGE_SIZE : end], number, more=len(items) > end)
