"""`gopnichky restored`."""

from contextlib import suppress
from math import inf

from core.ending import Ending
from core.invitation import Lapse
from core.seats import Player
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.services.duels import upheavals
from gopnichky_bot.services.play.tables import call_off
from gopnichky_bot.services.subscribers import erasure_requests, invitations
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.rows.erasures import Erasures
from gopnichky_bot.store.rows.friend_links import FriendLinks


async def after_a_restore(groups: Groups) -> str:
    """Call off a restored database's tables and duels, and end its invitations and links.

    Whatever was open in the backup may have been played since, and its key published.
    """
    tables = 0
    ended = 0
    damaged = []
    for group_id in await groups.every_id():
        try:
            async with groups.by_id(group_id) as tx:
                ended += len(invitations.standing(tx))
                await invitations.end_all(tx, Lapse.RESTORED)
                tables += await upheavals.call_off_all(tx, Ending.RESTORED)
                if tx.live:
                    await call_off(tx, Ending.RESTORED)
                    tables += 1
        except ValueError:
            damaged.append(str(group_id))
    async with groups.database.begin() as connection:
        ended += await FriendLinks(connection, groups.clock.now()).withdraw_all()
    await _remind_of_erasures(groups)
    done = f"Tables called off and refunded: {tables}. Invitations ended: {ended}."
    if damaged:
        raise CannotRun(
            f"{done} These groups cannot be read: {', '.join(damaged)}. "
            "Mend what `gopnichky audit` finds there, and run this again."
        )
    return done


async def _remind_of_erasures(groups: Groups) -> None:
    """Restart each erasure request's three days, as it may have been withdrawn since the backup."""
    async with groups.database.connect() as connection:
        asking = await Erasures(connection).due_by(inf)
    for player in asking:
        with suppress(ValueError):  # a damaged chat, which has been named already
            async with groups.by_chat(player) as tx:
                await erasure_requests.ask_again(tx, Player(player, ""))
