"""The newest state of each group with an open page, and the pages to wake when it changes."""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from dataclasses import dataclass, field

from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import GroupState, Transaction

LOOK_SECONDS = 0.1
# Used until another process's commit is seen, which for most bots is never.
_LOOK_SECONDS_ALONE = 0.35
_OTHER_PROCESS_SECONDS = 600
_FEEDS_A_SECOND = 2000  # with more feeds open, other processes' commits are looked for less often
_AT_ONCE = 3
_BACKGROUND_AT_ONCE = 2
_MOST_WAITING = 2000


@dataclass
class GroupFeed:
    group: GroupState | None = None
    listeners: set[asyncio.Event] = field(default_factory=set)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    def show(self, group: GroupState) -> None:
        before, self.group = self.group, group
        if before is None or _visible_part(before) != _visible_part(group):
            for listener in self.listeners:
                listener.set()


class _Permits(asyncio.Semaphore):
    _waiting = 0

    async def __aenter__(self) -> None:
        if self._waiting >= _MOST_WAITING:
            raise DatabaseAway("too many pages are waiting")
        self._waiting += 1
        try:
            await self.acquire()
        finally:
            self._waiting -= 1


class GroupFeeds:
    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self._feeds: dict[int, GroupFeed] = {}
        self._people: dict[int, set[asyncio.Event]] = {}
        self._permits = _Permits(_AT_ONCE)
        self._reading = asyncio.Lock()
        self.background_slots = asyncio.Semaphore(_BACKGROUND_AT_ONCE)
        """Arrivals, departures and home's requests queue here first, so few can delay a move."""
        self._looked_at = self._other_process_seen_at = 0.0

    @contextmanager
    def listening(self, group_id: int, listener: asyncio.Event) -> Iterator[GroupFeed]:
        feed = self._feeds.setdefault(group_id, GroupFeed())
        feed.listeners.add(listener)
        try:
            yield feed
        finally:
            feed.listeners.remove(listener)
            if not feed.listeners:
                del self._feeds[group_id]

    @contextmanager
    def listening_for(self, person: int, listener: asyncio.Event) -> Iterator[None]:
        """Have `listener` set whenever one of this process's commits needs the person."""
        listeners = self._people.setdefault(person, set())
        listeners.add(listener)
        try:
            yield
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._people[person]

    def permit(self) -> AbstractAsyncContextManager[None]:
        """A permit to use the database. They are few, to leave most connections to the chat."""
        return self._permits

    def note_commit(self, tx: Transaction) -> None:
        if feed := self._feeds.get(tx.group_id):
            feed.show(tx)
        for person in tx.wanted:
            for listener in self._people.get(person, ()):
                listener.set()

    async def open(self, group_id: int, tag: str) -> None:
        """Read the group for a newly opened page, unless the feed already has its live table."""
        async with self._reading:
            group = self._feeds[group_id].group
            if not (group and group.live and group.live.table.tag == tag):
                await self.refresh(group_id)

    async def refresh(self, group_id: int) -> None:
        if feed := self._feeds.get(group_id):
            async with self.permit():
                before = feed.group
                group = await self._groups.peek(group_id)
            if group and feed.group is before:  # otherwise our own commit has overtaken the read
                feed.show(group)

    async def step(self, now: float) -> None:
        """Look for other processes' commits. LISTEN would not work on SQLite or behind a pooler."""
        alone = abs(now - self._other_process_seen_at) > _OTHER_PROCESS_SECONDS
        pause = max(len(self._feeds) / _FEEDS_A_SECOND, _LOOK_SECONDS_ALONE if alone else 0)
        if not self._feeds or abs(now - self._looked_at) < pause:
            return
        self._looked_at = now
        known = {key: feed.group for key, feed in self._feeds.items()}
        for group_id, saved_at in (await self._groups.last_saved(known)).items():
            feed, group = self._feeds.get(group_id), known[group_id]
            if feed and group and feed.group is group and group.group.saved_at != saved_at:
                self._other_process_seen_at = now
                with suppress(DatabaseAway):  # one group's newer format must not hold up the rest
                    await self.refresh(group_id)


def _visible_part(state: GroupState) -> object:
    """The part of a group's state that pages depend on. The outbox is not in it."""
    group = state.group
    invitations = group.notes and '"invitations":[{' in group.notes and group.notes
    return group.live, group.deadline, state.retired, group.duel_changes, invitations
