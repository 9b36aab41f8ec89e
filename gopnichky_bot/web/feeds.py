"""The newest state of each group that someone is watching, and who is to hear of a change."""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from dataclasses import dataclass, field

from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import GroupState

LOOK_SECONDS = 0.1
_LOOK_SECONDS_ALONE = 0.35  # until another process's work is seen, which most bots never have
_COMPANY_SECONDS = 600
_FEEDS_A_SECOND = 2000  # with more rooms open, other processes' work is looked for less often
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
        if before is None or _face(before) != _face(group):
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
        self._permits = _Permits(_AT_ONCE)
        self._reading = asyncio.Lock()
        self.background_slots = asyncio.Semaphore(_BACKGROUND_AT_ONCE)
        """Comings and goings queue here first, so that a move waits behind very few of them."""
        self._looked_at = self._company_at = 0.0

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

    def permit(self) -> AbstractAsyncContextManager[None]:
        """To use the database. So few are given that most connections are always the chat's."""
        return self._permits

    def note_commit(self, group: GroupState) -> None:
        if feed := self._feeds.get(group.group_id):
            feed.show(group)

    async def open(self, group_id: int, tag: str) -> None:
        """For a page that has just come. Its table's other pages may have had it read already."""
        async with self._reading:
            group = self._feeds[group_id].group
            if not (group and group.live and group.live.table.tag == tag):
                await self.refresh(group_id)

    async def refresh(self, group_id: int) -> None:
        if feed := self._feeds.get(group_id):
            async with self.permit():
                before = feed.group
                group = await self._groups.peek(group_id)
            if group and feed.group is before:  # or a commit of our own has overtaken the read
                feed.show(group)

    async def step(self, now: float) -> None:
        """Look for other processes' commits. LISTEN would not work on SQLite or behind a pooler."""
        alone = abs(now - self._company_at) > _COMPANY_SECONDS
        pause = max(len(self._feeds) / _FEEDS_A_SECOND, _LOOK_SECONDS_ALONE * alone)
        if not self._feeds or abs(now - self._looked_at) < pause:
            return
        self._looked_at = now
        known = {key: feed.group for key, feed in self._feeds.items()}
        for group_id, saved_at in (await self._groups.last_saved(known)).items():
            feed, group = self._feeds.get(group_id), known[group_id]
            if feed and group and feed.group is group and group.group.saved_at != saved_at:
                self._company_at = now
                with suppress(DatabaseAway):  # one group's newer format must not hold up the rest
                    await self.refresh(group_id)


def _face(state: GroupState) -> object:
    """It changes whenever a page may have to. The outbox alone does not count."""
    return state.group.live, state.group.deadline, state.group.chat_id
