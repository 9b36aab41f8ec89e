"""What happens to the chat itself: the bot comes and goes, or the chat's id changes."""

from gopnichky_bot.services.rounds import stop_the_clock
from gopnichky_bot.services.tables import wind_up
from gopnichky_bot.store.transaction import Transaction


def note_title(tx: Transaction, title: str) -> None:
    if title != tx.row.title:
        tx.amendments["title"] = title


def welcomed(tx: Transaction) -> bool:
    """The bot has been added. True if it has yet to say hello."""
    tx.amendments["greeted"] = True
    return not tx.row.greeted


def unmuted(tx: Transaction) -> None:
    for mail in tx.outbox.everything:
        mail.retry_at = mail.failures = 0


def silenced(tx: Transaction, *, removed: bool) -> None:
    stop_the_clock(tx)
    if removed:
        tx.amendments["greeted"] = False
    tx.events.append(("bot removed" if removed else "bot muted", None))


async def follow_upgrade(tx: Transaction, new_chat_id: int) -> None:
    """The group has become a supergroup. Telegram says so several times, in any order."""
    if tx.chat_id == new_chat_id:
        return
    # The only place with two locks: always the old chat, then the new.
    newer = await tx.also_lock(new_chat_id)
    old_chat_id = tx.chat_id
    known = tx.row.tables_opened or tx.row.house_rules or await tx.ledger.wallets()
    heir, stray = (tx, newer) if known else (newer, tx)
    if stray.live:
        await wind_up(stray)
    _forget_messages(tx)
    for letter in stray.outbox.letters:
        heir.outbox.adopt(letter)
    if tx.row.greeted or newer.row.greeted:
        heir.amendments["greeted"] = True
    heir.chat_id, heir.amendments["former_chat_id"] = new_chat_id, old_chat_id
    stray.chat_id, stray.outbox.letters = None, []
    await newer.save()
    tx.events.append((f"group upgraded retired={stray.group_id}", None))


def _forget_messages(tx: Transaction) -> None:
    """Message ids do not carry over to the new chat."""
    outbox = tx.outbox
    outbox.letters = [letter for letter in outbox.letters if not letter.message]
    for letter in outbox.letters:
        letter.reply_to = None
    if outbox.board:
        outbox.board.message = None
    stop_the_clock(tx)
    unmuted(tx)
