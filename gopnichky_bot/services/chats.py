"""What happens to the chat itself: the bot comes and goes, or the chat's id changes."""

from dataclasses import replace

from core.ending import Ending
from core.invitation import Lapse
from gopnichky_bot.services import timekeeper
from gopnichky_bot.services.duels import upheavals
from gopnichky_bot.services.play.tables import wind_up
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.state.house_rules import HouseRules
from gopnichky_bot.store.transaction import Transaction


def note_title(tx: Transaction, title: str) -> None:
    tx.group.title = title


def claim_greeting(tx: Transaction) -> bool:
    """Note that the bot has been added to the chat. Returns whether it has yet to say hello."""
    already_greeted = tx.group.greeted
    tx.group.greeted = True
    return not already_greeted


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
        tx.group.greeted = False
        tx.notes.bot_removed = True
    tx.log_lines.append(("bot removed" if removed else "bot muted", None))


async def change_bots(tx: Transaction) -> None:
    """Prepare the group for another bot, which cannot edit old messages and may not be in it."""
    await invitations.switch_off(tx)
    _forget_messages(tx)
    tx.outbox.messages = [queued for queued in tx.outbox.messages if not queued.in_former_chat]
    tx.group.greeted = False
    for sent in tx.notes.duels.values():
        sent.message = None


def _forget_messages(tx: Transaction) -> None:
    tx.outbox.forget_messages()
    if tx.notes.last_game:
        tx.notes.last_game = replace(tx.notes.last_game, root=None, message=None)
    timekeeper.hidden(tx)


async def follow_upgrade(tx: Transaction, new_chat_id: int) -> None:
    """Move the group to its supergroup's id. Telegram reports this several times, in any order."""
    if tx.chat_id == new_chat_id:
        return
    # The two locks are always taken in this order: the old chat's, then the new one's.
    newer = await tx.also_lock(new_chat_id)
    old_chat_id = tx.chat_id
    used = tx.group.tables_opened or tx.group.blocked or tx.house_rules != HouseRules()
    if used or await tx.person_rows.any_exist():
        kept, retired = tx, newer
    else:
        kept, retired = newer, tx
    if retired.live:
        await wind_up(retired)
    await upheavals.call_off_all(retired, Ending.CALLED_OFF)
    for group in (tx, retired):
        await invitations.end_all(group, Lapse.GROUP_UPGRADED)
    _forget_messages(tx)
    retired.outbox.hand_over(kept.outbox)
    kept.group.greeted |= retired.group.greeted
    kept.group.chat_id = new_chat_id
    kept.group.former_chat_id = old_chat_id
    retired.group.chat_id = None
    await newer.save()
    tx.log_lines.append((f"group upgraded retired={retired.group_id}", None))
