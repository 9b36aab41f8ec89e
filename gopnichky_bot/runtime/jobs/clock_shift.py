"""Following a clock that has been set back."""

import logging

from gopnichky_bot.store.groups import Groups

log = logging.getLogger(__name__)


class ClockShift:
    """Opens a transaction on idle groups after the clock is set back.

    Any transaction shifts its group's stored times to match the clock.
    """

    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        # The first step checks too, as the clock may have changed between runs.
        self._set_back = -1.0

    async def step(self, now: float) -> None:
        set_back = self._groups.clock.steady() - now
        if set_back - self._set_back < 0.5:
            return
        for group_id in await self._groups.saved_ahead(now):
            try:
                async with self._groups.by_id(group_id) as tx:
                    tx.log_lines.append(("clock set back", None))
            except ValueError:
                log.exception("damaged group=%s", group_id)
        self._set_back = set_back
