"""Drawing a deferred reply when it is sent, from the group's state at that moment."""

from dataclasses import replace

from core.refusals import Refusal
from core.seats import Player
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.handlers.context import SHARED_IDS
from gopnichky_bot.outbox.items import (
    DeferredReply,
    DuelMessage,
    QueuedMessage,
    Reply,
    Screen,
    SlowReply,
    Subject,
    Telling,
)
from gopnichky_bot.outbox.kinds import is_export
from gopnichky_bot.services.chips import wallets
from gopnichky_bot.services.people import moderation
from gopnichky_bot.services.play import opening, practice
from gopnichky_bot.services.queries import duels, rankings, records
from gopnichky_bot.services.refusals import BonusNotNeeded, GiftTooLarge, TooFewChips
from gopnichky_bot.services.solo.progress import is_behind
from gopnichky_bot.store.home import Home
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.views.commands import duels as duel_views
from gopnichky_bot.views.commands import progress, standings
from gopnichky_bot.views.commands import wallets as views
from gopnichky_bot.views.commands.privacy import STAYING, BotInfo, notice
from gopnichky_bot.views.commands.settings import Section, menu
from gopnichky_bot.views.game import answers, duel, ladder
from gopnichky_bot.views.game.proof import proof
from gopnichky_bot.views.links import Links
from gopnichky_bot.views.refusals import reason
from gopnichky_bot.views.text.words import COUNTING, as_html


async def answered(
    tx: Transaction, queued: QueuedMessage, bot_info: BotInfo, links: Links | None
) -> QueuedMessage:
    """A copy of the message with its deferred reply worked out. No state is changed."""
    if not isinstance(deferred := queued.body, DeferredReply) or is_export(queued):
        return queued
    screen: Screen | str
    try:
        if deferred.subject is Subject.REVIEW:
            table, group_id, elsewhere = await records.game_to_review(
                tx, deferred.asker, deferred.number, deferred.group_id
            )
            slow_reply = SlowReply(table, deferred.asker, elsewhere=elsewhere, group_id=group_id)
            return replace(
                queued, body=slow_reply, picture=queued.picture and tx.house_rules.pictures
            )
        if deferred.subject is Subject.CHECKER:
            table = await records.finished_game(tx, deferred.number)
            return replace(queued, body=SlowReply(table, deferred.asker, as_file=True))
        screen = await _screen(tx, deferred, queued, bot_info, None if queued.unlinked else links)
    except Refusal as refusal:
        screen = reason(refusal, private=tx.private)
        if isinstance(refusal, TooFewChips) and refusal.bonus_helps:
            screen = views.bonus_offer(
                deferred.asker, screen, table_is_taken=refusal.table_is_taken
            )
    if isinstance(screen, str):
        screen = Screen(as_html(screen))
    return replace(queued, body=Reply(screen, deferred.asker))


async def duel_drawn(
    tx: Transaction, queued: QueuedMessage, body: DuelMessage, links: Links | None
) -> QueuedMessage:
    """A copy of a duel's message with its screen, and with the message to edit, if any."""
    player = Player(tx.chat_id or 0, "")
    found = await duels.shown(Home(tx.connection, player.id), player, body.duel, tx.now)
    telling = body.telling
    if telling.calls and not (found.in_play and found.in_play.awaited):  # they have moved since
        telling = Telling.SHOW
    links = replace(links, group_id=body.duel.group_id) if links else None
    screen = duel.message(found, tx.now, links, reminder=telling is Telling.REMINDER)
    sent = tx.notes.duels.get(body.duel.tag)
    message = sent.message if sent and telling is Telling.REDRAW else None
    return replace(queued, body=DuelMessage(body.duel, telling, screen), message=message)


def duel_apologised(queued: QueuedMessage, body: DuelMessage) -> QueuedMessage:
    return replace(queued, body=DuelMessage(body.duel, Telling.SHOW, Screen(answers.APOLOGY)))


def apologised(queued: QueuedMessage) -> QueuedMessage:
    """A copy of the message with an apology in place of a deferred reply that cannot be drawn.

    A receipt still says that the gift was made, because it was.
    """
    if not isinstance(deferred := queued.body, DeferredReply):
        return queued
    words = answers.APOLOGY
    if deferred.subject is Subject.RECEIPT and deferred.other:
        words = answers.given(deferred.asker, deferred.other, deferred.number or 0)
    return replace(queued, body=Reply(Screen(as_html(words)), deferred.asker))


async def _screen(
    tx: Transaction,
    deferred: DeferredReply,
    queued: QueuedMessage,
    bot_info: BotInfo,
    links: Links | None,
) -> Screen | str:
    asker, number = deferred.asker, deferred.number or 0
    other = deferred.other or asker
    person = None if asker.id in SHARED_IDS else asker
    match deferred.subject:
        case Subject.BALANCE:
            return views.balance(await records.balance(tx, asker))
        case Subject.HOLDINGS:
            return views.holdings(await records.holdings(tx, asker, number))
        case Subject.TOP:
            own = await records.standing_of(tx, person) if person else None
            page = await records.top(tx, number)
            players = await records.who_has_played(tx, [*page.items, *filter(None, [own])])
            return views.top(page, own, players, rated=await tx.rankings.any_rated())
        case Subject.WEEK:
            listing = await rankings.week(tx, person, number)
            hall = await rankings.hall_of_fame(tx)
            rated = await tx.rankings.any_rated()
            return standings.week(listing, person, kyiv_day(tx.now), hall, rated=rated)
        case Subject.RATING:
            return standings.rating(await rankings.rating(tx, person, number), person)
        case Subject.HISTORY:
            return views.history(asker, *await records.history(tx, asker, number))
        case Subject.STATISTICS:
            alone = progress.lines(tx.notes, kyiv_day(tx.now).toordinal()) if tx.private else []
            alone += [COUNTING] if tx.private and is_behind(tx) else []
            found = await records.statistics(tx, other)
            return views.statistics(other, found, private=tx.private, progress=alone)
        case Subject.LADDER:
            return ladder.opponents(await practice.climb_of(tx, asker))
        case Subject.PROOF:
            return proof(await records.past_table(tx, deferred.number), links)
        case Subject.SETTINGS:
            return menu(
                tx.house_rules,
                tx.timing,
                private=tx.private,
                section=Section(number),
                game=moderation.unstaked_game_tag(tx),
                thread=queued.thread,
            )
        case Subject.PRIVACY:
            due = await tx.erasures.due_of(asker.id) if tx.private else None
            begun = tx.private and await tx.erasures.has_begun(asker.id)
            return notice(bot_info, private=tx.private, due=due, begun=begun)
        case Subject.DUELS:
            in_play = await duels.in_play(Home(tx.connection, asker.id), asker, tx.now)
            return duel_views.listing(in_play, await tx.friend_links.of(asker.id), tx.now)
        case Subject.STAYING:
            return STAYING
        case Subject.TABLE:
            challenge = f" {answers.CHALLENGE_NOT_MADE}" if number else ""
            if not tx.live:
                return answers.TABLE_IS_FREE + challenge
            post = None if queued.root == queued.reply_to else queued.root
            taken = await opening.table_taken_for(tx, asker, queued.thread, post)
            return answers.table_taken(taken) + challenge
        case Subject.SHORTAGE:
            await wallets.require_chips(tx, asker, number)
            return answers.ENOUGH_NOW
        case Subject.BONUS_LIMIT:
            chips = await wallets.all_chips(tx, asker)
            poor = chips < wallets.BONUS_LEVEL
            return answers.BONUS_NOW if poor else reason(BonusNotNeeded(chips))
        case Subject.GIFT_LIMIT:
            return reason(GiftTooLarge(await wallets.spare_chips(tx, asker)))
        case Subject.RECEIPT:
            left = await wallets.all_chips(tx, asker) if deferred.left is None else deferred.left
            return views.gift(asker, other, number, left)
    raise ValueError("the renderer draws this one")
