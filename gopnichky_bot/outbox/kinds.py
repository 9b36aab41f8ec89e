"""Telling the kinds of outbox item apart, as the queue's policy needs to."""

from core.ending import Ending
from gopnichky_bot.outbox.items import (
    TOP_VIEWS,
    Board,
    Body,
    Cleanup,
    DeferredReply,
    DuelMessage,
    DuelNotice,
    FinalEdit,
    Notice,
    OutboxItem,
    QueuedMessage,
    Reply,
    Result,
    SlowReply,
    Subject,
)

SHORT_REPLY = 350
_SELDOM_SHORT = {*TOP_VIEWS, Subject.HISTORY, Subject.STATISTICS, Subject.PROOF, Subject.SETTINGS}
_SELDOM_SHORT |= {Subject.PRIVACY, Subject.EXPORT, Subject.REVIEW, Subject.LADDER, Subject.CHECKER}
_SELDOM_SHORT |= {Subject.DUELS}


def is_reply(item: OutboxItem) -> bool:
    return isinstance(item, QueuedMessage) and item.asker is not None


def is_edit(item: OutboxItem) -> bool:
    """Whether the item is a reply that replaces the message that was tapped."""
    return is_reply(item) and item.message is not None


def is_page_turn(item: OutboxItem) -> bool:
    return isinstance(item, QueuedMessage) and is_edit(item) and not item.is_a_move


def is_receipt(queued: QueuedMessage) -> bool:
    return isinstance(queued.body, DeferredReply) and queued.body.subject is Subject.RECEIPT


def is_export(item: OutboxItem) -> bool:
    body = item.body if isinstance(item, QueuedMessage) else None
    return isinstance(body, DeferredReply) and body.subject is Subject.EXPORT


def may_auto_delete(item: OutboxItem) -> bool:
    """Whether a group with the `tidy` rule deletes the message after a while.

    Results, receipts and crownings stay.
    """
    if not isinstance(item, QueuedMessage) or item.crowning:
        return False
    if isinstance(item.body, Notice):
        return item.body.invitation.lapse is not None and not item.in_former_chat
    if isinstance(item.body, DuelNotice):
        return item.body.table.is_settled
    return isinstance(item.body, FinalEdit) or (is_reply(item) and not item.never_drop)


def is_notice(item: OutboxItem) -> bool:
    """Whether the item is the message of an invitation or of an unhurried duel."""
    body = item.body if isinstance(item, QueuedMessage) else None
    return isinstance(body, Notice | DuelNotice | DuelMessage)


def is_dealt_lobby(item: OutboxItem) -> bool:
    body = item.body if isinstance(item, QueuedMessage) else None
    return isinstance(body, FinalEdit) and body.ending is Ending.DEALT


def is_news(item: OutboxItem) -> bool:
    if isinstance(item, QueuedMessage):
        return isinstance(item.body, FinalEdit | Result) and not is_dealt_lobby(item)
    return isinstance(item, Board) and not item.shown


def is_deletion(item: OutboxItem) -> bool:
    return isinstance(item, QueuedMessage) and item.body == Cleanup(delete=True)


def is_worked_with(body: Body) -> bool:
    """Whether the drawn message is a game or a menu, and not just an answer to be read."""
    if isinstance(body, Reply):
        data = (button.data for row in body.screen.keyboard for button in row)
        return any(it and not it.startswith("play") for it in data)
    return isinstance(body, DuelMessage)


def may_carry_news(item: OutboxItem) -> bool:
    """Whether the item is a new message with space for news, and no buttons that overwrite it."""
    match item.body if isinstance(item, QueuedMessage) else None:
        case None:
            suits = isinstance(item, Board) and not item.stage
        case Reply(screen):
            suits = not screen.keyboard
        case SlowReply(as_file=as_file):
            suits = not as_file
        case body:
            suits = isinstance(body, Result)
    return suits and item.message is None


def may_merge(queued: QueuedMessage) -> bool:
    """Whether the reply may share a message with others.

    A deferred reply may turn out too big for that once it is drawn.
    """
    if queued.message is not None:
        return False
    match queued.body:
        case DeferredReply(subject=subject):
            return subject not in _SELDOM_SHORT
        case Reply(screen):
            return not (screen.keyboard or screen.chart) and len(screen.text) <= SHORT_REPLY
    return False
