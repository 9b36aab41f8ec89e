"""A person's data: exporting it, asking to be erased, and getting between an erasure's commits."""

from contextlib import asynccontextmanager
from io import StringIO
from itertools import count
from types import SimpleNamespace

from gopnichky_bot.admin import people

DAY = 24 * 3600


async def asks_to_be_erased(person):
    """Returns the same person, in their private chat."""
    me = person.in_private()
    await me.says("/privacy")
    for label in ("Стерти мене", "Так, стерти"):
        await me.taps(label)
        await me.group.world.wait(8)
    return me


async def days_pass(world, days):
    await world.wait(days * DAY)
    await world.app.erase_due(world.clock.time)


def intercepted(world, before_commit):
    """The groups, which call `before_commit` with each transaction's number before it begins."""
    groups, numbers = world.app.groups, count()

    @asynccontextmanager
    async def by_id(group_id):
        await before_commit(next(numbers))
        async with groups.by_id(group_id) as tx:
            yield tx

    return SimpleNamespace(database=groups.database, clock=groups.clock, by_id=by_id)


async def exported(world, user):
    """What `gopnichky export` prints."""
    await people.export_to(file := StringIO(), world.app.groups, user)
    return file.getvalue()
