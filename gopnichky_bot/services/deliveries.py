"""What a write to Telegram, successful or not, means for the outbox and the table."""

from dataclasses import dataclass
from enum import Enum, auto

from gopnichky_bot.services.chats import follow_upgrade
from gopnichky_bot.services.rounds import start_the_clock, stop_the_clock
from gopnichky_bot.store.letters import Board, Letter, Mail, Tidy
from gopnichky_bot.store.outbox import TICK_DELAY
from gopnichky_bot.store.transaction import Transaction

PICTURE_TRIES = 4
LONGEST_RETRY = 15
LONGEST_IDLE_RETRY = 900  # with no table at stake, a silent group is asked only now and then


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
    UNREACHABLE = auto()
    """The bot is muted or removed, or Telegram is away."""
    REJECTED = auto()
    """Something is wrong with this very message."""


Outcome = Delivered | Flooded | Upgraded | Failed


async def record(tx: Transaction, written: list[Mail], outcome: Outcome) -> None:
    """`written` is the mail as it was when it was drawn; the outbox may have moved on."""
    outbox = tx.outbox
    outbox.charge(written[0], tx.timing.pace, tx.now)
    match outcome:
        case Delivered(new_message):
            outbox.failures = 0
            for mail in written:
                await _delivered(tx, mail, new_message)
        case Flooded(seconds):
            outbox.quiet_until = max(outbox.quiet_until, tx.now + seconds)
        case Upgraded(chat_id):
            await follow_upgrade(tx, chat_id)
        case Failed():
            for mail in written:
                _failed(tx, mail, outcome)


async def _delivered(tx: Transaction, drawn: Mail, new_message: int | None) -> None:
    if not isinstance(drawn, Board):
        tx.outbox.remove(drawn.id)
        return
    mail = tx.outbox.find(drawn.id)
    if mail and new_message:
        if mail.message:
            tx.outbox.post(Tidy(delete=True), tx.now, message=mail.message)
        mail.message = new_message
    if not isinstance(mail, Board):
        return
    mail.repost = mail.repost and not new_message
    if mail.stage != drawn.stage:
        return
    mail.due = None if mail.version == drawn.version else tx.now + TICK_DELAY
    if not mail.shown:
        if mail.stage > 1:
            mail.read_at = tx.now + tx.timing.pace.reading_time
        await start_the_clock(tx)


def _failed(tx: Transaction, drawn: Mail, failure: Failed) -> None:
    mail = tx.outbox.find(drawn.id)
    if failure is Failed.UNREACHABLE:
        _back_off(tx)
        if isinstance(mail, Letter) and tx.outbox.failures > PICTURE_TRIES:
            mail.picture = False  # the upload itself may be what times out
    elif mail is None:
        return
    elif failure is Failed.TOPIC_GONE and not (mail.thread or mail.message):
        _back_off(tx)  # General itself is closed
    elif isinstance(mail, Board):
        _board_failed(tx, mail, failure)
    elif isinstance(mail, Letter):
        _letter_failed(tx, mail, failure)


def _board_failed(tx: Transaction, board: Board, failure: Failed) -> None:
    stop_the_clock(tx)
    if failure is Failed.TOPIC_GONE:
        board.thread = board.message = None
    elif failure is Failed.MESSAGE_GONE:
        board.message = None
    else:
        board.due = tx.now + LONGEST_RETRY


def _letter_failed(tx: Transaction, letter: Letter, failure: Failed) -> None:
    if letter.message:
        tx.outbox.remove(letter.id)
    elif failure is Failed.TOPIC_GONE:
        letter.thread = letter.reply_to = None
    elif failure is Failed.COMMAND_GONE and letter.reply_to:
        letter.reply_to = None
    elif letter.picture:
        letter.picture = False  # pictures may be forbidden here, and the text stands on its own
    else:
        tx.outbox.remove(letter.id)


def _back_off(tx: Transaction) -> None:
    outbox = tx.outbox
    longest = LONGEST_RETRY if outbox.board else LONGEST_IDLE_RETRY
    outbox.retry_at = tx.now + min(1.5 ** min(outbox.failures, 20), longest)
    outbox.failures += 1
    stop_the_clock(tx)
