"""`gopnichky recount`."""

from gopnichky_bot.services.standings import counting
from gopnichky_bot.store.groups import Groups


async def recount(groups: Groups) -> int:
    """Rebuild the standings of every group that has had a table, and return how many there are."""
    played = await groups.with_tables()
    for group_id in played:
        async with groups.by_id(group_id) as tx:
            await counting.start_again(tx)
        done = False
        while not done:
            async with groups.by_id(group_id) as tx:
                done = await counting.catch_up(tx)
    return len(played)
