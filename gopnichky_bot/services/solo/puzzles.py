"""Opening a puzzle, and playing it. Everything commits on the person's private chat."""

from datetime import date

from core import puzzle_maker
from core.puzzle import Puzzle, meet, missed_ending
from core.seats import Mode, Player
from core.table import Table
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.services import child_process, refusals, slow_work
from gopnichky_bot.services.subscribers.erasure_requests import require_not_begun
from gopnichky_bot.state.puzzles import Kind, OpenPuzzle, Puzzles
from gopnichky_bot.store.home import Home
from gopnichky_bot.store.transaction import Transaction

HARDEST_EXTRA = 5  # the levels above it take too long to make while someone waits
_MANY_TRIES = 3
_AHEAD_SECONDS = 300


async def book_of(tx: Transaction, player: Player) -> Puzzles:
    if not tx.private:
        raise refusals.PrivateOnly
    if tx.group.blocked:
        raise refusals.ChatIsBlocked
    await require_not_begun(tx, player)
    tx.notes.puzzles = tx.notes.puzzles or Puzzles()
    return tx.notes.puzzles


async def daily(tx: Transaction, player: Player, shared_on: int | None = None) -> OpenPuzzle:
    """Today's puzzle, or yesterday's for someone who follows a link that was shared then."""
    book, today = await book_of(tx, player), kyiv_day(tx.now).toordinal()
    ordinal = today - 1 if shared_on == today - 1 else today
    if opened := book.daily(ordinal):
        return opened
    day = date.fromordinal(ordinal)
    puzzle = Puzzle.of(slow_work.result_of(child_process.call, puzzle_maker.daily, day))
    level = puzzle_maker.level_of(day)
    return book.add(OpenPuzzle(Kind.DAILY, ordinal, puzzle, level, on_its_day=ordinal == today))


async def make_tomorrows(now: float) -> None:
    """A loop's step. It has the puzzle ready for those who come at midnight."""
    if (day := kyiv_day(now + _AHEAD_SECONDS)) != kyiv_day(now):
        await slow_work.do(slow_work.Work(child_process.call, (puzzle_maker.daily, day)))


async def extra(tx: Transaction, player: Player) -> OpenPuzzle:
    """A new puzzle, unless the last is in its first try. Giving one up makes the next easier."""
    book = await book_of(tx, player)
    for last in book.of_kind(Kind.EXTRA)[-1:]:
        if last.puzzle.in_play and last.puzzle.tries == 1:
            return last
        if not last.puzzle.solved:
            book.level = max(1, last.level - 1)
    # Everyone has the same puzzles in the same order at a level, so each is made only once.
    taken = book.taken[book.level] = book.taken.get(book.level, 0) + 1
    game = slow_work.result_of(child_process.call, puzzle_maker.make, f"extra {taken}", book.level)
    return book.add(OpenPuzzle(Kind.EXTRA, book.opened, Puzzle.of(game), book.level))


async def own_ending(tx: Transaction, player: Player, ref: TableRef) -> OpenPuzzle:
    """The ending in which the player let a certain win go, in a past game of any group."""
    book, table = await book_of(tx, player), await own_game_for_two(tx, player, ref)
    if not (game := slow_work.result_of(missed_ending, table.dealt, table.seat_of(player))):
        raise refusals.NoMissedWin
    for opened in book.of_kind(Kind.OWN):
        if opened.puzzle.start == game and opened.puzzle.in_play:
            return opened
    return book.add(OpenPuzzle(Kind.OWN, book.opened, Puzzle.of(game), game_number=ref.number))


async def own_game_for_two(tx: Transaction, player: Player, ref: TableRef) -> Table:
    for past in await Home(tx.connection, player.id).games(ref.group_id, [ref.number]):
        table = past.table
        is_theirs = table.tag == ref.tag and table.begun and table.seats_player(player)
        if is_theirs and table.terms.mode is Mode.STRATEGY and table.dealt.players == 2:
            return table
    raise refusals.NoMissedWin


async def require(tx: Transaction, player: Player, name: str) -> OpenPuzzle:
    if opened := (await book_of(tx, player)).find(name):
        return opened
    raise refusals.PuzzleIsGone


async def lay(tx: Transaction, player: Player, name: str, moves: int, card: int) -> OpenPuzzle:
    """Lay the card, unless the puzzle has moved on since it showed `moves`."""
    opened = await require(tx, player, name)
    if opened.puzzle.moves == moves:
        opened.puzzle.require_card(card)
        reply = slow_work.result_of(meet, opened.puzzle.game, card, is_a_move=True)
        opened.puzzle = opened.puzzle.after(reply)
        if opened.puzzle.solved:
            _note_solved(await book_of(tx, player), opened)
    return opened


async def try_again(tx: Transaction, player: Player, name: str) -> OpenPuzzle:
    opened = await require(tx, player, name)
    if opened.puzzle.lost:
        opened.puzzle = opened.puzzle.again()
    return opened


def _note_solved(book: Puzzles, opened: OpenPuzzle) -> None:
    book.solved += 1
    if opened.on_its_day:
        book.note_solved_day(opened.number)
    if opened.kind is Kind.EXTRA:
        tries = opened.puzzle.tries
        step = (tries == 1) - (tries >= _MANY_TRIES)
        book.level = min(max(1, opened.level + step), HARDEST_EXTRA)
