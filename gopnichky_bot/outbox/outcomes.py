"""How a write to Telegram can end, and what each ending means for the outbox."""

from dataclasses import dataclass
from enum import Enum, auto

from core.invitation import Lapse
from gopnichky_bot.outbox import heights
from gopnichky_bot.outbox.items import (
    BURIED,
    Board,
    Cleanup,
    Notice,
    OutboxItem,
    QueuedMessage,
    Reply,
)
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.outbox.queue import TICK_DELAY, Outbox

PICTURE_TRIES = 3
LONGEST_BOARD_RETRY = 15
LONGEST_MESSAGE_RETRY = 900
# The pauses between sends that get no answer. Each repeat may show in the chat twice, so only a
# report of moved chips gets more than the first.
_REPEAT_AFTER = (20, 60, 300, 1800)
_TRIES_IN_A_DAY = 110  # at the pauses of `_try_later`


@dataclass(frozen=True)
class Delivered:
    new_message: int | None = None


@dataclass(frozen=True)
class Flooded:
    seconds: float


@dataclass(frozen=True)
class Upgraded:
    chat_id: int


class Failed(Enum):
    MESSAGE_GONE = auto()
    TOPIC_GONE = auto()
    COMMAND_GONE = auto()
    MUTED = auto()
    """The bot is muted, or the chat cannot be found."""
    REMOVED = auto()
    """The bot is removed or blocked."""
    UNREACHABLE = auto()
    """The write was certainly not carried out."""
    UNSURE = auto()
    """The write may have been carried out."""
    REJECTED = auto()
    """Something is wrong with this very message."""
    LINK_REFUSED = auto()


Outcome = Delivered | Flooded | Upgraded | Failed
SHUT_OUT = Failed.MUTED, Failed.REMOVED


def settle(
    outbox: Outbox, written: list[OutboxItem], outcome: Outcome, pace: Pace, now: float
) -> None:
    """Apply a write's outcome to the outbox.

    `written` holds the items as they were when drawn; the outbox may have changed since.
    """
    outbox.charge(written[0], pace, now)
    match outcome:
        case Delivered(new_message):
            for item in written:
                if isinstance(item, Board):
                    _board_delivered(outbox, item, new_message, pace, now)
                elif isinstance(item, QueuedMessage) and isinstance(item.body, Notice):
                    _notice_delivered(outbox, item.id, item.body, new_message)
                else:
                    outbox.remove(item.id)
            if new_message:
                _count_below(outbox, written)
        case Flooded(seconds):
            outbox.quiet_until = max(outbox.quiet_until, now + seconds)
        # A closed topic still takes edits, and a second try at a move might leave a third board.
        case Failed.TOPIC_GONE if outbox.board and _was_moving(written[0]):
            outbox.board.stay()
        case Failed.UNSURE if outbox.board and _was_moving(written[0]):
            outbox.board.repost = False
            outbox.board.no_guesses = True
            outbox.board.stays_in = outbox.board.stage
        case Failed():
            for item in filter(None, [outbox.find(drawn.id) for drawn in written]):
                _failed(outbox, item, outcome, now)


def _was_moving(item: OutboxItem) -> bool:
    return isinstance(item, Board) and bool(item.message) and (item.moving or item.repost)


def _count_below(outbox: Outbox, written: list[OutboxItem]) -> None:
    bodies = [item.body for item in written if isinstance(item, QueuedMessage)]
    first, board = written[0], outbox.board
    if not (bodies and board and board.message and board.topic == first.topic):
        return
    screens = [body.screen for body in bodies if isinstance(body, Reply)]
    quotes = len(written) == 1 and isinstance(first, QueuedMessage) and bool(first.reply_to)
    board.below += heights.of_screens(screens, quotes=quotes) if screens else BURIED


def _board_delivered(
    outbox: Outbox, drawn: Board, new_message: int | None, pace: Pace, now: float
) -> None:
    item = outbox.find(drawn.id)
    if item and new_message:
        if item.message not in (None, new_message):
            outbox.post(Cleanup(delete=True), now, message=item.message)
        item.message = new_message
    if not isinstance(item, Board):
        return
    item.retry_at = item.failures = item.unconfirmed_sends = 0
    item.written_at = now
    if new_message:
        if drawn.moving:
            item.moved_in = drawn.stage
            item.guess_at = None  # one guess a round is enough
        item.repost = False
        item.below = item.heard = 0
    if item.stage != drawn.stage:
        return
    item.due = None if item.version == drawn.version else now + TICK_DELAY
    if not item.shown and item.stage > 1:
        item.read_at = now + pace.reading_time
    item.shown = True


def _notice_delivered(outbox: Outbox, item_id: int, drawn: Notice, new_message: int | None) -> None:
    if not isinstance(queued := outbox.find(item_id), QueuedMessage):
        return
    queued.message = new_message or queued.message
    queued.never_drop = False
    queued.retry_at = queued.failures = queued.unconfirmed_sends = 0
    if queued.body == drawn and drawn.invitation.lapse:
        outbox.remove(item_id)
    elif queued.body == drawn:
        outbox.renew_notice(drawn.invitation.lapsed(Lapse.EXPIRED), drawn.invitation.until)


def _failed(outbox: Outbox, item: OutboxItem, failure: Failed, now: float) -> None:
    if failure is Failed.LINK_REFUSED:
        if not item.unlinked:
            item.unlinked = True
            return
        failure = Failed.REJECTED
    # Only at the second refusal: the first may predate the news that the bot was let back in.
    if failure is Failed.REMOVED and item.failures > 0:
        outbox.suspended = True
    if failure in SHUT_OUT or isinstance(item, Board):
        outbox.hide_board(now)
    queued = item if isinstance(item, QueuedMessage) else None
    temporary = failure in (*SHUT_OUT, Failed.UNREACHABLE, Failed.UNSURE)

    if failure is Failed.UNSURE and not item.message:  # an edit can be repeated freely
        _note_unconfirmed(outbox, item, now)
    elif queued and queued.message and not temporary:
        queued.message = None
        if not queued.never_drop:
            outbox.remove(queued.id)
    elif item.message and failure in (Failed.MESSAGE_GONE, Failed.TOPIC_GONE):
        item.message = None
    elif failure is Failed.TOPIC_GONE and item.thread and not item.to_general:
        item.to_general = True
    elif queued and queued.reply_to and failure is Failed.COMMAND_GONE:
        queued.reply_to = None
    elif item.root and failure is Failed.COMMAND_GONE:
        item.root = None
    elif queued and queued.picture and failure is Failed.REJECTED:
        queued.picture = False  # pictures may be forbidden here, and the text stands alone
    elif queued and queued.asker and not queued.never_drop and failure is Failed.REJECTED:
        outbox.remove(queued.id)
    else:
        _try_later(item, failure, now)
        # A chat that has refused for a day may be gone, so stop writing until it is heard from.
        refusing = failure is not Failed.UNREACHABLE and item.failures >= _TRIES_IN_A_DAY
        if refusing and outbox.board is None:
            outbox.suspended = True


def _note_unconfirmed(outbox: Outbox, item: OutboxItem, now: float) -> None:
    item.unconfirmed_sends += 1
    item.failures += 1
    item.retry_at = now + _REPEAT_AFTER[0]
    if isinstance(item, QueuedMessage):
        item.picture = False  # the upload itself may be what timed out
        pauses = _REPEAT_AFTER if item.never_drop else _REPEAT_AFTER[:1]
        if item.unconfirmed_sends > len(pauses):
            outbox.remove(item.id)
        else:
            item.retry_at = now + pauses[item.unconfirmed_sends - 1]


def _try_later(item: OutboxItem, failure: Failed, now: float) -> None:
    longest = LONGEST_BOARD_RETRY if isinstance(item, Board) else LONGEST_MESSAGE_RETRY
    item.retry_at = now + min(1.5 ** min(item.failures, 20), longest)
    item.failures += 1
    if failure is Failed.TOPIC_GONE:
        item.to_general = False  # General is closed too, and the topic may be the first to reopen
    if (
        isinstance(item, QueuedMessage)
        and failure is Failed.UNREACHABLE
        and item.failures >= PICTURE_TRIES
    ):
        item.picture = False  # the upload itself may be what times out
