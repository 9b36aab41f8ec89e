"""/zadacha, and a puzzle's buttons."""

from telegram import Update

from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.outbox.items import Screen
from gopnichky_bot.services.solo import puzzles
from gopnichky_bot.state.puzzles import OpenPuzzle
from gopnichky_bot.views.game import puzzle as views

_DOUBLE_TAP = 2


async def zadacha(_: Update, context: Context) -> Answer:
    if not context.tx.private:
        return Answer(screen=views.in_a_group(context.bot.username))
    shared_on = int(context.data["day"]) if context.data.get("day") else None
    return await _in_a_new_message(
        context, await puzzles.daily(context.tx, context.player, shared_on)
    )


async def more(_: Update, context: Context) -> Answer:
    return await _in_a_new_message(context, await puzzles.extra(context.tx, context.player))


async def own_ending(_: Update, context: Context) -> Answer:
    """«Спробувати ще» under a review. From a group it leads to the private chat."""
    tx, data = context.tx, context.data
    ref = TableRef(int(data["group"]), int(data["number"]), data["past"])
    if tx.private:
        return await _in_a_new_message(context, await puzzles.own_ending(tx, context.player, ref))
    await puzzles.own_game_for_two(tx, context.player, ref)
    start = f"ending_{ref.group_id}_{ref.number}_{ref.tag}"
    return Answer(url=f"https://t.me/{context.bot.username}?start={start}")


async def lay(_: Update, context: Context) -> Answer:
    tx, player, name = context.tx, context.player, context.data["puzzle"]
    moves = int(context.data["moves"])
    is_stale = (await puzzles.require(tx, player, name)).puzzle.moves != moves
    opened = await puzzles.lay(tx, player, name, moves, int(context.data["card"]))
    return await _in_place(
        context, opened, views.MOVED_ON if is_stale else views.laid(opened.puzzle)
    )


async def try_again(_: Update, context: Context) -> Answer:
    opened = await puzzles.try_again(context.tx, context.player, context.data["puzzle"])
    return await _in_place(context, opened, views.OPENING)


async def _in_a_new_message(context: Context, opened: OpenPuzzle) -> Answer:
    tx = context.tx
    if context.tap and not tx.notes.offers.once(f"puzzle:{opened.name}", tx.now, _DOUBLE_TAP):
        return Answer(views.OPENING)
    return Answer(views.OPENING, screen=await _screen(context, opened))


async def _in_place(context: Context, opened: OpenPuzzle, words: str) -> Answer:
    return Answer(words, screen=await _screen(context, opened), in_place=True, is_a_move=True)


async def _screen(context: Context, opened: OpenPuzzle) -> Screen:
    book, today = await puzzles.book_of(context.tx, context.player), kyiv_day(context.tx.now)
    return views.message(opened, book, today.toordinal(), context.bot.username)
