"""Commands and buttons of the lobby, the board and the result."""

from typing import Any

from telegram import Update

from core.cards import AceWorth
from core.refusals import Refusal, WrongMode
from core.seats import Mode, Terms
from core.table import Table
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.outbox.letters import Subject
from gopnichky_bot.services import lobby, rounds
from gopnichky_bot.services.lobby import Busy, Wish
from gopnichky_bot.services.refusals import NotUnderstood
from gopnichky_bot.services.tables import live_table
from gopnichky_bot.views import answers, offers


async def gra(_: Update, visit: Visit) -> Answer:
    player, (wish, unread) = visit.player, typed.read(visit.text, "gra")
    # With nothing understood, a table that is already there is simply shown.
    if unread and not (visit.tx.live and wish == Wish()):
        try:
            terms = await lobby.terms_for(visit.tx, player, wish)
        except Refusal:
            raise NotUnderstood("gra", unread) from None
        return Answer(screen=offers.table(terms, unread, private=visit.tx.private))
    visit.require_fresh()
    opened = await lobby.open_table(visit.tx, player, wish, **_new_table(visit))
    # The lobby is its own answer.
    return Answer(question=visit.ask(Subject.TABLE) if isinstance(opened, Busy) else None)


async def play(_: Update, visit: Visit) -> Answer:
    wish = Wish(stake=0 if visit.data["friendly"] else None)
    return _opened(await lobby.join_or_open(visit.tx, visit.player, wish, **_new_table(visit)))


async def accept_terms(_: Update, visit: Visit) -> Answer:
    """The /gra that was meant, except that the second person to tap it sits down."""
    terms, live = Terms(int(visit.data["stake"]), *_terms(visit)), visit.tx.live
    seat = lobby.join_or_open if live and live.table.terms == terms else lobby.open_table
    wish = Wish(terms.stake, terms.mode, terms.ace)
    return _opened(await seat(visit.tx, visit.player, wish, **_new_table(visit)))


async def rematch(_: Update, visit: Visit) -> Answer:
    number, tag = int(visit.data["number"]), visit.data["past"]
    return _opened(await lobby.rematch(visit.tx, visit.player, number, tag, **_new_table(visit)))


async def join(_: Update, visit: Visit) -> Answer:
    table = await lobby.join(visit.tx, visit.player, visit.data["tag"], *_terms(visit))
    return Answer(answers.seated(table))


async def leave(_: Update, visit: Visit) -> Answer:
    table = live_table(visit.tx, visit.data["tag"])
    word = table.seats[table.seat_of(visit.player)].word
    rest = await lobby.leave(visit.tx, visit.player, table.tag)
    return Answer(answers.left(rest, word), alert=bool(word))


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
    return Answer(answers.cancelled(table), lasting=table.pot > 0)


async def lay(_: Update, visit: Visit) -> Answer:
    data, number = visit.data, int(visit.data["round"])
    pick = int(data["card"]) if data["card"] else None
    seat, card = await rounds.lay(visit.tx, visit.player, data["tag"], number, pick)
    if not pick:
        return Answer(answers.laid(seat, card))
    return Answer(answers.picked(seat, card, final=not rounds.may_change_pick(visit.tx, number)))


async def hand(_: Update, visit: Visit) -> Answer:
    table = live_table(visit.tx, visit.data["tag"])
    if not table.game or table.terms.mode is Mode.BLIND:
        raise WrongMode
    return Answer(answers.hand(table, visit.player), alert=True)


async def autoplay(_: Update, visit: Visit) -> Answer:
    away = await rounds.switch_autoplay(visit.tx, visit.player, visit.data["tag"])
    return Answer(answers.AUTOPLAY if away else answers.WELCOME_BACK)


async def perevirka(_: Update, visit: Visit) -> Answer:
    return Answer(question=visit.ask(Subject.PROOF, typed.game_number(visit.text)))


def _new_table(visit: Visit) -> dict[str, Any]:
    return {"key": visit.new_key(), "thread": visit.thread, "root": visit.root}


def _opened(opened: Table | Busy) -> Answer:
    return Answer(answers.busy(opened) if isinstance(opened, Busy) else answers.seated(opened))


def _terms(visit: Visit) -> tuple[Mode, AceWorth]:
    return Mode(visit.data["mode"]), 14 if visit.data["ace"] == "14" else 1
