"""Commands and buttons of the lobby, the board and the result."""

from dataclasses import replace

from telegram import Update

from core.cards import AceWorth
from core.invitation import Invitation, Lapse
from core.refusals import Refusal, WrongMode
from core.seats import FEWEST_PLAYERS, Mode, Player, Terms
from core.series import USUAL_LENGTH
from core.table import Table
from gopnichky_bot.handlers import duels, friends, typed
from gopnichky_bot.handlers.context import Answer, Context, author_of
from gopnichky_bot.outbox.items import Subject
from gopnichky_bot.services.people import moderation
from gopnichky_bot.services.play import inviting, lobby, opening, rematch, rounds
from gopnichky_bot.services.play.opening import TableTaken
from gopnichky_bot.services.play.requested_terms import RequestedTerms, terms_for
from gopnichky_bot.services.play.tables import live_table
from gopnichky_bot.services.queries import records
from gopnichky_bot.services.refusals import (
    ChallengeToSelf,
    InvitationIsOver,
    NotUnderstood,
    UnknownButton,
)
from gopnichky_bot.services.subscribers import calls, invitations
from gopnichky_bot.views.commands import guide, offers
from gopnichky_bot.views.commands.moderation import offer_to_play_out
from gopnichky_bot.views.game import answers
from gopnichky_bot.views.game.invitation import ANOTHER_IS_OPEN, STILL_OPEN, WITHDRAWN, posted
from gopnichky_bot.views.game.ladder import confirm_resigning

_MOST_RIVALS = 8
_THINGS_TO_CANCEL = "стіл", "гру", "партію", "запрошення"


async def gra(update: Update, context: Context) -> Answer:
    return await _open(update, context, "gra")


async def turnir(update: Update, context: Context) -> Answer:
    return await _open(update, context, "turnir")


async def play(_: Update, context: Context) -> Answer:
    requested = RequestedTerms(stake=int(context.data["stake"]) if context.data["stake"] else None)
    origin = replace(origin_of(context), by_button=True)
    return opened(
        context, await opening.ask(context.tx, context.player, requested, origin, shared=True)
    )


async def accept_terms(_: Update, context: Context) -> Answer:
    """Open the table that an unclear /gra was taken to mean. The next to tap it sits down."""
    data, live = context.data, context.tx.live
    terms = Terms(int(data["stake"]), *_terms(context), int(data["places"]), int(data["games"]))
    requested = RequestedTerms.of(terms)
    if data["rival"]:
        requested = replace(requested, challenged=await _rival(context, int(data["rival"])))
        shared = False
    else:
        shared = bool(live and live.table.terms == terms)
    if data["unhurried"]:
        requested = replace(requested, unhurried=True)
        return opened(
            context,
            await inviting.invite(context.tx, context.player, requested, origin_of(context)),
        )
    return opened(
        context,
        await opening.ask(context.tx, context.player, requested, origin_of(context), shared=shared),
    )


async def again(_: Update, context: Context) -> Answer:
    number, tag = int(context.data["number"]), context.data["past"]
    origin = origin_of(context)
    games = USUAL_LENGTH if context.data["series"] else None
    past = await rematch.past_table(context.tx, number, tag)
    return opened(context, await rematch.ask(context.tx, context.player, past, origin, games))


async def join(_: Update, context: Context) -> Answer:
    table = await lobby.join(context.tx, context.player, context.data["tag"], *_terms(context))
    return Answer(answers.seated(table))


async def leave(_: Update, context: Context) -> Answer:
    table = live_table(context.tx, context.data["tag"])
    word = table.seats[table.seat_of(context.player)].word
    rest = await lobby.leave(context.tx, context.player, table.tag)
    return Answer(answers.left(rest, word), alert=bool(word))


async def extend(_: Update, context: Context) -> Answer:
    await lobby.extend(context.tx, context.player, context.data["tag"], int(context.data["seen"]))
    return Answer(answers.EXTENDED)


async def decline(_: Update, context: Context) -> Answer:
    await lobby.decline(context.tx, context.player, context.data["tag"])
    return Answer(answers.DECLINED)


async def klych(_: Update, context: Context) -> Answer:
    tx, player = context.tx, context.player
    lapsed = await calls.have_lapsed(tx, player)
    if context.tap:
        await calls.switch_on(tx, player)
    elif not await calls.switch(tx, player):
        return Answer(answers.CALLS_OFF)
    return Answer(answers.CALLS_AGAIN if lapsed else answers.CALLS_ON)


async def sign_up(_: Update, context: Context) -> Answer:
    await rounds.sign_up(context.tx, context.player, context.data["tag"])
    return Answer(answers.QUEUED)


async def seat_computer(_: Update, context: Context) -> Answer:
    await lobby.seat_computer(
        context.tx, context.player, context.data["tag"], int(context.data["seen"])
    )
    return Answer(answers.COMPUTER_SEATED)


async def change_terms(_: Update, context: Context) -> Answer:
    table = await lobby.change_terms(
        context.tx, context.player, context.data["tag"], *_terms(context)
    )
    return Answer(answers.terms_changed(table))


async def slovo(_: Update, context: Context) -> Answer:
    word = await lobby.add_word(context.tx, context.player, typed.arguments(context.text, "slovo"))
    return Answer(answers.word_added(word))


async def start(_: Update, context: Context) -> Answer:
    await lobby.start(context.tx, context.player, context.data["tag"])
    return Answer(answers.DEALT)


async def cancel(_: Update, context: Context) -> Answer:
    """/skasuvaty and a lobby's cancel button: withdraw an invitation, or close the lobby.

    A dealt game cannot be cancelled, but an admin is offered a way to end one with no stake.
    """
    tx = context.tx
    own = invitations.all_of(tx, context.sender)
    tapped = [invitation for invitation in own if invitation.tag == context.data.get("tag")]
    invitation = next(reversed(tapped or own), None)
    open_lobby = tx.live if tx.live and not tx.live.table.game else None
    is_host = open_lobby is not None and open_lobby.table.host.id == context.sender.id

    if context.tap:
        # The tapped lobby may have become the sender's invitation in the meantime.
        means_invitation = bool(tapped)
    elif (thing := typed.one_of(context.text, "skasuvaty", *_THINGS_TO_CANCEL)) == "запрошення":
        if not invitation:
            raise InvitationIsOver(None)
        means_invitation = True
    else:
        # An admin closes other people's lobby by naming it, or by having no invitation.
        means_invitation = not (is_host or (thing and open_lobby and context.admin))
    if invitation and means_invitation:
        await invitations.end(tx, invitation, Lapse.WITHDRAWN)
        return Answer(f"{WITHDRAWN} {ANOTHER_IS_OPEN}" if len(own) > 1 else WITHDRAWN)

    if context.admin and not context.tap and (tag := moderation.unstaked_game_tag(tx)):
        table = live_table(tx)
        if tx.private:
            return Answer(screen=confirm_resigning(table, tx.table().wins_in_a_row))
        return Answer(screen=offer_to_play_out(tag, invited=table.invited))

    table = await lobby.cancel(tx, context.sender, context.data.get("tag"), admin=context.admin)
    words = answers.cancelled(table)
    if invitation:
        if not context.tap and is_host:  # a host's command withdraws their invitation too
            await invitations.end(tx, invitation, Lapse.WITHDRAWN)
            words += f" {WITHDRAWN}"
        else:
            words += f" {STILL_OPEN}"
    return Answer(words, never_drop=table.pot > 0)


async def lay(_: Update, context: Context) -> Answer:
    data = context.data
    number = int(data["round"])
    pick = int(data["card"]) if data["card"] else None
    card = await rounds.lay(context.tx, context.player, data["tag"], number, pick)
    if not pick:
        return Answer(answers.laid(card))
    return Answer(answers.picked(card, final=not rounds.may_change_pick(context.tx, number)))


async def hand(_: Update, context: Context) -> Answer:
    table = live_table(context.tx, context.data["tag"])
    if not table.game or table.terms.mode is Mode.BLIND:
        raise WrongMode
    return Answer(answers.hand(table, context.player), alert=True)


async def autoplay(_: Update, context: Context) -> Answer:
    seat = live_table(context.tx, context.data["tag"]).seat_of(context.player)
    # The button lists the seats, numbered from 1, that were on autoplay when it was drawn.
    shown_as_away = str(seat + 1) in (context.data["away"] or "")
    if shown_as_away and not rounds.is_away(context.tx, context.player):
        return Answer(answers.ALREADY_BACK)
    away = await rounds.switch_autoplay(context.tx, context.player, context.data["tag"])
    return Answer(answers.AUTOPLAY if away else answers.WELCOME_BACK)


async def perevirka(_: Update, context: Context) -> Answer:
    return Answer(deferred=context.defer(Subject.PROOF, typed.game_number(context.text)))


async def _open(update: Update, context: Context, command: str) -> Answer:
    tx, player = context.tx, context.player
    requested, unread = typed.read(context.text, command)
    with_bots = requested.computers or requested.rung
    if tx.private and (requested.unhurried or (requested.places and not with_bots)):
        if requested.stake or requested.mode is Mode.BLIND or requested.games:
            return Answer(screen=guide.with_a_friend(context.bot.username))
        return await friends.make_link(update, context)
    if tx.private and typed.names_a_friend(unread):
        return Answer(screen=guide.with_a_friend(context.bot.username))
    if typed.is_a_username(unread) and not with_bots:
        requested = replace(requested, places=FEWEST_PLAYERS)
    # During a game, or with nothing understood, there is nothing to offer but the table itself.
    only_the_table = tx.live and (tx.live.table.game or requested == RequestedTerms())
    if unread and (requested.unhurried or not only_the_table):
        if with_bots:  # the offer's button cannot carry them
            raise NotUnderstood(command, unread)
        try:
            terms = await terms_for(tx, player, requested)
        except Refusal:
            raise NotUnderstood(command, unread) from None
        if terms.duel and (rivals := await _rivals(context)):
            return Answer(screen=offers.duel(terms, unread, rivals, player))
        return Answer(screen=offers.table(terms, unread, private=tx.private, command=command))
    context.require_fresh()
    if (rival := author_of(context.replied)) and rival.id != player.id:
        requested = replace(requested, challenged=rival)
    if requested.unhurried:
        return await _invite(context, requested)
    outcome = await opening.ask(tx, player, requested, origin_of(context))
    if not isinstance(outcome, TableTaken):
        return Answer()  # the lobby is its own answer
    table = outcome.table
    wanted_a_duel = requested.places == FEWEST_PLAYERS and bool(requested.challenged or unread)
    challenge_stands = table.challenges(requested.challenged) and outcome.seated and not table.game
    challenge_not_made = wanted_a_duel and not challenge_stands
    return Answer(deferred=context.defer(Subject.TABLE, int(challenge_not_made)))


async def _invite(context: Context, requested: RequestedTerms) -> Answer:
    tx = context.tx
    standing = invitations.standing(tx)
    made = await inviting.invite(tx, context.player, requested, origin_of(context))
    # A new invitation is its own answer.
    return Answer(posted(made) if made in standing else "")


async def _rivals(context: Context) -> list[Player]:
    """Whom a challenge may have meant. Telegram does not say who a @username is."""
    recent = await records.recent_players(context.tx, _MOST_RIVALS + 1)
    return [person for person in recent if person.id != context.player.id][:_MOST_RIVALS]


async def _rival(context: Context, who: int) -> Player:
    if who == context.player.id:
        raise ChallengeToSelf
    if rival := next((person for person in await _rivals(context) if person.id == who), None):
        return rival
    raise UnknownButton


def origin_of(context: Context) -> opening.Origin:
    context.require_topic()
    return opening.Origin(context.new_key(), context.new_key, context.thread, context.root)


def opened(context: Context, outcome: Table | TableTaken | Invitation) -> Answer:
    if isinstance(outcome, TableTaken):
        return Answer(answers.table_taken(outcome))
    if isinstance(outcome, Invitation):
        return Answer(posted(outcome))
    if outcome.terms.unhurried:
        return duels.lead_to(context, outcome)
    return Answer(answers.seated(outcome))


def _terms(context: Context) -> tuple[Mode, AceWorth]:
    return Mode(context.data["mode"]), 14 if context.data["ace"] == "14" else 1
