"""Carrying out the erasure requests that are due."""

import logging
from contextlib import suppress

from gopnichky_bot.services.people.erasure import DamagedGroups, erase, remove_remnants
from gopnichky_bot.services.refusals import StillSeated
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.rows.erasures import Erasures
from gopnichky_bot.views.text.names import ERASED

log = logging.getLogger(__name__)


async def erase_due(groups: Groups, now: float) -> None:
    """A loop's step. Someone who sits in a lobby is not erased until that lobby ends."""
    async with groups.database.connect() as connection:
        due = await Erasures(connection).due_by(now)
    for player in due:
        try:
            with suppress(StillSeated):
                await erase(groups, player, ERASED, as_asked=True)
        except DatabaseAway as away:
            log.warning("erasure put off reason=%s", away)
        except DamagedGroups as damaged:
            log.exception("erasure unfinished groups=%s", damaged.args[0])
        except Exception:
            log.exception("erasure failed")
    try:
        await remove_remnants(groups)
    except DatabaseAway as away:
        log.warning("erased data not yet cleared away reason=%s", away)
