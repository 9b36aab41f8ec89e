"""A live table's frames as they go out. What its viewers share is written once a round."""

from pydantic_core import to_json

from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.timing import Timing
from gopnichky_bot.views.names import seat_names
from gopnichky_bot.views.page.table import Viewer, setting, turn


class Frames:
    def __init__(self) -> None:
        self._made_of: object = None
        self._names: list[str] = []
        self._opening = b""

    def written(self, live: Live, timing: Timing, viewer: Viewer) -> bytes:
        """`{"frame": live_frame(…)}`, as JSON."""
        table = live.table
        made_of = viewer.token, table.game, table.seats, table.terms, table.crowned
        if made_of != self._made_of:
            self._made_of, self._names = made_of, seat_names(table)
            self._opening = to_json({"frame": setting(table, self._names, viewer.token)})[:-2]
        return b"%b,%b}" % (self._opening, to_json(turn(live, timing, viewer, self._names))[1:])
