"""Running a use case: one commit, or a refusal that changes nothing. It needs no Telegram."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from typing import TypeVar
from weakref import WeakValueDictionary

from core.refusals import Refusal
from gopnichky_bot.services import slow_work
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.transaction import Transaction

T = TypeVar("T")

QUEUE_SECONDS = 10


class DuplicateRequest(Exception):
    """This request has been carried out before."""


class UnitOfWork:
    def __init__(
        self,
        groups: Groups,
        *,
        by_id: bool = False,
        permit: Callable[[], AbstractAsyncContextManager[None]] = nullcontext,
    ) -> None:
        """With `by_id`, `run` takes a group's own id in place of its chat's id.

        A `permit` is held for each transaction, but not while slow work is done between two.
        """
        self._permit = permit
        self._lock: Callable[[int], AbstractAsyncContextManager[Transaction]]
        self._lock = groups.by_id if by_id else groups.by_chat
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self,
        chat_id: int,
        use_case: Callable[[Transaction], Awaitable[T]],
        *,
        request_id: int | None = None,
        if_refused: Callable[[Transaction, Refusal], Awaitable[T]] | None = None,
    ) -> T:
        """Run the use case under the group's lock, and return its result once it is committed.

        A repeated `request_id` raises `DuplicateRequest`. A refusal undoes everything, and is then
        raised, or given to `if_refused` in a new commit.
        """

        async def commit(act: Callable[[Transaction], Awaitable[T]]) -> T:
            while True:
                try:
                    async with self._permit(), self._lock(chat_id) as tx:
                        if request_id is not None and not await tx.note_update(request_id):
                            raise DuplicateRequest
                        return await act(tx)
                except slow_work.NotReady as needed:
                    await slow_work.wait_for(needed.work)

        async with self._turn_of(chat_id):
            try:
                return await commit(use_case)
            except Refusal as refusal:
                if if_refused is None:
                    raise
                why = refusal
            return await commit(lambda tx: if_refused(tx, why))

    @asynccontextmanager
    async def _turn_of(self, chat_id: int) -> AsyncIterator[None]:
        """Queue in memory, not on the group's row, so that one chat cannot take all connections."""
        queue = self._queues.setdefault(chat_id, asyncio.Lock())
        try:
            async with asyncio.timeout(QUEUE_SECONDS) if queue.locked() else nullcontext():
                await queue.acquire()
        except TimeoutError:
            raise DatabaseAway("the chat's queue is too long") from None
        try:
            yield
        finally:
            queue.release()
