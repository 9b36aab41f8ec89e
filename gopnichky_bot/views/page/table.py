"""One viewer's frame: all that their page shows."""

from dataclasses import dataclass

from core.seats import FEWEST_PLAYERS, Mode, Player
from core.table import Table
from core.view import View, view_of
from gopnichky_bot.store.documents import Live
from gopnichky_bot.store.timing import Timing
from gopnichky_bot.views.answers import stakes_returned
from gopnichky_bot.views.board import ACE_IS_LOWEST, HOW_TO_PLAY
from gopnichky_bot.views.names import safe, seat_names
from gopnichky_bot.views.page.felt import Json, felt, round_title
from gopnichky_bot.views.result import headline
from gopnichky_bot.views.words import (
    bank,
    burning,
    chips,
    listed,
    marks,
    plain,
    points,
    signed,
    variant,
)


@dataclass(frozen=True)
class Viewer:
    person: Player | None
    token: str
    """Of the table that is shown, which after a rematch is not the link's."""
    private: bool


def live_frame(live: Live, timing: Timing, viewer: Viewer) -> Json:
    """As `Frame` in `web/static/frames.js`."""
    table, names = live.table, seat_names(live.table)
    view = view_of(table, viewer.person)
    frame, clock = _frame(table, view, names, viewer), live.clock
    if clock.seen and not clock.untimed and (view.awaited or not view.game):
        frame["clock"] = {"until": clock.deadline, "seconds": timing.allowance(live)}
    if game := view.game:
        contends, blind = view.seat in game.contenders, view.terms.mode is Mode.BLIND
        allowed = {
            "lay": contends and not (view.pick and blind),
            "autoplay": view.seat is not None,
            "hint": contends and viewer.private and not blind,
        }
        return frame | {
            "stage": "play",
            "prompt": _prompt(view, names),
            "waiting": view.awaited,
            "placed": [seat for seat in game.contenders if seat not in view.awaited],
            "can": [move for move in allowed if allowed[move]],
        }
    ready = view.seat is not None and len(names) >= FEWEST_PLAYERS
    prompt = "Чекаємо, хто ще підсяде."
    return frame | {"stage": "lobby", "prompt": prompt, "can": ["start"] if ready else []}


def past_frame(table: Table, viewer: Viewer, replay: str, following: Table | None) -> Json:
    """`replay` is that page's token, and `following` the group's live table."""
    view, names = view_of(table, viewer.person), seat_names(table)
    result = _result(table, names) if table.over else _no_result(table)
    if following and not following.game and following.terms == table.terms:
        result["note"] = f"На реванш уже чекає {seat_names(following)[0]}."
    again = view.game and view.seat is not None and (table.last_game or table.resigned)
    stake = table.terms.stake
    result |= {
        "replay": replay if table.begun else None,
        "price": f"ставка {chips(stake)}" if stake else "",
    }
    return _frame(table, view, names, viewer) | {
        "stage": "over",
        "result": result,
        "can": ["rematch"] if again else [],
    }


def _frame(table: Table, view: View, names: list[str], viewer: Viewer) -> Json:
    number = f"Партія {table.number}"
    if table.terms.tournament:
        number += f" · 🏆 {len(table.earlier) + 1}/{table.terms.games}"
    return {
        "token": viewer.token,
        "tag": table.tag,
        "commitment": table.commitment,
        "title": round_title(view.game) if view.game else number,
        "subtitle": f"{variant(view.terms)} · {bank(table.pot)}",
        "blind": view.terms.mode is Mode.BLIND,
        "felt": felt(view.game, names),
        "away": view.away,
        "seat": view.seat,
        "pick": view.pick,
        "waiting": (),
        "placed": (),
        "prompt": "",
        "clock": None,
        "result": None,
    }


def _prompt(view: View, names: list[str]) -> str:
    game, seat = view.game, view.seat
    others = [names[other] for other in view.awaited if other != seat]
    waiting = f"{'Думають' if others[1:] else 'Думає'} {listed(others)}" if others else ""
    waiting = f"Думають ще {len(others)}" if others[2:] else waiting
    if game is None or seat is None:
        return f"Ти дивишся збоку. {waiting}".strip()
    if view.away[seat]:
        return "Автогра: карти кладу я."
    if seat not in game.contenders:
        return "Перегравання без тебе."
    if seat in view.awaited:
        if not game.rounds:
            blind = view.terms.mode is Mode.BLIND
            return HOW_TO_PLAY[view.terms.mode] + ("" if blind else f" {ACE_IS_LOWEST}")
        return "Перегравання: твій хід!" if game.at_stake[1:] else "Твій хід!"
    if view.pick and view.terms.mode is Mode.STRATEGY and others:
        return "Поки інші думають, можна передумати."
    return waiting or "Відкриваю карти…"


def _result(table: Table, names: list[str]) -> Json:
    game, terms = table.dealt, table.terms
    winners, series = game.winners, table.series
    title = plain(headline(table, list(map(safe, names))))
    scores = list(map(points, game.scores))
    if terms.tournament:
        winners = series.champions
        scores = [f"{marks(a)} ({b})" for a, b in zip(series.points, series.totals, strict=True)]
    if not table.last_game:
        title = f"Турнір після {len(series.games)} із {terms.games} партій"
    paid = terms.stake and table.last_game
    rows = [
        {
            "seat": seat,
            "place": series.places[seat],
            "score": scores[seat],
            "chips": signed(table.payouts[seat] - terms.stake) if paid else "",
            "won": seat in winners,
        }
        for seat in series.ranking
    ]
    note = f"🔥 {burning(game.burned)}" if game.burned and not terms.tournament else ""
    return {"title": title, "rows": rows, "note": note, "interim": not table.last_game}


def _no_result(table: Table) -> Json:
    title = f"🏳 Партію зупинено в раунді {table.stage}" if table.game else "Стіл закрито"
    note = stakes_returned(table) if table.terms.stake else ""
    return {"title": title, "rows": (), "note": note, "interim": False}
