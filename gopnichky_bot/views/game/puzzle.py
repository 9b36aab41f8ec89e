"""A puzzle in words, and its message in a private chat."""

from datetime import date

from core.certain_win import winning_cards
from core.game import ROUNDS, Game
from core.mistakes import why_it_wins
from core.position import Position
from core.puzzle import RIVAL, SOLVER, Puzzle
from core.puzzle_maker import LEVELS
from gopnichky_bot.outbox.items import Button, Keyboard, Screen
from gopnichky_bot.state.puzzles import Kind, OpenPuzzle, Puzzles
from gopnichky_bot.views.game.board import ANOTHER_TIE
from gopnichky_bot.views.game.duel import last_round
from gopnichky_bot.views.game.review import WHY_IT_WINS
from gopnichky_bot.views.links import sharing
from gopnichky_bot.views.text.words import (
    RANK_NAMES,
    copyable,
    counted,
    day_of,
    paragraphs,
    points,
    prizes,
    ranks,
)

DAILY = Button("🧩 Задача дня", "puzzle:daily")
GOAL = "Знайди карту, що гарантує перемогу, хоч що покладе суперник і хоч як випадуть призи."
IN_TWO_LINES = (
    "Обоє потай кладуть по карті, і старша бере приз. Туз наймолодший, далі 2–10, В, Д, К.",
    "Кожну карту кладуть лише раз. Хто набере більше очок, той перемагає.",
)
OPENING = "Відкриваю задачу."
MOVED_ON = "Ця кнопка застаріла: оновлюю задачу."
_MORE = Button("Ще задача", "puzzle:more")


def title(opened: OpenPuzzle) -> str:
    if opened.kind is Kind.OWN:
        return f"Кінцівка партії {opened.game_number}"
    return "Задача дня" if opened.kind is Kind.DAILY else "Задача"


def subtitle(opened: OpenPuzzle) -> str:
    puzzle = opened.puzzle
    parts = (
        day_of(date.fromordinal(opened.number)) if opened.kind is Kind.DAILY else "",
        f"складність {opened.level} із {len(LEVELS)}" if opened.level else "",
        f"спроба {puzzle.tries}" if puzzle.tries > 1 and not puzzle.solved else "",
    )
    return " · ".join(filter(None, parts))


def prizes_to_come(game: Game) -> str:
    worths = ", ".join(map(str, Position.of(game, SOLVER).later))
    return f"Далі {'приз' if len(game.prizes_left) == 1 else 'призи'}, в очках: {worths}"


def tie_rule(game: Game) -> str:
    if game.next_tie_burns:
        return f"Минулого разу карти були рівні. {ANOTHER_TIE}"
    burns = "після другої нічиєї поспіль або " if game.second_tie_burns else ""
    return f"За рівних карт приз переходить далі, а {burns}в останньому раунді згорає."


def verdict(puzzle: Puzzle) -> str:
    """How the try has ended, in a line."""
    if puzzle.lost:
        return "❌ Ця карта випускає перемогу"
    return f"✅ Розв’язано {_at_try(puzzle.tries)}!"


def explanation(opened: OpenPuzzle, book: Puzzles, today: int) -> list[str]:
    """Why the try has ended as it has. Plain text."""
    puzzle, game = opened.puzzle, opened.puzzle.game
    if puzzle.lost:
        return _refutation(game)
    start, key = (
        Position.of(puzzle.start, SOLVER),
        game.rounds[puzzle.first_round - 1].cards[SOLVER],
    )
    why = WHY_IT_WINS[why_it_wins(start, key or 0)].format(stake=points(start.stake))
    ending = "" if game.over else ", і суперникові вже не відігратися"
    run = run_line(book, today) if opened.kind is Kind.DAILY else ""
    score = f"{last_round(game, SOLVER)}. Рахунок {_score(game)}{ending}."
    return [score, f"Ключова карта — {RANK_NAMES[key or 0]}: {why}.", run]


def _refutation(game: Game) -> list[str]:
    mine, theirs = (RANK_NAMES[card or 0] for card in game.rounds[-1].cards)
    reply = f"На {mine} суперник відповідає {theirs}. Рахунок {_score(game)}"
    if game.decided:
        return [f"{reply}, і тобі вже не відігратися."]
    position = Position.of(game, SOLVER)
    if game.round_number == ROUNDS:
        last = game.reveal((*position.mine, *position.theirs), None)
        cards = f"твоя {ranks(position.mine)} проти {ranks(position.theirs)}"
        outcome = "нічия, а це не перемога" if last.drawn else "поразка"
        return [f"{reply}.", f"В останньому раунді {cards}, і виходить {_score(last)}: {outcome}."]
    is_lost = winning_cards(position.turned_round())
    outcome = "перемогу гарантовано вже суперникові" if is_lost else "гарантії перемоги вже немає"
    hands = f"{ranks(position.mine)} проти {ranks(position.theirs)}"
    return [f"{reply}.", f"Далі на кону {points(position.stake)}, і з картами {hands} {outcome}."]


def run_line(book: Puzzles, today: int) -> str:
    days = book.days_in_a_row(today)
    return f"🔥 Серія: {counted(days, 'день', 'дні', 'днів')}" if days else ""


def share_link(opened: OpenPuzzle, username: str) -> str | None:
    """It names the day and the tries, and no card."""
    if not (opened.kind is Kind.DAILY and opened.puzzle.solved):
        return None
    day = day_of(date.fromordinal(opened.number))
    words = f"🧩 Гопнічкі, задача за {day}: розв’язано {_at_try(opened.puzzle.tries)}. А ти зможеш?"
    return sharing(f"https://t.me/{username}?start=zadacha_{opened.number}", words)


def message(opened: OpenPuzzle, book: Puzzles, today: int, username: str) -> Screen:
    puzzle, game = opened.puzzle, opened.puzzle.game
    heading = " · ".join(filter(None, [f"🧩 <b>{title(opened)}</b>", subtitle(opened)]))
    if not puzzle.in_play:
        lines = explanation(opened, book, today)
        text = paragraphs(heading, [f"<b>{verdict(puzzle)}</b>", *lines])
        return Screen(text, (_onward(opened, username),))
    begun = game.round_number > puzzle.first_round
    text = paragraphs(
        [heading, f"✅ Правильно. {last_round(game, SOLVER)}" if begun else GOAL],
        () if book.solved or begun else IN_TWO_LINES,
        [
            f"Рахунок <b>{_score(game)}</b>, {_lead(game)}",
            f"На кону: <b>{prizes(game.at_stake)}</b> = {points(game.points(game.at_stake))}",
            prizes_to_come(game),
        ],
        [
            f"У суперника: <code>{ranks(game.hand(RIVAL))}</code>",
            f"У тебе: <code>{ranks(game.hand(SOLVER))}</code>",
        ],
        f"<i>{tie_rule(game)}</i>",
    )
    return Screen(text, _cards(opened))


def in_a_group(username: str) -> Screen:
    text = "Задачу дня розв’язують в особистому чаті зі мною, щоб ніхто не підглянув відповіді."
    link = f"https://t.me/{username}?start=zadacha"
    return Screen(copyable(text), ((Button(DAILY.label, url=link),),))


def laid(puzzle: Puzzle) -> str:
    return "Правильно. Граємо далі." if puzzle.in_play else verdict(puzzle)


def _cards(opened: OpenPuzzle) -> Keyboard:
    """A spent card leaves a gap. No card is in the bottom row, where «Спробувати ще» was."""
    puzzle = opened.puzzle
    hand, data = puzzle.game.hand(SOLVER), f"puzzle:{opened.name}:{puzzle.moves}"
    cards = tuple(
        Button(RANK_NAMES[rank] if rank in hand else "·", f"{data}:{rank}")
        for rank in puzzle.start.hand(SOLVER)
    )
    return cards, (Button("Як грати?", "how:strategy"),)


def _onward(opened: OpenPuzzle, username: str) -> tuple[Button, ...]:
    if opened.puzzle.lost:
        return Button("Спробувати ще", f"puzzle:{opened.name}:again", style="primary"), _MORE
    link = share_link(opened, username)
    return (Button("Поділитися", url=link), _MORE) if link else (_MORE,)


def _score(game: Game) -> str:
    return f"{game.scores[SOLVER]}:{game.scores[RIVAL]}"


def _lead(game: Game) -> str:
    lead = game.scores[SOLVER] - game.scores[RIVAL]
    return f"ти {'ведеш' if lead > 0 else 'відстаєш'} на {abs(lead)}" if lead else "порівну"


def _at_try(tries: int) -> str:
    ordinal = dict(enumerate(("першої", "другої", "третьої"), 1)).get(tries, f"{tries}-ї")
    return f"з {ordinal} спроби"
