"""Commands and buttons of the lobby, the board and the result."""

from dataclasses import replace

from telegram import Update

from core.cards import AceWorth
from core.invitation import Lapse
from core.refusals import Refusal, WrongMode
from core.seats import FEWEST_PLAYERS, Mode, Player, Terms
from core.series import USUAL_LENGTH
from core.table import Table
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.visit import Answer, Visit, author_of
from gopnichky_bot.outbox.letters import Subject
from gopnichky_bot.services import calls, invitations, lobby, opening, records, rounds, stewards
from gopnichky_bot.services.opening import Busy
from gopnichky_bot.services.refusals import (
    ChallengeToSelf,
    InvitationIsOver,
    NotUnderstood,
    UnknownButton,
)
from gopnichky_bot.services.tables import live_table
from gopnichky_bot.services.wishes import Wish, terms_for
from gopnichky_bot.views import answers, guide, offers
from gopnichky_bot.views.invitation import STILL_OPEN, WITHDRAWN
from gopnichky_bot.views.ladder import confirm_resigning
from gopnichky_bot.views.stewards import offer_to_play_out

_MOST_RIVALS = 8
_CANCELLED = "стіл", "гру", "партію", "запрошення"


async def gra(_: Update, visit: Visit) -> Answer:
    return await _open(visit, "gra")


async def turnir(_: Update, visit: Visit) -> Answer:
    return await _open(visit, "turnir")


async def play(_: Update, visit: Visit) -> Answer:
    wish = Wish(stake=int(visit.data["stake"]) if visit.data["stake"] else None)
    how = replace(occasion(visit), by_button=True)
    return opened(await opening.ask(visit.tx, visit.player, wish, how, shared=True))


async def accept_terms(_: Update, visit: Visit) -> Answer:
    """The /gra that was meant, except that the second person to tap it sits down."""
    data, live = visit.data, visit.tx.live
    terms = Terms(int(data["stake"]), *_terms(visit), int(data["places"]), int(data["games"]))
    wish, same = Wish.of(terms), bool(live and live.table.terms == terms)
    if data["rival"]:
        wish, same = replace(wish, challenged=await _rival(visit, int(data["rival"]))), False
    return opened(await opening.ask(visit.tx, visit.player, wish, occasion(visit), shared=same))


async def rematch(_: Update, visit: Visit) -> Answer:
    number, tag = int(visit.data["number"]), visit.data["past"]
    how, games = occasion(visit), USUAL_LENGTH if visit.data["series"] else None
    return opened(await opening.ask_for_a_rematch(visit.tx, visit.player, number, tag, how, games))


async def join(_: Update, visit: Visit) -> Answer:
    table = await lobby.join(visit.tx, visit.player, visit.data["tag"], *_terms(visit))
    return Answer(answers.seated(table))


async def leave(_: Update, visit: Visit) -> Answer:
    table = live_table(visit.tx, visit.data["tag"])
    word = table.seats[table.seat_of(visit.player)].word
    rest = await lobby.leave(visit.tx, visit.player, table.tag)
    return Answer(answers.left(rest, word), alert=bool(word))


async def extend(_: Update, visit: Visit) -> Answer:
    await lobby.extend(visit.tx, visit.player, visit.data["tag"], int(visit.data["seen"]))
    return Answer(answers.EXTENDED)


async def decline(_: Update, visit: Visit) -> Answer:
    await lobby.decline(visit.tx, visit.player, visit.data["tag"])
    return Answer(answers.DECLINED)


async def klych(_: Update, visit: Visit) -> Answer:
    tx, player = visit.tx, visit.player
    lapsed = await calls.have_lapsed(tx, player)
    if visit.tap:
        await calls.switch_on(tx, player)
    elif not await calls.switch(tx, player):
        return Answer(answers.CALLS_OFF)
    return Answer(answers.CALLS_AGAIN if lapsed else answers.CALLS_ON)


async def sign_up(_: Update, visit: Visit) -> Answer:
    await rounds.sign_up(visit.tx, visit.player, visit.data["tag"])
    return Answer(answers.QUEUED)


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
    tx, own = visit.tx, invitations.of(visit.tx, visit.sender)
    gathering = tx.live if tx.live and not tx.live.table.game else None
    hosts = gathering and gathering.table.host.id == visit.sender.id
    named = not visit.tap and typed.one_of(visit.text, "skasuvaty", *_CANCELLED) == "запрошення"
    if named and not own:
        raise InvitationIsOver(None)
    no_lobby_to_cancel = not (hosts or (gathering and visit.admin))
    # A tap may have been meant for the lobby that is now their invitation.
    if own and (visit.data["tag"] == own.tag if visit.tap else named or no_lobby_to_cancel):
        await invitations.end(tx, own, Lapse.WITHDRAWN)
        return Answer(WITHDRAWN)
    if visit.admin and not visit.tap and (tag := stewards.may_play_out(visit.tx)):
        table = live_table(visit.tx)
        offer = offer_to_play_out(tag, invited=table.invited)
        return Answer(screen=confirm_resigning(table) if visit.tx.private else offer)
    table = await lobby.cancel(visit.tx, visit.sender, visit.data.get("tag"), admin=visit.admin)
    words = answers.cancelled(table)
    if own and not visit.tap and hosts and gathering and not gathering.accepted:
        await invitations.end(tx, own, Lapse.WITHDRAWN)
        words += f" {WITHDRAWN}"
    elif own:
        words += f" {STILL_OPEN}"
    return Answer(words, lasting=table.pot > 0)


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
    seat = live_table(visit.tx, visit.data["tag"]).seat_of(visit.player)
    if str(seat + 1) in (visit.data["away"] or "") and not rounds.is_away(visit.tx, visit.player):
        return Answer(answers.ALREADY_BACK)
    away = await rounds.switch_autoplay(visit.tx, visit.player, visit.data["tag"])
    return Answer(answers.AUTOPLAY if away else answers.WELCOME_BACK)


async def perevirka(_: Update, visit: Visit) -> Answer:
    return Answer(question=visit.ask(Subject.PROOF, typed.game_number(visit.text)))


async def _open(visit: Visit, command: str) -> Answer:
    tx, player, (wish, unread) = visit.tx, visit.player, typed.read(visit.text, command)
    if tx.private and typed.names_a_friend(unread):
        return Answer(screen=guide.with_a_friend(visit.bot.username))
    if typed.is_a_username(unread) and not (wish.computers or wish.rung):
        wish = replace(wish, places=FEWEST_PLAYERS)
    # During a game, or with nothing understood, there is nothing to offer but the table itself.
    if unread and not (tx.live and (tx.live.table.game or wish == Wish())):
        if wish.computers or wish.rung:  # the offer's button cannot carry them
            raise NotUnderstood(command, unread)
        try:
            terms = await terms_for(tx, player, wish)
        except Refusal:
            raise NotUnderstood(command, unread) from None
        if terms.duel and (rivals := await _rivals(visit)):
            return Answer(screen=offers.duel(terms, unread, rivals))
        return Answer(screen=offers.table(terms, unread, private=tx.private, command=command))
    visit.require_fresh()
    if (rival := author_of(visit.replied)) and rival.id != player.id:
        wish = replace(wish, challenged=rival)
    outcome = await opening.ask(tx, player, wish, occasion(visit))
    if not isinstance(outcome, Busy):
        return Answer()  # the lobby is its own answer
    made = outcome.table.challenges(wish.challenged) and outcome.seated and not outcome.table.game
    dropped = wish.places == FEWEST_PLAYERS and bool(wish.challenged or unread) and not made
    return Answer(question=visit.ask(Subject.TABLE, int(dropped)))


async def _rivals(visit: Visit) -> list[Player]:
    """Whom a challenge may have meant. Telegram does not say who a @username is."""
    recent = await records.recent_players(visit.tx, _MOST_RIVALS + 1)
    present = await visit.tx.absences.present([person.id for person in recent])
    return [p for p in recent if p.id in present - {visit.player.id}][:_MOST_RIVALS]


async def _rival(visit: Visit, who: int) -> Player:
    if who == visit.player.id:
        raise ChallengeToSelf
    if rival := next((person for person in await _rivals(visit) if person.id == who), None):
        return rival
    raise UnknownButton


def occasion(visit: Visit) -> opening.Occasion:
    visit.require_topic()
    return opening.Occasion(visit.new_key(), visit.new_key, visit.thread, visit.root)


def opened(outcome: Table | Busy) -> Answer:
    return Answer(answers.busy(outcome) if isinstance(outcome, Busy) else answers.seated(outcome))


def _terms(visit: Visit) -> tuple[Mode, AceWorth]:
    return Mode(visit.data["mode"]), 14 if visit.data["ace"] == "14" else 1
