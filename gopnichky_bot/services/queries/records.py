"""Looking things up: standings, history, statistics and past games. Nothing here writes."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Generic, TypeVar

from core.career import Career, Rivalry
from core.invitation import Invitation
from core.seats import Player
from core.table import Table
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.outbox.items import Chart
from gopnichky_bot.services.chips.wallets import (
    bonus_helps,
    chips_at_the_table,
    chips_in_duels,
    chips_in_play,
    free_chips,
)
from gopnichky_bot.services.refusals import (
    GroupsOnly,
    KeyIsSecret,
    NoGamesYet,
    NoSuchGame,
    NothingToReview,
)
from gopnichky_bot.services.subscribers import calls, invitations
from gopnichky_bot.store.home import Home
from gopnichky_bot.store.rows.ledger import OPENING_CHIPS, Line, Reason, owner_of, wallet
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
    """Pages are numbered from 0."""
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
    in_duels: int
    """The part of the staked chips that is in unhurried duels."""
    invitations: list[Invitation]
    calls_lapsed: bool


@dataclass(frozen=True)
class Holding:
    group_title: str
    free: int
    staked: int
    in_duels: int
    inviting: bool


@dataclass(frozen=True)
class Statistics:
    career: Career | None
    """None while older games are being counted."""
    chart: Chart | None
    rival: tuple[Player, Rivalry] | None = None
    playing: bool = False


async def balance(tx: Transaction, player: Player) -> Balance:
    free = await free_chips(tx, player)
    seated = await _seated(tx, apart=player)
    rivals = len(seated) + await tx.ledger.count_wallets(_ids(player, seated))
    own = await _placed(tx, player, free, seated)
    return Balance(
        own,
        rivals,
        await bonus_helps(tx, player, free),
        await chips_in_duels(tx, player),
        invitations.all_of(tx, player),
        await calls.have_lapsed(tx, player),
    )


async def standing_of(tx: Transaction, player: Player) -> Standing:
    """The player's chips and place. With no wallet yet, they have the opening chips and place 0."""
    if tx.private:
        raise GroupsOnly
    if (free := await tx.ledger.balance(wallet(player))) is None:
        return Standing(player, OPENING_CHIPS, 0, 0)
    return await _placed(tx, player, free, await _seated(tx, apart=player))


async def top(tx: Transaction, page: int) -> Page[Standing]:
    """Richest first. Equal fortunes share a place. Only this page's wallets are read."""
    if tx.private:
        raise GroupsOnly
    seated = await _seated(tx)
    apart = [standing.owner.id for standing in seated]
    if page:  # the last page stands in for any past it
        everyone = len(seated) + await tx.ledger.count_wallets(apart)
        page = min(page, max(0, everyone - 1) // PAGE_SIZE)
    # Seated people's stakes count, so they may rank anywhere: read enough wallets on either side.
    start = page * PAGE_SIZE
    skip = max(0, start - len(seated))
    wallets = await tx.ledger.richest(apart, skip, start - skip + PAGE_SIZE + 1)
    rows = [*seated, *(Standing(found.owner, found.balance, 0, 0) for found in wallets)]
    rows.sort(key=lambda row: (-row.chips, row.owner.id))
    rows = rows[start - skip :]
    places = {rows[0].chips: await _place(tx, rows[0].chips, seated, apart)} if rows else {}
    placed = [
        replace(row, place=places.setdefault(row.chips, place))
        for place, row in enumerate(rows[:PAGE_SIZE], start + 1)
    ]
    return Page(placed, page, more=len(rows) > PAGE_SIZE)


async def who_has_played(tx: Transaction, standings: list[Standing]) -> set[int]:
    """The ids of those who have finished a game here, or have a stake in one."""
    staking = {standing.owner.id for standing in standings if standing.staked}
    return staking | await tx.archive.players_among([standing.owner.id for standing in standings])


async def holdings(tx: Transaction, player: Player, page: int) -> Page[Holding]:
    wallets = _page(await tx.wallets_everywhere(player), page)
    in_duels = await Home(tx.connection, player.id).duel_stakes()
    held = []
    for state, free in wallets.items:
        staked, inviting = 0, False
        with suppress(ValueError):  # one damaged table must not hide the other groups
            staked = chips_at_the_table(state, player)
            standing = state.notes.standing_invitations(tx.now)
            inviting = any(invitation.host.id == player.id for invitation in standing)
        held.append(Holding(state.group.title, free, staked, in_duels[state.group_id], inviting))
    return Page(held, wallets.number, wallets.more)


async def history(
    tx: Transaction, player: Player, page: int
) -> tuple[Page[Line], dict[str, Player]]:
    """A page of ledger lines, and the owners of any wallets at their other ends."""
    lines = _page(await tx.ledger.lines(wallet(player), (page + 1) * PAGE_SIZE + 1), page)
    ends = [line.other for line in lines.items if line.reason is Reason.GIFT]
    others = await tx.ledger.wallets(among=list(map(owner_of, ends))) if ends else []
    series = await tx.archive.tournaments({line.game for line in lines.items if line.game})
    if tx.live and tx.live.table.terms.tournament:
        series.add(tx.live.table.pot_number)
    marked = [replace(line, tournament=line.game in series) for line in lines.items]
    lines = replace(lines, items=marked)
    return lines, {wallet(other.owner): other.owner for other in others}


async def statistics(tx: Transaction, player: Player) -> Statistics:
    chart = await _chart(tx, player) if tx.house_rules.pictures else None
    if tx.counting:
        return Statistics(None, chart)
    career = await tx.standings.career(player.id)
    rival = await tx.rankings.rival_of(player.id)
    at_the_table = tx.live and tx.live.table.game and tx.live.table.seats_player(player)
    playing = bool(at_the_table or await tx.duels.in_play(player.id))
    return Statistics(career, chart, rival, playing)


async def recent_players(tx: Transaction, most: int) -> list[Player]:
    """The people at the latest tables first, then anyone else with a wallet. None has left."""
    tables = [*([tx.live.table] if tx.live else []), *await tx.archive.latest(_RECENT_TABLES)]
    people = {person.id: person for table in tables for person in table.people}
    people = {who: person for who, person in people.items() if not person.erased}
    # A wallet has its owner's latest name.
    for found in (*await tx.ledger.wallets(among=people), *await tx.ledger.richest((), 0, most)):
        people[found.owner.id] = found.owner
    present = await tx.absences.present(people)
    return [person for person in people.values() if person.id in present][:most]


async def past_table(tx: Transaction, number: int | None) -> Table:
    if table := await tx.archive.table(number):
        return table
    if number and await tx.duels.find(number):
        raise KeyIsSecret
    live = tx.live.table if tx.live else None
    if live and (number is None or live.number <= number <= live.number + len(live.later)):
        raise KeyIsSecret
    raise NoGamesYet if number is None else NoSuchGame


async def finished_game(tx: Transaction, number: int | None) -> Table:
    with suppress(KeyIsSecret):
        table = await past_table(tx, number)
        if table.begun:
            return table
    raise NothingToReview


async def game_to_review(
    tx: Transaction, asker: Player, number: int | None, group_id: int | None
) -> tuple[Table, int, str | None]:
    """The game, its group's id, and that group's title if it is not this one.

    In a private chat, the last game is the person's own last game, wherever it was, and `group_id`
    may name the group of a duel of theirs.
    """
    home, games = Home(tx.connection, asker.id), []
    if group_id and number:
        games = await home.games(group_id, [number])
    elif tx.private and number is None:
        games = await home.latest_games(await home.groups(tx.now))
    for game in games:
        if game.table.begun and game.table.seats_player(asker):
            elsewhere = None if game.group_id == tx.group_id else game.group_title
            return game.table, game.group_id, elsewhere
    if group_id:
        raise NothingToReview
    return await finished_game(tx, number), tx.group_id, None


async def _seated(tx: Transaction, apart: Player | None = None) -> list[Standing]:
    """The standings of the people with a stake at the live table or in a duel, with no places."""
    stakes = Counter(await tx.duels.stakes())
    if tx.live and (stake := tx.live.table.terms.stake):
        stakes.update({person.id: stake for person in tx.live.table.people})
    if apart:
        del stakes[apart.id]
    wallets = await tx.ledger.wallets(among=await tx.absences.present(stakes)) if stakes else []
    return [Standing(found.owner, found.balance, stakes[found.owner.id], 0) for found in wallets]


async def _placed(tx: Transaction, player: Player, free: int, seated: list[Standing]) -> Standing:
    staked = await chips_in_play(tx, player)
    place = await _place(tx, free + staked, seated, _ids(player, seated))
    return Standing(player, free, staked, place)


def _ids(player: Player, seated: list[Standing]) -> list[int]:
    return [player.id, *(other.owner.id for other in seated)]


async def _place(tx: Transaction, chips: int, seated: list[Standing], apart: list[int]) -> int:
    richer = await tx.ledger.count_wallets(apart, above=chips)
    return 1 + richer + sum(other.chips > chips for other in seated)


async def _chart(tx: Transaction, player: Player) -> Chart | None:
    open_pots = {state.duel.table.number for state in await tx.duels.in_play(player.id)}
    if tx.live:
        open_pots.add(tx.live.table.pot_number)
    # A stake in an open pot is still theirs, so it is not drawn as a loss.
    staked, lines = await chips_in_play(tx, player), []
    for line in await tx.ledger.lines(wallet(player), CHART_LINES):
        if line.game in open_pots:
            staked += line.change
        else:
            lines.append(replace(line, balance=line.balance + staked))
    # One point per game, at its last line, or every stake would draw a dip.
    by_game = groupby(lines, key=lambda line: line.game or id(line))
    points = [next(run) for _, run in by_game][:CHART_POINTS][::-1]
    if len(points) < 2:
        return None
    balances = tuple(point.balance for point in points)
    return Chart(balances, kyiv_day(points[0].at), kyiv_day(points[-1].at))


def _page(items: list[T], number: int) -> Page[T]:
    """One page of the items. A number past the end gives the last page."""
    number = min(number, max(0, len(items) - 1) // PAGE_SIZE)
    end = (number + 1) * PAGE_SIZE
    return Page(items[end - PAGE_SIZE : end], number, more=len(items) > end)
