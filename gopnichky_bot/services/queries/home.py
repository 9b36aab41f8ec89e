"""What a person's home shows. Nothing here writes or takes a lock."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from core.invitation import Invitation
from core.ladder import Climb
from core.seats import Player
from core.standings import week_of
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.outbox.items import Notice
from gopnichky_bot.services.chips.wallets import staked_chips
from gopnichky_bot.services.queries.records import PAGE_SIZE, Page
from gopnichky_bot.store.home import UNREADABLE, Home, LateGame, Membership
from gopnichky_bot.store.transaction import GroupState

_LATEST_GAMES = 5


@dataclass(frozen=True)
class InGroup:
    chat_id: int
    title: str
    free: int
    staked: int
    place: int | None
    invitation: Invitation | None
    """The newest that they may accept, or else their own."""
    message: int | None
    """The bot's message that is most worth going to."""


@dataclass(frozen=True)
class Overview:
    tables: list[GroupState]
    unseen: list[LateGame]
    climb: Climb
    groups: Page[InGroup]
    games: list[LateGame]


async def tables_of(home: Home, player: Player) -> list[GroupState]:
    """Those with other people first, as only there does anyone wait."""
    found = []
    for group in await home.naming_them_at_the_table():
        with suppress(*UNREADABLE):
            if group.table().table.seats_player(player):
                found.append(group)
    return sorted(found, key=lambda group: (group.private, -(group.group.saved_at or 0)))


async def overview(home: Home, player: Player, page: int, now: float) -> Overview:
    known = sorted(await home.groups(now), key=lambda x: (-x.played_at, -x.group_id))
    private = [x.group_id for x in known if x.private]
    shared = [x.group_id for x in sorted(known, key=lambda x: not x.inviting) if not x.private]
    shown, later = shared[page * PAGE_SIZE :][:PAGE_SIZE], shared[(page + 1) * PAGE_SIZE :]
    found = await home.memberships(private + shown, week_of(kyiv_day(now)), now)
    climb, unseen = Climb(), []
    for own in (found[group_id] for group_id in private if group_id in found):
        with suppress(*UNREADABLE):
            climb = own.career.climb
            unseen = await home.games(own.group.group_id, own.group.notes.unseen)
    listed = [x for key in shown if key in found for x in _in_group(found[key], player, now)]
    lately = [x.group_id for x in known[:_LATEST_GAMES]]
    games = await home.latest_games(lately, _LATEST_GAMES)
    return Overview(
        await tables_of(home, player), unseen, climb, Page(listed, page, bool(later)), games
    )


def _in_group(own: Membership, player: Player, now: float) -> Iterator[InGroup]:
    group = own.group
    with suppress(*UNREADABLE):
        shut = (
            own.banned or group.group.blocked or group.outbox.suspended or group.notes.bot_removed
        )
        standing = [] if shut else group.notes.standing_invitations(now)
        theirs = [x for x in standing if x.host.id == player.id]
        invitation = next(reversed(theirs + [x for x in standing if x.is_for(player)]), None)
        staked, message = staked_chips(group, player), _message(group, invitation)
        chat_id, title = group.chat_id or 0, group.group.title
        yield InGroup(chat_id, title, own.chips, staked, own.place, invitation, message)


def _message(group: GroupState, invitation: Invitation | None) -> int | None:
    notices = [
        queued
        for queued in group.outbox.messages
        if isinstance(queued.body, Notice)
        and invitation
        and queued.body.invitation.tag == invitation.tag
    ]
    places = *notices, group.outbox.board, group.notes.last_game
    return next((place.message for place in places if place and place.message), None)
