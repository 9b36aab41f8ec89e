"""/vyhnaty, /povernuty and «Дограти»."""

import re
from math import inf

from telegram import Chat, Update

from core.seats import Player
from gopnichky_bot.handlers import ban_words, typed, whom
from gopnichky_bot.handlers.context import Answer, Context
from gopnichky_bot.outbox.items import Screen
from gopnichky_bot.services import house_rules, refusals
from gopnichky_bot.services.people import moderation
from gopnichky_bot.views.commands import moderation as views
from gopnichky_bot.views.game import answers


async def vyhnaty(_: Update, context: Context) -> Answer:
    _require_a_groups_admin(context)
    context.require_fresh()
    words = ban_words.read(context, "vyhnaty")
    if words.person:
        return await _ban(context, words.person, words.seconds)
    spared = context.sender.id, context.owner
    people = [p for p in await moderation.ban_candidates(context.tx) if p.id not in spared]
    if not people:
        if context.chat.type == Chat.GROUP and not context.replied:
            raise refusals.NobodyHasPlayed(words.unread)
        raise refusals.NobodyToBan(words.unread)
    if named := whom.named_in(words.unread, people):
        return Answer(screen=views.whom_to_ban(named, seconds=words.seconds, unread=""))
    return Answer(screen=views.whom_to_ban(people, seconds=words.seconds, unread=words.unread))


async def povernuty(_: Update, context: Context) -> Answer:
    _require_a_groups_admin(context)
    words = ban_words.read(context, "povernuty")
    if words.seconds:
        raise refusals.NotUnderstood("povernuty", typed.arguments(context.text, "povernuty"))
    if words.person:
        return Answer(screen=await _lift_ban(context, words.person.id))
    if not (banned := await context.tx.bans.in_force()):
        raise refusals.NobodyBanned
    bans = [ban for who, ban in banned.items() if _may_lift_ban(context, who)]
    if not bans:
        raise refusals.LiftingOwnBan
    if named := [ban for ban in bans if whom.named_in(words.unread, [ban.player])]:
        return Answer(screen=views.whose_ban_to_lift(named, ""))
    return Answer(screen=views.whose_ban_to_lift(bans, words.unread))


async def choose(_: Update, context: Context) -> Answer:
    _require_a_groups_admin(context)
    tx = context.tx
    who = int(context.data["who"])
    term = context.data["term"]
    ban = (await tx.bans.in_force()).get(who)
    # A button names the ban that it was drawn for by its end. On older notices only one does.
    marked = re.search(rf"ban:{who}@([0-9]+)", " ".join(context.buttons))
    seen = context.data["seen"] or (marked and marked[1])
    has_changed = ban and seen and int(seen) != int(ban.until or 0)
    if term == "off":
        if has_changed:
            raise refusals.BanHasChanged
        return Answer(answers.DONE, screen=await _lift_ban(context, who), in_place=True)
    # The buttons under a ban's notice change that ban's term. They never start a ban.
    under_a_notice = seen or {f"ban:{who}:off", f"ban:{who}:{term}"} <= {*context.buttons}
    if under_a_notice and (not ban or has_changed):
        raise refusals.BanIsOver
    known = (ban and ban.player, *await moderation.ban_candidates(tx))
    if not (person := next((p for p in known if p and p.id == who), None)):
        raise refusals.UnknownButton
    if term == "ever":
        return await _ban(context, person, inf)
    if term == "day":
        return await _ban(context, person, moderation.DAY if under_a_notice else None)
    return await _ban(context, person, int(term))


async def play_out(_: Update, context: Context) -> Answer:
    house_rules.require_admin(context.admin)
    await moderation.play_out(context.tx, context.data["game"], context.sender.id)
    return Answer(answers.PLAYED_OUT, screen=views.PLAYED_OUT, in_place=True)


async def _ban(context: Context, person: Player, seconds: float | None) -> Answer:
    """Ban the person. With no `seconds`, a ban in force is left alone and a new one lasts a day."""
    if person.id == context.sender.id:
        raise refusals.BanOnSelf
    if context.owner is None:
        raise refusals.RightsUnknown
    if person.id == context.owner:
        raise refusals.BanOnOwner
    if not seconds and (ban := (await context.tx.bans.in_force()).get(person.id)):
        screen = views.ban_unchanged(ban, context.tx.now)
        return Answer(answers.DONE, screen=screen, in_place=True)
    done = await moderation.ban_player(context.tx, person, seconds=seconds or moderation.DAY)
    screen = views.ban_imposed(done, moderation.unstaked_game_tag(context.tx), context.tx.now)
    if done.refunded:
        context.delete_tapped()
    return Answer(answers.DONE, screen=screen, in_place=not done.refunded, never_drop=done.refunded)


async def _lift_ban(context: Context, who: int) -> Screen:
    if who in await context.tx.bans.in_force() and not _may_lift_ban(context, who):
        raise refusals.LiftingOwnBan
    return views.ban_lifted(await moderation.lift_ban(context.tx, who))


def _may_lift_ban(context: Context, who: int) -> bool:
    """Nobody lifts their own ban, except someone who has since become the group's owner."""
    return who != context.sender.id or who == context.owner


def _require_a_groups_admin(context: Context) -> None:
    if context.tx.private:
        raise refusals.GroupsOnly
    house_rules.require_admin(context.admin)
