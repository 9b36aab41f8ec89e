"""Telling the kinds of mail apart, as the queue's policy needs to."""

import re

from core.ending import Ending
from gopnichky_bot.outbox.letters import (
    TOP_VIEWS,
    Board,
    Farewell,
    Letter,
    Mail,
    Notice,
    Question,
    Reply,
    Result,
    Screen,
    Subject,
    Tidy,
)

SHORT_REPLY = 350
_LINE_WIDTH = 38  # characters, on a narrow phone
_LONG_REPLY = 10  # lines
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
    """What a tidy group is rid of. Results and receipts stay."""
    if not isinstance(mail, Letter):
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
    """A new message with room to spare: anything but the board of a game under way."""
    return mail.message is None and not (isinstance(mail, Board) and mail.stage)


def may_merge(letter: Letter) -> bool:
    """A question's answer may turn out not to, once it is drawn."""
    match letter.body if letter.message is None else None:
        case Question(subject=subject):
            return subject not in _SELDOM_SHORT
        case Reply(screen):
            return not (screen.keyboard or screen.chart) and len(screen.text) <= SHORT_REPLY
    return False


def is_long(screens: list[Screen]) -> bool:
    """Whether one message made of these pushes a board off a phone's screen."""
    text = re.sub("<[^>]*>", "", "\n\n".join(screen.text for screen in screens))
    lines = sum(1 + len(line) // _LINE_WIDTH for line in text.split("\n"))
    lines += sum(2 * len(screen.keyboard) for screen in screens)
    return lines >= _LONG_REPLY or any(screen.chart for screen in screens)
