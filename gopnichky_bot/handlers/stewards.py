"""/vyhnaty, /povernuty and «Дограти»."""

from math import inf

from telegram import Chat, Update

from core.seats import Player
from gopnichky_bot.handlers import ban_words, typed
from gopnichky_bot.handlers.visit import Answer, Visit
from gopnichky_bot.outbox.letters import Screen
from gopnichky_bot.services import house, refusals, stewards
from gopnichky_bot.views import answers
from gopnichky_bot.views import stewards as views


async def vyhnaty(_: Update, visit: Visit) -> Answer:
    _require_a_groups_admin(visit)
    visit.require_fresh()
    words = ban_words.read(visit, "vyhnaty")
    if words.person:
        return await _expel(visit, words.person, words.seconds)
    spared = visit.sender.id, visit.owner
    people = [p for p in await stewards.suspects(visit.tx) if p.id not in spared]
    if not people:
        small = visit.chat.type == Chat.GROUP and not visit.replied
        raise (refusals.NobodyHasPlayed if small else refusals.NobodyToBan)(words.unread)
    return Answer(screen=views.whom_to_expel(people, seconds=words.seconds, unread=words.unread))


async def povernuty(_: Update, visit: Visit) -> Answer:
    _require_a_groups_admin(visit)
    words = ban_words.read(visit, "povernuty")
    if words.seconds:
        raise refusals.NotUnderstood("povernuty", typed.arguments(visit.text, "povernuty"))
    if words.person:
        return Answer(screen=await _pardon(visit, words.person.id))
    if not (banned := await visit.tx.bans.in_force()):
        raise refusals.NobodyBanned
    people = [ban.player for who, ban in banned.items() if _may_pardon(visit, who)]
    if not people:
        raise refusals.PardonOfSelf
    return Answer(screen=views.whom_to_pardon(people, words.unread))


async def choose(_: Update, visit: Visit) -> Answer:
    _require_a_groups_admin(visit)
    tx, who, term = visit.tx, int(visit.data["who"]), visit.data["term"]
    if term == "off":
        return Answer(answers.DONE, screen=await _pardon(visit, who), in_place=True)
    ban = (await tx.bans.in_force()).get(who)
    # Under a notice, the buttons change the term of its ban. They never start one.
    seen, buttons = visit.data["seen"], visit.buttons
    under_a_notice = seen or (f"ban:{who}:off" in buttons and f"ban:{who}:{term}" in buttons)
    if under_a_notice and (not ban or (seen and int(seen) != int(ban.until or 0))):
        raise refusals.BanIsOver
    known = (ban and ban.player, *await stewards.suspects(tx))
    if not (person := next((p for p in known if p and p.id == who), None)):
        raise refusals.UnknownButton
    named = {"ever": inf, "day": stewards.DAY if under_a_notice else None}
    return await _expel(visit, person, named[term] if term in named else int(term))


async def play_out(_: Update, visit: Visit) -> Answer:
    house.require_admin(visit.admin)
    await stewards.play_out(visit.tx, visit.data["game"], visit.sender.id)
    return Answer(answers.PLAYED_OUT, screen=views.PLAYED_OUT, in_place=True)


async def _expel(visit: Visit, person: Player, seconds: float | None) -> Answer:
    if person.id == visit.sender.id:
        raise refusals.BanOnSelf
    if visit.owner is None:
        raise refusals.RightsUnknown
    if person.id == visit.owner:
        raise refusals.BanOnOwner
    if not seconds and (ban := (await visit.tx.bans.in_force()).get(person.id)):
        screen = views.still_expelled(ban, visit.tx.now)
        return Answer(answers.DONE, screen=screen, in_place=True)
    done = await stewards.expel(visit.tx, person, seconds=seconds or stewards.DAY)
    screen = views.expelled(done, stewards.may_play_out(visit.tx), visit.tx.now)
    if done.refunded:
        visit.delete_tapped()
    return Answer(answers.DONE, screen=screen, in_place=not done.refunded, lasting=done.refunded)


async def _pardon(visit: Visit, who: int) -> Screen:
    if who in await visit.tx.bans.in_force() and not _may_pardon(visit, who):
        raise refusals.PardonOfSelf
    return views.pardoned(await stewards.pardon(visit.tx, who))


def _may_pardon(visit: Visit, who: int) -> bool:
    """Someone who was banned may have become the owner since."""
    return who != visit.sender.id or who == visit.owner


def _require_a_groups_admin(visit: Visit) -> None:
    if visit.tx.private:
        raise refusals.GroupsOnly
    house.require_admin(visit.admin)
