"""`gopnichky restored`."""

from core.ending import Ending
from core.invitation import Lapse
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.services import invitations
from gopnichky_bot.services.tables import call_off
from gopnichky_bot.store.groups import Groups


async def after_a_restore(groups: Groups) -> str:
    """Whatever was open in the backup may have been played since, and its key published."""
    tables, ended, damaged = 0, 0, []
    for group_id in await groups.with_tables():
        try:
            async with groups.by_id(group_id) as tx:
                ended += len(invitations.standing(tx))
                await invitations.end_all(tx, Lapse.RESTORED)
                if tx.live:
                    await call_off(tx, Ending.RESTORED)
                    tables += 1
        except ValueError:
            damaged.append(str(group_id))
    done = f"Tables called off and refunded: {tables}. Invitations ended: {ended}."
    if damaged:
        raise CannotRun(
            f"{done} These groups cannot be read: {', '.join(damaged)}. "
            "Mend what `gopnichky audit` finds there, and run this again."
        )
    return done
