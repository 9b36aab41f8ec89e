"""What a write to Telegram, successful or not, means for the outbox and the table."""

from dataclasses import dataclass
from enum import Enum, auto

from gopnichky_bot.services.chats import follow_upgrade
from gopnichky_bot.services.rounds import start_the_clock, stop_the_clock
from gopnichky_bot.store.letters import Board, Letter, Mail, Reply, Tidy
from gopnichky_bot.store.outbox import TICK_DELAY
from gopnichky_bot.store.transaction import Transaction

PICTURE_TRIES = 3
LONGEST_BOARD_RETRY = 15
LONGEST_LETTER_RETRY = 900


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
    """The bot is muted or removed."""
    UNREACHABLE = auto()
    REJECTED = auto()
    """Something is wrong with this very message."""


Outcome = Delivered | Flooded | Upgraded | Failed


async def record(tx: Transaction, written: list[Mail], outcome: Outcome) -> None:
    """`written` is the mail as it was when it was drawn; the outbox may have moved on."""
    outbox = tx.outbox
    outbox.charge(written[0], tx.timing.pace, tx.now)
    match outcome:
        case Delivered(new_message):
            for mail in written:
                await _delivered(tx, mail, new_message)
        case Flooded(seconds):
            outbox.quiet_until = max(outbox.quiet_until, tx.now + seconds)
        case Upgraded(chat_id):
            await follow_upgrade(tx, chat_id)
        case Failed():
            for mail in filter(None, [outbox.find(drawn.id) for drawn in written]):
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
    mail.retry_at = mail.failures = 0
    mail.repost = mail.repost and not new_message
    if mail.stage != drawn.stage:
        return
    mail.due = None if mail.version == drawn.version else tx.now + TICK_DELAY
    if not mail.shown:
        if mail.stage > 1:
            mail.read_at = tx.now + tx.timing.pace.reading_time
        await start_the_clock(tx)


def _failed(tx: Transaction, mail: Mail, failure: Failed) -> None:
    if failure is Failed.SILENCED or isinstance(mail, Board):
        stop_the_clock(tx)
    letter = mail if isinstance(mail, Letter) else None
    passing = failure in (Failed.SILENCED, Failed.UNREACHABLE)

    if letter and letter.message and not passing:
        tx.outbox.remove(letter.id)
    elif mail.message and failure in (Failed.MESSAGE_GONE, Failed.TOPIC_GONE):
        mail.message = None
    elif failure is Failed.TOPIC_GONE and mail.thread and not mail.detour:
        mail.detour = True
    elif letter and letter.reply_to and failure is Failed.COMMAND_GONE:
        letter.reply_to = None
    elif letter and letter.picture and failure is Failed.REJECTED:
        letter.picture = False  # they may be forbidden here, and the text stands on its own
    elif letter and isinstance(letter.body, Reply) and failure is Failed.REJECTED:
        tx.outbox.remove(letter.id)
    else:
        _try_later(tx, mail, failure)


def _try_later(tx: Transaction, mail: Mail, failure: Failed) -> None:
    longest = LONGEST_BOARD_RETRY if isinstance(mail, Board) else LONGEST_LETTER_RETRY
    mail.retry_at = tx.now + min(1.5 ** min(mail.failures, 20), longest)
    mail.failures += 1
    if failure is Failed.TOPIC_GONE:
        mail.detour = False  # General is closed too, and the topic may be the first to reopen
    if (
        isinstance(mail, Letter)
        and failure is Failed.UNREACHABLE
        and mail.failures >= PICTURE_TRIES
    ):
        mail.picture = False  # the upload itself may be what times out
