"""Reaching the groups from the command line, under the same locks as the bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gopnichky_bot.clock import Clock
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.state.timing import Timing
from gopnichky_bot.store.db.migrations import opened
from gopnichky_bot.store.groups import Groups

# The values do not matter: no command starts a clock, and the sender re-times each write.
_TIMING = Timing(lobby_seconds=120, turn_seconds=None, pace=Pace(20))


@asynccontextmanager
async def open_groups(url: str) -> AsyncIterator[Groups]:
    async with opened(url) as database:
        yield Groups(database, _TIMING, Clock())


async def known_group(groups: Groups, chat: int) -> int:
    fits_the_column = abs(chat) < 2**63
    group_id = await groups.id_of(chat) if fits_the_column else None
    if not group_id:
        raise CannotRun(f"The bot knows no chat {chat}. A group's id is negative.")
    return group_id
