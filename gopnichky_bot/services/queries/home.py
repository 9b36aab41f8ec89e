"""What a person's home shows. Nothing here writes or takes a lock."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from core.invitation import Invitation
from core.ladder import Climb
from core.seats import Player, Terms
from core.standings import week_of
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.services.chips.wallets import chips_at_the_table
from gopnichky_bot.services.queries import duels
from gopnichky_bot.services.queries.duels import DuelView
from gopnichky_bot.services.queries.records import PAGE_SIZE, Page
from gopnichky_bot.services.solo import progress
from gopnichky_bot.state.notes import Notes
from gopnichky_bot.store.home import UNREADABLE, Home, Membership, RecentGame
from gopnichky_bot.store.rows.friend_links import FriendLink, FriendLinks
from gopnichky_bot.store.transaction import GroupState


@dataclass(frozen=True)
class InGroup:
    chat_id: int
    title: str
    free: int
    staked: int
    place: int | None
    invitation: Invitation | None
    """The newest invitation that the person may accept, or else their own."""
    message: int | None
    """The message to link to: that invitation's, or else the board, or else the last game's."""
    lobby: Terms | None
    """The terms of an open lobby that the person could join."""


@dataclass(frozen=True)
class Overview:
    tables: list[GroupState]
    duels: list[DuelView]
    links: list[FriendLink]
    unseen: list[RecentGame]
    climb: Climb
    groups: Page[InGroup]
    games: list[RecentGame]
    notes: Notes
    """Those of the person's private chat."""
    progress_is_behind: bool
    today: int


async def tables_of(home: Home, player: Player) -> list[GroupState]:
    """The groups where the player sits, or is awaited for a rematch. Group chats come first."""
    found = []
    for group in await home.groups_whose_table_names_them():
        with suppress(*UNREADABLE):
            live = group.table()
            asked = live.rematch_of.rivals if live.rematch_of and not live.table.game else ()
            if any(person.id == player.id for person in (*live.table.people, *asked)):
                found.append(group)
    return sorted(found, key=lambda group: (group.private, -(group.group.saved_at or 0)))


async def overview(home: Home, player: Player, page: int, now: float) -> Overview:
    known = await home.groups(now)
    private = [group.group_id for group in known if group.chat_id == player.id]
    inviting_first = sorted(known, key=lambda group: not group.inviting)
    shared = [group.group_id for group in inviting_first if (group.chat_id or 0) < 0]
    shown = shared[page * PAGE_SIZE :][:PAGE_SIZE]
    later = shared[(page + 1) * PAGE_SIZE :]
    found = await home.memberships(private + shown, week_of(kyiv_day(now)), now)
    climb = Climb()
    unseen: list[RecentGame] = []
    notes, is_behind = Notes(), False
    for own in (found[group_id] for group_id in private if group_id in found):
        with suppress(*UNREADABLE):
            climb = own.career.climb
            notes, is_behind = own.group.notes, progress.is_behind(own.group)
            unseen = await home.games(own.group.group_id, notes.unseen)
    in_duels = await home.duel_stakes()
    listed: list[InGroup] = []
    for group_id in shown:
        if group_id in found:
            listed.extend(_in_group(found[group_id], player, in_duels[group_id], now))
    games = await home.latest_games(known)
    links = await FriendLinks(home.connection, now).of(player.id)
    tables, in_play = await tables_of(home, player), await duels.in_play(home, player, now)
    groups, today = Page(listed, page, bool(later)), kyiv_day(now).toordinal()
    return Overview(tables, in_play, links, unseen, climb, groups, games, notes, is_behind, today)


def _in_group(own: Membership, player: Player, in_duels: int, now: float) -> Iterator[InGroup]:
    """Yield the group's entry in the person's home, or nothing if the group is unreadable."""
    group = own.group
    with suppress(*UNREADABLE):
        shut = (
            own.banned or group.group.blocked or group.outbox.suspended or group.notes.bot_removed
        )
        standing = [] if shut else group.notes.standing_invitations(now)
        hosted = [invitation for invitation in standing if invitation.host.id == player.id]
        acceptable = [
            it
            for it in standing
            if it.is_for(player) and group.house_rules.allows_stake(it.terms.stake)
        ]
        invitation = next(reversed(acceptable or hosted), None)
        staked = chips_at_the_table(group, player) + in_duels
        message = _message(group, invitation)
        chat_id = group.chat_id or 0
        title = group.group.title
        lobby = None if shut else _lobby_to_join(group, player)
        yield InGroup(chat_id, title, own.chips, staked, own.place, invitation, message, lobby)


def _lobby_to_join(group: GroupState, player: Player) -> Terms | None:
    table = group.live.table if group.live else None
    if table is None or table.game or table.seats_player(player):
        return None
    return table.terms if table.challenges(player) or not table.challenged else None


def _message(group: GroupState, invitation: Invitation | None) -> int | None:
    notice = group.outbox.notice_of(invitation) if invitation else None
    places = notice, group.outbox.board, group.notes.last_game
    return next((place.message for place in places if place and place.message), None)
