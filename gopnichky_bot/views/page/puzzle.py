"""A puzzle as the page shows it, in the shape of `Frame` in `web/static/frames.js`."""

from core.game import ROUNDS, Game
from core.puzzle import RIVAL, SOLVER
from gopnichky_bot.state.puzzles import OpenPuzzle, Puzzles
from gopnichky_bot.views.game import puzzle as words
from gopnichky_bot.views.game.duel import last_round
from gopnichky_bot.views.page.felt import Json, felt
from gopnichky_bot.views.text.words import ranks

_NAMES = "Ти", "Суперник"


def frames(opened: OpenPuzzle, book: Puzzles, today: int, username: str) -> list[Json]:
    """The newest frame. A last round that played itself has the one before it too, to act out."""
    puzzle, game = opened.puzzle, opened.puzzle.game
    if puzzle.in_play:
        begun = game.round_number > puzzle.first_round
        rules = () if book.solved or begun else words.IN_TWO_LINES[:1]
        ties = () if begun and not game.next_tie_burns else [words.tie_rule(game)]
        rivals = f"У суперника: {ranks(game.hand(RIVAL))}"
        notice = [*rules, *ties, words.prizes_to_come(game), rivals]
        prompt = "Правильно. Що далі?" if begun else words.GOAL
        turn = {"prompt": prompt, "notice": "\n".join(notice), "waiting": [SOLVER], "can": ["lay"]}
        return [_frame(opened, game) | turn]
    result = {
        "title": words.verdict(puzzle),
        "note": "\n".join(filter(None, words.explanation(opened, book, today))),
        "share": words.share_link(opened, username),
        "rows": (),
        "price": "",
        "replay": None,
        "solo": None,
        "unseen": False,
        "interim": False,
    }
    can = ["again", "another"] if puzzle.lost else ["another"]
    ended = _frame(opened, game) | {"stage": "over", "result": result, "can": can, "placed": ()}
    return [_frame(opened, game.positions[ROUNDS - 1]), ended] if game.over else [ended]


def _frame(opened: OpenPuzzle, game: Game) -> Json:
    shown = felt(game, _NAMES)
    if game.round_number > opened.puzzle.first_round:
        shown["last"]["words"] = last_round(game, SOLVER)
    else:
        shown["last"] = None
    return {
        "puzzle": {"name": opened.name, "moves": opened.puzzle.moves},
        "tag": f"{opened.name}:{opened.puzzle.tries}",
        "title": words.title(opened),
        "subtitle": words.subtitle(opened),
        "felt": shown,
        "stage": "play",
        "seat": SOLVER,
        "placed": [RIVAL],
        "away": [False, False],
        **dict.fromkeys(("token", "commitment", "prompt", "notice"), ""),
        **dict.fromkeys(("standings", "waiting", "can"), ()),
        **dict.fromkeys(("pick", "clock", "result"), None),
        "unhurried": False,
        "blind": False,
        "warnings": {},
    }


def caption(book: Puzzles | None, today: int) -> str:
    """What home says under the daily puzzle's button."""
    opened = book.daily(today) if book else None
    state = "розв’язано" if opened and opened.puzzle.solved else "знайди єдину карту, що виграє"
    return " · ".join(filter(None, [state, words.run_line(book, today) if book else ""]))
