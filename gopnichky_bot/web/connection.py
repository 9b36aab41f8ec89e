"""One open page: its moves come in on a WebSocket, and its frames go out on it."""

import asyncio
import logging
import time
from asyncio import FIRST_COMPLETED
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NoReturn, TypeVar

from aiohttp import WSMsgType, web
from pydantic_core import to_json

from core.refusals import Refusal
from core.table import Table
from gopnichky_bot.link_tokens import LinkTokens, TableRef
from gopnichky_bot.runtime.inbound.rate_limiter import RateLimiter
from gopnichky_bot.services.play import page
from gopnichky_bot.services.unit_of_work import DuplicateRequest, UnitOfWork
from gopnichky_bot.state.duels import DuelState
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import GroupState, Transaction
from gopnichky_bot.views.game import answers
from gopnichky_bot.views.page import labels
from gopnichky_bot.views.page.duel import duel_frame
from gopnichky_bot.views.page.felt import Json
from gopnichky_bot.views.page.past import PastTableNotes, past_frame
from gopnichky_bot.views.page.table import Viewer, live_frame
from gopnichky_bot.views.refusals import reason
from gopnichky_bot.web import moves
from gopnichky_bot.web.feeds import GroupFeed, GroupFeeds
from gopnichky_bot.web.moves import Move, Said
from gopnichky_bot.web.receiving import receive_text
from gopnichky_bot.web.signin import SignedIn

log = logging.getLogger(__name__)

T = TypeVar("T")

_SILENCE_SECONDS = 12  # a page pings every 5
# The rate limiter counts each socket as if it were a person, under an id below any real one.
_SOCKET_IDS = count(-1, -1)


class Rejected(Exception):
    """Turns a page away for good, with the words to show. A page that is cut off reconnects."""


@dataclass(frozen=True)
class Shared:
    """What every connection shares."""

    groups: Groups
    feeds: GroupFeeds
    unit_of_work: UnitOfWork
    rate_limiter: RateLimiter
    link_tokens: LinkTokens
    new_key: Callable[[], str]


class Connection:
    def __init__(
        self,
        shared: Shared,
        socket: web.WebSocketResponse,
        table_ref: TableRef,
        signed_in: SignedIn | None,
    ) -> None:
        self._shared = shared
        self._socket = socket
        self._signed_in = signed_in
        self._feed = GroupFeed()
        self._socket_id = next(_SOCKET_IDS)
        self.person = signed_in.person if signed_in else None
        self.table_ref = table_ref
        self.news = asyncio.Event()
        self.dismissed = ""
        """If set, the page is to be rejected with these words."""
        self._past: Table | None = None
        self.follows = False
        """Whether to go on to the next table at which the person sits."""
        self._wants_a_rematch = False
        self._heard_at = shared.groups.clock.now()
        self._arrived_at: TableRef | None = None
        self._moved_on = asyncio.Event()
        self._shown: Json = {}
        self._silent_since = time.monotonic()
        """When the page last sent anything, or last had a move handled.

        A page that stops reading soon times out too, as its next answer cannot be written.
        """

    @property
    def at_a_live_table(self) -> bool:
        """Whether the person has a seat at the table, and the table has yet to end."""
        live = self._feed.group.live if self._feed.group else None
        here = live and live.table.tag == self.table_ref.tag
        return bool(live and here and self.person and live.table.seats_player(self.person))

    async def enter(self, feed: GroupFeed) -> bool:
        """Attach to the group's feed. Returns whether the person has a seat at the table."""
        self._feed = feed
        await self._shared.feeds.open(self.table_ref.group_id, self.table_ref.tag)
        table = await self._table()
        return bool(self.person and table.seats_player(self.person))

    async def run(self) -> NoReturn:
        """Serve the page until it goes, then raise the reason.

        A slow page skips to the newest frame.
        """
        self.news.set()
        await self._pong()
        tasks = [
            asyncio.create_task(work())
            for work in (self._listen, self._send_frames, self._note_arrivals, self._send_nudges)
        ]
        try:
            while (left := self._seconds_until_timeout()) > 0:
                done, _ = await asyncio.wait(tasks, timeout=left, return_when=FIRST_COMPLETED)
                for task in done:
                    task.result()
            raise TimeoutError
        finally:
            async with self._feed.turn:  # so that no commit is cut short
                for task in tasks:
                    task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _seconds_until_timeout(self) -> float:
        """Silence does not count while the group is committing: the page may be waiting for us."""
        silent = 0 if self._feed.turn.locked() else time.monotonic() - self._silent_since
        return _SILENCE_SECONDS - silent

    async def leave(self) -> None:
        if (person := self.person) and self.at_a_live_table:
            with suppress(DatabaseAway):  # the end of their turn will find them gone
                await self._commit(lambda tx: page.leave(tx, person, self._heard_at))

    # Coming in

    async def _listen(self) -> None:
        while True:
            move = Move.model_validate_json(await receive_text(self._socket, self._admits))
            self._silent_since = time.monotonic()
            if self._signed_in:
                self._signed_in.require_fresh(self._shared.groups.clock.now())
            if move.do == "ping":
                await self._pong()
            else:
                said = await self._answer(move)
                self._silent_since = time.monotonic()
                words = labels.for_the_page(said.words)
                await self._send({"answer": move.id, "words": words, "card": said.card})

    def _admits(self) -> bool:
        return self._shared.rate_limiter.admits(
            self.table_ref.group_id, self._socket_id, command=False
        )

    async def _note_arrivals(self) -> None:
        """Note the person's arrival at each new table, unless a move has done so meanwhile."""
        while await self._moved_on.wait():
            self._moved_on.clear()
            async with self._shared.feeds.background_slots:
                if self._arrived_at is not self.table_ref and not self._past:
                    self._arrived_at = self.table_ref
                    await self._answer(Move(do="here"))

    async def _answer(self, move: Move) -> Said:
        table = await self._table()
        if not (person := self.person) or not table.seats_player(person):
            return Said(labels.ONLY_WATCHING)
        if not self._shared.rate_limiter.admits(self.table_ref.group_id, person.id, command=False):
            return Said(answers.TOO_FAST)
        table_ref = self.table_ref

        async def act(tx: Transaction) -> moves.Words | None:
            words = await moves.make(tx, move, person, table_ref, unhurried=table.terms.unhurried)
            self._heard_at = tx.now
            return words

        if move.do in ("rematch", "series"):
            self.follows = self._wants_a_rematch = True
            self.news.set()
        try:
            words = await self._commit(act, move.request_id(person))
            if move.do == "lay":
                self._arrived_at = table_ref
            return await asyncio.to_thread(words) if words else Said()
        except DuplicateRequest:
            return Said()
        except Refusal as refusal:
            unasked = move.do in ("here", "still")
            return Said() if unasked else Said(reason(refusal, private=self._group.private))
        except DatabaseAway:
            raise
        except Exception:
            log.exception("move set aside group=%s", table_ref.group_id)
            return Said(answers.APOLOGY)

    async def _commit(
        self, use_case: Callable[[Transaction], Awaitable[T]], request_id: int | None = None
    ) -> T:
        # The group's lock comes first, so that a group that is held up takes one permit at most.
        async with self._feed.turn, self._shared.feeds.permit():
            unit_of_work = self._shared.unit_of_work
            return await unit_of_work.run(self.table_ref.group_id, use_case, request_id=request_id)

    # Going out

    async def _send_nudges(self) -> None:
        """Tell the page to look at its person's other games, when one of them needs the person."""
        wanted = asyncio.Event()
        with self._shared.feeds.listening_for(self.person.id if self.person else 0, wanted):
            while await wanted.wait():
                wanted.clear()
                await self._send({"look": True})

    async def _send_frames(self) -> None:
        viewer = None
        while await self.news.wait():
            self.news.clear()
            if self.dismissed:
                raise Rejected(self.dismissed)
            group, shared = self._group, self._shared
            if not viewer:
                token = shared.link_tokens.token("table", self.table_ref)
                viewer = Viewer(self.person, token, group.private)
            live = group.live
            if live and live.table.tag == self.table_ref.tag:
                self.follows = True
                await self._show(live_frame(live, shared.groups.timing, viewer))
                if self._arrived_at is not self.table_ref and self.at_a_live_table:
                    self._moved_on.set()
                continue
            if duel := await self._duel():
                state, duel_time = duel
                now = shared.groups.clock.now()
                await self._show(duel_frame(state, viewer, group.group_id, duel_time, now))
                if self._arrived_at is not self.table_ref:
                    self._moved_on.set()
                continue
            table = await self._table()
            live = self._group.live  # it may have changed during the read
            following = live.table if live else None
            onward = await self._next_table(table, following)
            if self._shown or not onward:
                replay = shared.link_tokens.token("replay", self.table_ref)
                after = PastTableNotes.of(self._group, table, shared.groups.clock.now())
                await self._show(past_frame(table, viewer, replay, following, after))
            if onward:
                self.table_ref = TableRef.of(self.table_ref.group_id, onward)
                self._past = None
                viewer = None
                self.news.set()

    async def _next_table(self, past: Table, live: Table | None) -> Table | None:
        """The tournament's next game, or the table at which the person has sat down since."""
        if past.terms.unhurried:
            return await self._rematch_of(past)
        seated = live and self.follows and self.person and live.seats_player(self.person)
        if seated or (live and live.pot_number == past.pot_number):
            return live
        if past.over and not past.is_final_game:  # the tournament has ended meanwhile
            async with self._shared.feeds.permit():
                return await self._shared.groups.past_table(
                    self.table_ref.group_id, past.number + 1
                )
        return None

    async def _rematch_of(self, past: Table) -> Table | None:
        """The next duel between the same two, if this page has asked for it."""
        if not self._wants_a_rematch:
            return None
        async with self._shared.feeds.permit():
            state = await self._shared.groups.duel_between(self.table_ref.group_id, *past.people)
        self._wants_a_rematch = state is None
        return state.duel.table if state else None

    async def _duel(self) -> tuple[DuelState, float] | None:
        """The unhurried duel that `table_ref` names, if it is in play, and the duels' time."""
        if self._past or not self._group.group.duel_changes:
            return None
        async with self._shared.feeds.permit():
            return await self._shared.groups.duel(self.table_ref)

    async def _table(self) -> Table:
        """The table that `table_ref` names, live or past."""
        group, table_ref = self._group, self.table_ref
        if group.live and group.live.table.tag == table_ref.tag:
            return group.live.table
        if duel := await self._duel():
            return duel[0].duel.table
        if (past := self._past) is None:
            async with self._shared.feeds.permit():
                past = await self._shared.groups.past_table(table_ref.group_id, table_ref.number)
        if past is None or past.tag != table_ref.tag:
            raise Rejected(labels.BAD_LINK)
        if table_ref == self.table_ref:
            self._past = past
        return past

    @property
    def _group(self) -> GroupState:
        if (group := self._feed.group) is None or group.retired:
            raise Rejected(labels.BAD_LINK)
        return group

    async def _show(self, frame: Json) -> None:
        """Send the frame only if it differs.

        Even the arrival of an identical frame would reveal that a rival has changed their card.
        """
        if frame != self._shown:
            self._shown = frame
            await self._send({"frame": frame})

    async def _pong(self) -> None:
        await self._send({"now": self._shared.groups.clock.now()})

    async def _send(self, message: Json) -> None:
        await self._socket.send_frame(to_json(message), WSMsgType.TEXT)
