"""What happens to the chat itself: the bot comes and goes, or the chat's id changes."""

from dataclasses import replace

from core.invitation import Lapse
from gopnichky_bot.services import invitations, timekeeper
from gopnichky_bot.services.tables import wind_up
from gopnichky_bot.store.documents import HouseRules
from gopnichky_bot.store.transaction import Transaction


def note_title(tx: Transaction, title: str) -> None:
    tx.group.title = title


def welcomed(tx: Transaction) -> bool:
    """The bot has been added. True if it has yet to say hello."""
    greeted, tx.group.greeted = tx.group.greeted, True
    return not greeted


def unmuted(tx: Transaction) -> None:
    tx.outbox.retry_now()
    tx.notes.bot_removed = False
    if tx.live:
        tx.live.silenced_by = 0


def silenced(tx: Transaction, *, removed: bool, by: int) -> None:
    if tx.live and any(person.id == by for person in tx.live.table.people):
        tx.live.silenced_by = by
    timekeeper.hidden(tx)
    if removed:
        tx.group.greeted, tx.notes.bot_removed = False, True
    tx.events.append(("bot removed" if removed else "bot muted", None))


async def change_bots(tx: Transaction) -> None:
    """The new one cannot edit the old one's messages, and may not be in the chat yet."""
    await invitations.switch_off(tx)
    _forget_messages(tx)
    tx.outbox.letters = [letter for letter in tx.outbox.letters if not letter.left_behind]
    tx.group.greeted = False


def _forget_messages(tx: Transaction) -> None:
    tx.outbox.forget_messages()
    tx.notes.parting = tx.notes.parting and replace(tx.notes.parting, root=None, message=None)
    timekeeper.hidden(tx)


async def follow_upgrade(tx: Transaction, new_chat_id: int) -> None:
    """The group has become a supergroup. Telegram says so several times, in any order."""
    if tx.chat_id == new_chat_id:
        return
    # The only place with two locks: always the old chat, then the new.
    newer = await tx.also_lock(new_chat_id)
    old_chat_id = tx.chat_id
    used = tx.group.tables_opened or tx.group.blocked or tx.house_rules != HouseRules()
    heir, stray = (tx, newer) if used or await tx.traces.of_anyone() else (newer, tx)
    if stray.live:
        await wind_up(stray)
    for group in (tx, stray):
        await invitations.end_all(group, Lapse.GROUP_UPGRADED)
    _forget_messages(tx)
    stray.outbox.hand_over(heir.outbox)
    heir.group.greeted |= stray.group.greeted
    heir.group.chat_id, heir.group.former_chat_id = new_chat_id, old_chat_id
    stray.group.chat_id = None
    await newer.save()
    tx.events.append((f"group upgraded retired={stray.group_id}", None))
