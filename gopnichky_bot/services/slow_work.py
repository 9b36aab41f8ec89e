"""Pure work that is too slow to do under a group's lock, or on the event loop.

A use case asks for a result. If it is not ready, `UnitOfWork` undoes the transaction, has the work
done in a thread, and runs the use case again.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar, cast

from gopnichky_bot.services.refusals import TooManyWaiting

T = TypeVar("T")

_MOST_KEPT = 1000
# Each who waits holds one of the 40 connections by which Telegram delivers everyone's updates.
MOST_WAITING = 8


class Work(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    is_a_move: bool = False


class NotReady(Exception):
    def __init__(self, work: Work) -> None:
        self.work = work


# Few threads, since each busy one makes the event loop wait its turn. Moves have their own, so
# that a card never waits for someone else's puzzle to be made.
_for_moves, _for_the_rest = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
_results: dict[Work, Any] = {}
_under_way: dict[Work, asyncio.Future[Any]] = {}
_waiting: list[Work] = []


def result_of(
    function: Callable[..., T], *arguments: Hashable, keep: bool = True, is_a_move: bool = False
) -> T:
    """Raises `NotReady`. Results are shared by everyone: `keep` only one that others may need."""
    work = Work(function, arguments, is_a_move)
    if work not in _results:
        raise NotReady(work)
    result = _results.pop(work)
    if keep:
        _results[work] = result
    return cast(T, result)


async def wait_for(work: Work) -> None:
    """Do the work for someone's request, or refuse if too many wait for that thread already."""
    if sum(other.is_a_move == work.is_a_move for other in _waiting) >= MOST_WAITING:
        raise TooManyWaiting
    _waiting.append(work)
    try:
        await do(work)
    finally:
        _waiting.remove(work)


async def do(work: Work) -> None:
    """Make the result ready. All who wait for the same work share one run of it."""
    if work in _results:
        return
    loop = asyncio.get_running_loop()
    if work not in _under_way:
        worker = _for_moves if work.is_a_move else _for_the_rest
        _under_way[work] = loop.run_in_executor(worker, work.function, *work.arguments)
    try:
        _results[work] = await asyncio.shield(_under_way[work])
    finally:
        _under_way.pop(work, None)
    if len(_results) > _MOST_KEPT:
        del _results[next(iter(_results))]
