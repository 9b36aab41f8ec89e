"""How a write to Telegram can end, and what each ending means for the outbox."""

from dataclasses import dataclass
from enum import Enum, auto

from core.invitation import Lapse
from gopnichky_bot.outbox import heights
from gopnichky_bot.outbox.letters import BURIED, Board, Letter, Mail, Notice, Reply, Tidy
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.outbox.queue import TICK_DELAY, Outbox

PICTURE_TRIES = 3
LONGEST_BOARD_RETRY = 15
LONGEST_LETTER_RETRY = 900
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
    SILENCED = auto()
    """The bot is muted, or the chat cannot be found."""
    BANISHED = auto()
    """The bot is removed or blocked."""
    UNREACHABLE = auto()
    """It was certainly not carried out."""
    UNSURE = auto()
    """It may have been."""
    REJECTED = auto()
    """Something is wrong with this very message."""
    LINK_REFUSED = auto()


Outcome = Delivered | Flooded | Upgraded | Failed


def settle(outbox: Outbox, written: list[Mail], outcome: Outcome, pace: Pace, now: float) -> None:
    """`written` is the mail as it was when it was drawn; the outbox may have moved on."""
    outbox.charge(written[0], pace, now)
    match outcome:
        case Delivered(new_message):
            for mail in written:
                if isinstance(mail, Board):
                    _board_delivered(outbox, mail, new_message, pace, now)
                elif isinstance(mail, Letter) and isinstance(mail.body, Notice):
                    _notice_delivered(outbox, mail.id, mail.body, new_message)
                else:
                    outbox.remove(mail.id)
            if new_message:
                _count_below(outbox, written)
        case Flooded(seconds):
            outbox.quiet_until = max(outbox.quiet_until, now + seconds)
        # A closed topic still takes edits, and a second try at a move might leave a third board.
        case Failed.TOPIC_GONE if outbox.board and _was_moving(written[0]):
            outbox.board.stay()
        case Failed.UNSURE if outbox.board and _was_moving(written[0]):
            outbox.board.repost, outbox.board.no_guesses = False, True
            outbox.board.moved_in = outbox.board.stage
        case Failed():
            for mail in filter(None, [outbox.find(drawn.id) for drawn in written]):
                _failed(outbox, mail, outcome, now)


def _was_moving(mail: Mail) -> bool:
    return isinstance(mail, Board) and bool(mail.message) and (mail.moving or mail.repost)


def _count_below(outbox: Outbox, written: list[Mail]) -> None:
    bodies = [mail.body for mail in written if isinstance(mail, Letter)]
    if bodies and (board := outbox.board) and board.message and board.topic == written[0].topic:
        screens = [body.screen for body in bodies if isinstance(body, Reply)]
        quotes = len(written) == 1 and isinstance(written[0], Letter) and bool(written[0].reply_to)
        board.below += heights.of_screens(screens, quotes=quotes) if screens else BURIED


def _board_delivered(
    outbox: Outbox, drawn: Board, new_message: int | None, pace: Pace, now: float
) -> None:
    mail = outbox.find(drawn.id)
    if mail and new_message:
        if mail.message not in (None, new_message):
            outbox.post(Tidy(delete=True), now, message=mail.message)
        mail.message = new_message
    if not isinstance(mail, Board):
        return
    mail.retry_at = mail.failures = mail.doubts = 0
    mail.written_at = now
    if new_message:
        mail.moved_in = drawn.stage if drawn.moving else mail.moved_in
        mail.repost, mail.below, mail.heard = False, 0, 0
    if mail.stage != drawn.stage:
        return
    mail.due = None if mail.version == drawn.version else now + TICK_DELAY
    if not mail.shown and mail.stage > 1:
        mail.read_at = now + pace.reading_time
    mail.shown = True


def _notice_delivered(outbox: Outbox, mail_id: int, drawn: Notice, new_message: int | None) -> None:
    if not isinstance(letter := outbox.find(mail_id), Letter):
        return
    letter.message, letter.lasting = new_message or letter.message, False
    letter.retry_at = letter.failures = letter.doubts = 0
    if letter.body == drawn and drawn.invitation.lapse:
        outbox.remove(mail_id)
    elif letter.body == drawn:
        outbox.renew_notice(drawn.invitation.lapsed(Lapse.EXPIRED), drawn.invitation.until)


def _failed(outbox: Outbox, mail: Mail, failure: Failed, now: float) -> None:
    if failure is Failed.LINK_REFUSED:
        if not mail.unlinked:
            mail.unlinked = True
            return
        failure = Failed.REJECTED
    # At the second refusal, since the first may be older than news of being let back in.
    outbox.banished |= failure is Failed.BANISHED and mail.failures > 0
    if failure in (Failed.SILENCED, Failed.BANISHED) or isinstance(mail, Board):
        outbox.hide_board(now)
    letter = mail if isinstance(mail, Letter) else None
    passing = failure in (Failed.SILENCED, Failed.BANISHED, Failed.UNREACHABLE, Failed.UNSURE)

    if failure is Failed.UNSURE and not mail.message:  # an edit can be repeated freely
        _doubt(outbox, mail, now)
    elif letter and letter.message and not passing:
        letter.message = None
        if not letter.lasting:
            outbox.remove(letter.id)
    elif mail.message and failure in (Failed.MESSAGE_GONE, Failed.TOPIC_GONE):
        mail.message = None
    elif failure is Failed.TOPIC_GONE and mail.thread and not mail.detour:
        mail.detour = True
    elif letter and letter.reply_to and failure is Failed.COMMAND_GONE:
        letter.reply_to = None
    elif mail.root and failure is Failed.COMMAND_GONE:
        mail.root = None
    elif letter and letter.picture and failure is Failed.REJECTED:
        letter.picture = False  # they may be forbidden here, and the text stands on its own
    elif letter and letter.asker and not letter.lasting and failure is Failed.REJECTED:
        outbox.remove(letter.id)
    else:
        _try_later(mail, failure, now)
        # A chat that has refused for a day may well be gone, so the rest waits to hear from it.
        refusing = failure is not Failed.UNREACHABLE and mail.failures >= _TRIES_IN_A_DAY
        outbox.banished |= refusing and outbox.board is None


def _doubt(outbox: Outbox, mail: Mail, now: float) -> None:
    mail.doubts += 1
    mail.failures += 1
    mail.retry_at = now + _REPEAT_AFTER[0]
    if isinstance(mail, Letter):
        mail.picture = False  # the upload itself may be what timed out
        pauses = _REPEAT_AFTER if mail.lasting else _REPEAT_AFTER[:1]
        if mail.doubts > len(pauses):
            outbox.remove(mail.id)
        else:
            mail.retry_at = now + pauses[mail.doubts - 1]


def _try_later(mail: Mail, failure: Failed, now: float) -> None:
    longest = LONGEST_BOARD_RETRY if isinstance(mail, Board) else LONGEST_LETTER_RETRY
    mail.retry_at = now + min(1.5 ** min(mail.failures, 20), longest)
    mail.failures += 1
    if failure is Failed.TOPIC_GONE:
        mail.detour = False  # General is closed too, and the topic may be the first to reopen
    if (
        isinstance(mail, Letter)
        and failure is Failed.UNREACHABLE
        and mail.failures >= PICTURE_TRIES
    ):
        mail.picture = False  # the upload itself may be what times out
