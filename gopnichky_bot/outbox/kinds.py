"""Telling the kinds of mail apart, as the queue's policy needs to."""

from core.ending import Ending
from gopnichky_bot.outbox.letters import (
    TOP_VIEWS,
    Board,
    Farewell,
    Letter,
    Mail,
    Notice,
    Question,
    Recap,
    Reply,
    Result,
    Subject,
    Tidy,
)

SHORT_REPLY = 350
_SELDOM_SHORT = {*TOP_VIEWS, Subject.HISTORY, Subject.STATISTICS, Subject.PROOF, Subject.SETTINGS}
_SELDOM_SHORT |= {Subject.PRIVACY, Subject.DOSSIER, Subject.REVIEW, Subject.LADDER, Subject.CHECKER}


def is_reply(mail: Mail) -> bool:
    return isinstance(mail, Letter) and mail.asker is not None


def is_page(mail: Mail) -> bool:
    return is_reply(mail) and mail.message is not None


def is_receipt(letter: Letter) -> bool:
    return isinstance(letter.body, Question) and letter.body.subject is Subject.RECEIPT


def is_dossier(mail: Mail) -> bool:
    body = mail.body if isinstance(mail, Letter) else None
    return isinstance(body, Question) and body.subject is Subject.DOSSIER


def is_litter(mail: Mail) -> bool:
    """What a tidy group is rid of. Results, receipts and a crowning stay."""
    if not isinstance(mail, Letter) or mail.crowning:
        return False
    if isinstance(mail.body, Notice):
        return mail.body.invitation.lapse is not None and not mail.left_behind
    return isinstance(mail.body, Farewell) or (is_reply(mail) and not mail.lasting)


def is_notice(mail: Mail) -> bool:
    return isinstance(mail, Letter) and isinstance(mail.body, Notice)


def is_dealt_lobby(mail: Mail) -> bool:
    body = mail.body if isinstance(mail, Letter) else None
    return isinstance(body, Farewell) and body.ending is Ending.DEALT


def is_news(mail: Mail) -> bool:
    if isinstance(mail, Letter):
        return isinstance(mail.body, Farewell | Result) and not is_dealt_lobby(mail)
    return isinstance(mail, Board) and not mail.shown


def is_deletion(mail: Mail) -> bool:
    return isinstance(mail, Letter) and mail.body == Tidy(delete=True)


def may_carry_news(mail: Mail) -> bool:
    """A new message with room to spare, and with no buttons that would write over it."""
    match mail.body if isinstance(mail, Letter) else None:
        case None:
            suits = isinstance(mail, Board) and not mail.stage
        case Reply(screen):
            suits = not screen.keyboard
        case Recap(as_file=as_file):
            suits = not as_file
        case body:
            suits = isinstance(body, Result)
    return suits and mail.message is None


def may_merge(letter: Letter) -> bool:
    """A question's answer may turn out not to, once it is drawn."""
    match letter.body if letter.message is None else None:
        case Question(subject=subject):
            return subject not in _SELDOM_SHORT
        case Reply(screen):
            return not (screen.keyboard or screen.chart) and len(screen.text) <= SHORT_REPLY
    return False
