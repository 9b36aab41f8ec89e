"""A live table's frames as they go out. What its viewers share is written only once."""

from pydantic_core import to_json

from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.timing import Timing
from gopnichky_bot.views.names import seat_names
from gopnichky_bot.views.page.felt import Json
from gopnichky_bot.views.page.table import Turn, Viewer, setting


class Frames:
    _turn: Turn

    def __init__(self) -> None:
        self._live: Live | None = None
        self._made_of: object = None
        self._names: list[str] = []
        self._setting = self._opening = b""
        self._thinkers: dict[int, bytes] = {}
        """The own parts of those who are still awaited, which a rival's card does not change."""

    def written(self, live: Live, timing: Timing, viewer: Viewer) -> bytes:
        """`{"frame": live_frame(…)}`, as JSON."""
        if live is not self._live:
            self._follow(live, timing, viewer)
        table, person = live.table, viewer.person
        seat = table.seat_of(person) if person and table.seats_player(person) else -1
        if seat not in table.awaited:
            own = _members(self._turn.own(person))
        elif not (own := self._thinkers.get(seat, b"")):
            own = self._thinkers[seat] = _members(self._turn.own(person))
        return b"%b%b}}" % (self._opening, own)

    def _follow(self, live: Live, timing: Timing, viewer: Viewer) -> None:
        self._live, table = live, live.table
        made_of = viewer.token, table.game, table.seats, table.terms, table.crowned, live.queue
        if made_of != self._made_of:
            self._made_of, self._names, self._thinkers = made_of, seat_names(table), {}
            self._setting = _members(setting(table, self._names, viewer.token))
        self._turn = Turn(live, timing, self._names, private=viewer.private)
        self._opening = b'{"frame":{%b,%b,' % (self._setting, _members(self._turn.shared))


def _members(of: Json) -> bytes:
    return to_json(of)[1:-1]
