"""Answering a question that has waited in the outbox, from the state of this moment."""

from dataclasses import replace

from core.refusals import Refusal
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.handlers.visit import SHARED_IDS
from gopnichky_bot.outbox.kinds import is_dossier
from gopnichky_bot.outbox.letters import Letter, Question, Recap, Reply, Screen, Subject
from gopnichky_bot.services import opening, practice, rankings, records, stewards, wallets
from gopnichky_bot.services.refusals import BonusNotNeeded, GiftTooLarge, TooFewChips
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.views import answers, ladder, standings
from gopnichky_bot.views import wallets as views
from gopnichky_bot.views.house import Section, menu
from gopnichky_bot.views.links import Links
from gopnichky_bot.views.privacy import STAYING, Imprint, notice
from gopnichky_bot.views.proof import proof
from gopnichky_bot.views.refusals import reason
from gopnichky_bot.views.words import spoken


async def answered(
    tx: Transaction, letter: Letter, imprint: Imprint, links: Links | None
) -> Letter:
    """The same letter, with a plain reply in place of a question. It changes nothing."""
    if not isinstance(question := letter.body, Question) or is_dossier(letter):
        return letter
    screen: Screen | str
    try:
        if question.subject is Subject.REVIEW:
            recap = Recap(await records.finished_game(tx, question.number), question.asker)
            return replace(letter, body=recap, picture=letter.picture and tx.house_rules.pictures)
        if question.subject is Subject.CHECKER:
            table = await records.finished_game(tx, question.number)
            return replace(letter, body=Recap(table, question.asker, as_file=True))
        screen = await _screen(tx, question, letter, imprint, None if letter.unlinked else links)
    except Refusal as refusal:
        screen = reason(refusal, private=tx.private)
        if isinstance(refusal, TooFewChips) and refusal.bonus_helps:
            screen = views.bonus_offer(
                question.asker, screen, table_is_taken=refusal.table_is_taken
            )
    if isinstance(screen, str):
        screen = Screen(spoken(screen))
    return replace(letter, body=Reply(screen, question.asker))


def apologised(letter: Letter) -> Letter:
    """For a question that cannot be answered. A gift has been made all the same, so it says so."""
    if not isinstance(question := letter.body, Question):
        return letter
    words = answers.APOLOGY
    if question.subject is Subject.RECEIPT and question.other:
        words = answers.given(question.other, question.number or 0)
    return replace(letter, body=Reply(Screen(spoken(words)), question.asker))


async def _screen(
    tx: Transaction, question: Question, letter: Letter, imprint: Imprint, links: Links | None
) -> Screen | str:
    asker, number = question.asker, question.number or 0
    other, person = question.other or asker, None if asker.id in SHARED_IDS else asker
    match question.subject:
        case Subject.BALANCE:
            return views.balance(await records.balance(tx, asker))
        case Subject.HOLDINGS:
            return views.holdings(await records.holdings(tx, asker, number))
        case Subject.TOP:
            own = await records.standing_of(tx, person) if person else None
            return views.top(
                await records.top(tx, number), own, rated=await tx.rankings.any_rated()
            )
        case Subject.WEEK:
            listing, hall = await rankings.week(tx, person, number), await rankings.hall_of_fame(tx)
            rated = await tx.rankings.any_rated()
            return standings.week(listing, person, kyiv_day(tx.now), hall, rated=rated)
        case Subject.RATING:
            return standings.rating(await rankings.rating(tx, person, number), person)
        case Subject.HISTORY:
            return views.history(asker, *await records.history(tx, asker, number))
        case Subject.STATISTICS:
            return views.statistics(other, await records.statistics(tx, other), private=tx.private)
        case Subject.LADDER:
            return ladder.opponents(await practice.climb_of(tx, asker))
        case Subject.PROOF:
            return proof(await records.past_table(tx, question.number), links)
        case Subject.SETTINGS:
            return menu(
                tx.house_rules,
                tx.timing,
                private=tx.private,
                section=Section(number),
                game=stewards.may_play_out(tx),
                thread=letter.thread,
            )
        case Subject.PRIVACY:
            due = await tx.erasures.due_of(asker.id) if tx.private else None
            begun = tx.private and await tx.erasures.has_begun(asker.id)
            return notice(imprint, private=tx.private, due=due, begun=begun)
        case Subject.STAYING:
            return STAYING
        case Subject.TABLE:
            challenge = f" {answers.CHALLENGE_NOT_MADE}" if number else ""
            if not tx.live:
                return answers.TABLE_IS_FREE + challenge
            post = None if letter.root == letter.reply_to else letter.root
            return answers.busy(await opening.busy_for(tx, asker, letter.thread, post)) + challenge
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
            left = await wallets.all_chips(tx, asker) if question.left is None else question.left
            return views.gift(asker, other, number, left)
    raise ValueError("the courier draws this one")
