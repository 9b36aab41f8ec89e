"""/vyhnaty, /povernuty and «Дограти»."""

from telegram import Update

from core.seats import Player
from gopnichky_bot.handlers import typed
from gopnichky_bot.handlers.visit import Answer, Visit, author_of
from gopnichky_bot.services import house, stewards
from gopnichky_bot.services.refusals import (
    BanOnSelf,
    GroupsOnly,
    NobodyBanned,
    NobodyToBan,
    UnknownButton,
)
from gopnichky_bot.views import answers
from gopnichky_bot.views import stewards as views


async def vyhnaty(_: Update, visit: Visit) -> Answer:
    _require_a_groups_admin(visit)
    visit.require_fresh()
    for_good = typed.is_for_good(visit.text)
    if person := author_of(visit.replied):
        return await _expel(visit, person, for_good=for_good)
    people = [p for p in await stewards.suspects(visit.tx) if p.id != visit.sender.id]
    if not people:
        raise NobodyToBan
    return Answer(screen=views.whom_to_expel(people, for_good=for_good))


async def povernuty(_: Update, visit: Visit) -> Answer:
    _require_a_groups_admin(visit)
    if person := author_of(visit.replied):
        return Answer(screen=views.pardoned(await stewards.pardon(visit.tx, person.id)))
    if not (banned := await visit.tx.bans.in_force()):
        raise NobodyBanned
    return Answer(screen=views.whom_to_pardon([ban.player for ban in banned.values()]))


async def choose(_: Update, visit: Visit) -> Answer:
    _require_a_groups_admin(visit)
    tx, who, term = visit.tx, int(visit.data["who"]), visit.data["term"]
    if term == "off":
        screen = views.pardoned(await stewards.pardon(tx, who))
        return Answer(answers.DONE, screen=screen, in_place=True)
    known = (
        *(ban.player for ban in (await tx.bans.in_force()).values()),
        *await stewards.suspects(tx),
    )
    if person := next((person for person in known if person.id == who), None):
        return await _expel(visit, person, for_good=term == "ever")
    raise UnknownButton


async def play_out(_: Update, visit: Visit) -> Answer:
    house.require_admin(visit.admin)
    await stewards.play_out(visit.tx, visit.data["game"])
    return Answer(answers.PLAYED_OUT, screen=views.PLAYED_OUT, in_place=True)


async def _expel(visit: Visit, person: Player, *, for_good: bool) -> Answer:
    if person.id == visit.sender.id:
        raise BanOnSelf
    done = await stewards.expel(visit.tx, person, for_good=for_good)
    screen = views.expelled(done, stewards.may_play_out(visit.tx))
    if done.refunded:
        visit.delete_tapped()
    return Answer(answers.DONE, screen=screen, in_place=not done.refunded, lasting=done.refunded)


def _require_a_groups_admin(visit: Visit) -> None:
    if visit.tx.private:
        raise GroupsOnly
    house.require_admin(visit.admin)
