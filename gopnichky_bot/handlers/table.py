"""Commands and buttons of the lobby, the board and the result."""

from telegram import Update

from core.cards import AceWorth
from core.refusals import WrongMode
from core.seats import Mode
from core.table import Table
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.services import lobby, records, rounds
from gopnichky_bot.services.lobby import Busy, Wish
from gopnichky_bot.services.tables import live_table
from gopnichky_bot.views import answers
from gopnichky_bot.views.result import proof


async def gra(_: Update, visit: Visit) -> Answer:
    player, wish = visit.player, typed.wish(visit.text)
    visit.require_fresh()
    opened = await lobby.open_table(
        visit.tx, player, wish, key=visit.new_key(), thread=visit.thread
    )
    # The lobby is its own answer.
    return Answer(answers.busy(opened)) if isinstance(opened, Busy) else Answer()


async def play(_: Update, visit: Visit) -> Answer:
    wish = Wish(stake=0 if visit.data["friendly"] else None)
    return _opened(
        await lobby.join_or_open(
            visit.tx, visit.player, wish, key=visit.new_key(), thread=visit.thread
        )
    )


async def rematch(_: Update, visit: Visit) -> Answer:
    number, tag = int(visit.data["number"]), visit.data["past"]
    return _opened(
        await lobby.rematch(
            visit.tx, visit.player, number, tag, key=visit.new_key(), thread=visit.thread
        )
    )


async def join(_: Update, visit: Visit) -> Answer:
    table = await lobby.join(visit.tx, visit.player, visit.data["tag"], *_terms(visit))
    return Answer(answers.seated(table))


async def leave(_: Update, visit: Visit) -> Answer:
    return Answer(answers.left(await lobby.leave(visit.tx, visit.player, visit.data["tag"])))


async def seat_computer(_: Update, visit: Visit) -> Answer:
    await lobby.seat_computer(visit.tx, visit.player, visit.data["tag"], int(visit.data["seen"]))
    return Answer(answers.COMPUTER_SEATED)


async def change_terms(_: Update, visit: Visit) -> Answer:
    table = await lobby.change_terms(visit.tx, visit.player, visit.data["tag"], *_terms(visit))
    return Answer(answers.terms_changed(table))


async def slovo(_: Update, visit: Visit) -> Answer:
    word = await lobby.add_word(visit.tx, visit.player, typed.arguments(visit.text, "slovo"))
    return Answer(answers.word_added(word))


async def start(_: Update, visit: Visit) -> Answer:
    await lobby.start(visit.tx, visit.player, visit.data["tag"])
    return Answer(answers.DEALT)


async def cancel(_: Update, visit: Visit) -> Answer:
    table = await lobby.cancel(visit.tx, visit.sender, visit.data.get("tag"), admin=visit.admin)
    return Answer(answers.cancelled(table))


async def lay(_: Update, visit: Visit) -> Answer:
    data = visit.data
    pick = int(data["card"]) if data["card"] else None
    seat, card = await rounds.lay(visit.tx, visit.player, data["tag"], int(data["round"]), pick)
    return Answer(answers.picked(seat, card) if pick else answers.laid(seat, card))


async def hand(_: Update, visit: Visit) -> Answer:
    table = live_table(visit.tx, visit.data["tag"])
    if not table.game or table.terms.mode is Mode.BLIND:
        raise WrongMode
    return Answer(answers.hand(table, visit.player), alert=True)


async def autoplay(_: Update, visit: Visit) -> Answer:
    await rounds.step_away(visit.tx, visit.player, visit.data["tag"])
    return Answer(answers.AUTOPLAY)


async def perevirka(_: Update, visit: Visit) -> Answer:
    return Answer(screen=proof(await records.past_table(visit.tx, typed.game_number(visit.text))))


def _opened(opened: Table | Busy) -> Answer:
    return Answer(answers.busy(opened) if isinstance(opened, Busy) else answers.seated(opened))


def _terms(visit: Visit) -> tuple[Mode, AceWorth]:
    return Mode(visit.data["mode"]), 14 if visit.data["ace"] == "14" else 1
