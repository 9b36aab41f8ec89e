"""One viewer's frame of a live table: all that their page shows."""

from dataclasses import dataclass, replace

from core.game import Game
from core.seats import FEWEST_PLAYERS, Mode, Player
from core.series import Series
from core.table import Table
from core.view import View, view_of
from gopnichky_bot.state.live import Live
from gopnichky_bot.state.timing import Timing
from gopnichky_bot.views.game import board, ladder
from gopnichky_bot.views.game.board import ACE_IS_LOWEST, HOW_TO_PLAY
from gopnichky_bot.views.game.invitation import promised
from gopnichky_bot.views.page.felt import Json, felt, round_title
from gopnichky_bot.views.page.labels import ONLY_WATCHING
from gopnichky_bot.views.text.names import plain_member_names, seat_names
from gopnichky_bot.views.text.opponents import CHARACTERS
from gopnichky_bot.views.text.words import NBSP, bank, listed, variant


@dataclass(frozen=True)
class Viewer:
    person: Player | None
    token: str
    """The token of the table that is shown. After a rematch it differs from the link's token."""
    private: bool


def live_frame(live: Live, timing: Timing, viewer: Viewer) -> Json:
    """The result has the shape of `Frame` in `web/static/frames.js`."""
    names = seat_names(live.table)
    turn = Turn(live, timing, names, private=viewer.private)
    return setting(live.table, names, viewer.token) | turn.shared | turn.own(viewer.person)


class Turn:
    """The part of a frame that changes within a round. Most of it is the same for every viewer."""

    def __init__(self, live: Live, timing: Timing, names: list[str], *, private: bool) -> None:
        self._table, self._names, self._private = live.table, names, private
        view = view_of(live.table, None)
        clock = live.clock
        seconds = timing.allowance(live)
        game = view.game
        running = clock.seen and not clock.untimed and (view.awaited or not game)
        placed = [seat for seat in game.contenders if seat not in view.awaited] if game else ()
        self.shared: Json = {
            "stage": "play" if game else "lobby",
            "clock": {"until": clock.deadline, "seconds": seconds} if running else None,
            "waiting": view.awaited,
            "placed": placed,
            "warnings": _warnings(live) if private and game else {},
            "result": None,
        }
        hurried = game and seconds < timing.turn(live.rules, view.terms.mode)
        self._notices = [
            _lesson(live.table, game) if private and game else "",
            board.hurry(live.table, live.queue) if hurried else "",
            f"Черга: {', '.join(plain_member_names(live.queue))}" if live.queue else "",
            _promise(live),
        ]

    def own(self, person: Player | None) -> Json:
        view, names = view_of(self._table, person), self._names
        seated = view.seat is not None
        if game := view.game:
            contends = view.seat in game.contenders
            blind = view.terms.mode is Mode.BLIND
            allowed = {
                "lay": contends and not (view.pick and blind),
                "autoplay": seated,
                "hint": contends and self._private and not blind,
                "resign": seated and self._private,
            }
            prompt = _prompt(view, names)
            missed = _missed(self._table, view.seat, names)
        else:
            allowed = {"start": seated and len(names) >= FEWEST_PLAYERS, "leave": seated}
            prompt = "Чекаємо, хто ще підсяде." if seated else ONLY_WATCHING
            missed = ""
        return {
            "seat": view.seat,
            "pick": view.pick,
            "prompt": prompt,
            "notice": "\n".join(filter(None, [missed, *self._notices])),
            "can": [move for move in allowed if allowed[move]],
        }


def _promise(live: Live) -> str:
    if not (promise := live.standing_promise):
        return ""
    leaves, what_follows = promised(promise, live.table.terms)
    return f"Якщо ніхто не сяде, {leaves}. {what_follows}"


def _warnings(live: Live) -> Json:
    table = live.table
    return {"hint": ladder.hint_warning(table), "resign": ladder.loss(table, live.wins_in_a_row)}


def setting(table: Table, names: list[str], token: str) -> Json:
    """The part of any frame that is the same for every viewer, all round long."""
    view = view_of(table, None)
    terms = view.terms
    series = f"Турнір: партія {len(table.earlier) + 1} із {terms.games}" if terms.tournament else ""
    parts = series, *variant(replace(terms, games=1)).split(" · "), bank(table.pot)
    so_far = board.series_lines(Series(table.earlier), names) if table.earlier else []
    return {
        "token": token,
        "tag": table.tag,
        "commitment": table.commitment,
        "title": round_title(view.game) if view.game else f"Партія {table.number}",
        "subtitle": " · ".join(part.replace(" ", NBSP) for part in parts if part),
        "unhurried": terms.unhurried,
        "blind": terms.mode is Mode.BLIND,
        "felt": felt(view.game, names),
        "standings": [*so_far, board.WHAT_A_MARK_IS] if so_far else [],
        "away": view.away,
    }


def thinking(view: View, names: list[str]) -> str:
    """A line on which other players the round waits for. It is empty if there are none."""
    others = [names[seat] for seat in view.awaited if seat != view.seat]
    if len(others) > 2:
        return f"Думають ще {len(others)}"
    return f"{'Думають' if len(others) > 1 else 'Думає'} {listed(others)}" if others else ""


def _missed(table: Table, own: int | None, names: list[str]) -> str:
    if own is not None and table.seats[own].away:
        return "💤 Щоб повернутися, поклади карту або тисни «Автогра»."
    if not table.laid_for:
        return ""
    laid_for = [seat for number, seat in table.laid_for if number == table.stage - 1]
    if own in laid_for:
        return "⏰ Минулого раунду карту за тебе поклав я."
    late = [names[seat] for seat in laid_for if not table.seats[seat].away]
    if not late:
        return ""
    return f"⏰ {listed(late)} {'пропускають' if len(late) > 1 else 'пропускає'} хід"


def _lesson(table: Table, game: Game) -> str:
    """In a solo game, who the opponent is, and then, in a first game, the rules as they come up.

    That the ace is lowest is left to the prompt.
    """
    if not game.rounds:
        return ". ".join(CHARACTERS[rung]) if (rung := table.opponent) else ""
    if table.number > 1:
        return ""
    tied = [played.taker is None for played in game.rounds]
    lessons = {
        "Зіграна карта не повертається: кожну кладеш лише раз.": len(tied) == 1,
        "Нічия: приз лишається на кону, і до нього додається наступний.": game.carried,
        "Якщо карти однакові — нічия: приз перейде в наступний раунд.": tied == [False, False],
    }
    return "\n".join(lesson for lesson in lessons if lessons[lesson])


def _prompt(view: View, names: list[str]) -> str:
    game, seat = view.game, view.seat
    if game is None or seat is None:
        return f"Ти дивишся збоку. {thinking(view, names)}".strip()
    if view.away[seat]:
        return "Автогра: карти кладу я."
    if seat not in game.contenders:
        return "Перегравання без тебе."
    if seat in view.awaited:
        if not game.rounds:
            blind = view.terms.mode is Mode.BLIND
            return HOW_TO_PLAY[view.terms.mode] + ("" if blind else f" {ACE_IS_LOWEST}")
        return "Перегравання: твій хід!" if game.carried else "Твій хід!"
    waiting = thinking(view, names)
    if view.pick and view.terms.mode is Mode.STRATEGY and waiting:
        return "Поки інші думають, можна передумати."
    return waiting or "Відкриваю карти…"
