"""One viewer's frame of an unhurried duel that is in play."""

from core.view import view_of
from gopnichky_bot.services.queries.duels import DuelView
from gopnichky_bot.state.duels import DuelState
from gopnichky_bot.views.game import duel
from gopnichky_bot.views.page.felt import Json
from gopnichky_bot.views.page.labels import ONLY_WATCHING
from gopnichky_bot.views.page.table import Viewer, setting
from gopnichky_bot.views.text.names import seat_names


def duel_frame(
    state: DuelState, viewer: Viewer, group_id: int, duel_time: float, now: float
) -> Json:
    """The result has the shape of `Frame` in `web/static/frames.js`."""
    table = state.duel.table
    names, seen = seat_names(table), view_of(table, viewer.person)
    frame = setting(table, names, viewer.token) | {
        "stage": "play",
        "clock": None,
        "waiting": seen.awaited,
        "placed": [seat for seat in range(2) if seat not in seen.awaited],
        "result": None,
        "seat": seen.seat,
        "pick": seen.pick,
    }
    if seen.seat is None:
        return frame | {"prompt": ONLY_WATCHING, "notice": "", "can": [], "warnings": {}}
    view = DuelView(group_id, "", state, seen.seat, duel_time)
    turn, *limits = duel.status(view, now)
    leave = "resign" if view.duel.is_on else "call_off"
    lesson = () if table.begun else duel.IN_TWO_LINES[:1]
    return frame | {
        "prompt": turn,
        "notice": "\n".join(filter(None, [*lesson, *limits])),
        "can": ["lay", leave, *(["claim"] if view.may_claim else [])],
        "warnings": {leave: duel.warning(view)},
    }
