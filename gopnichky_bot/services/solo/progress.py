"""Bringing a person's progress up to date, when they ask to see it."""

from contextlib import suppress
from dataclasses import replace

from core.progress import JUDGED_GAMES, Progress
from gopnichky_bot.services import slow_work
from gopnichky_bot.store.documents import PROGRESS, TABLE
from gopnichky_bot.store.transaction import GroupState, Transaction

_TABLES_AT_ONCE = 500


def is_behind(private_chat: GroupState) -> bool:
    return (private_chat.notes.progress or Progress()).counted < private_chat.tables_ended


async def catch_up(tx: Transaction) -> None:
    """Count a batch of the private chat's tables. A very long history takes several calls."""
    if not is_behind(tx):
        return
    progress = tx.notes.progress or Progress()
    until = min(tx.tables_ended, progress.counted + _TABLES_AT_ONCE)
    documents = await tx.archive.documents_between(progress.counted, until)
    judged_from = tx.tables_ended - 2 * JUDGED_GAMES
    counted = slow_work.result_of(
        _count, PROGRESS.dump(progress), documents, judged_from, keep=False
    )
    tx.notes.progress = replace(counted, counted=until)


def _count(so_far: str, documents: tuple[str, ...], judged_from: int) -> Progress:
    progress = PROGRESS.load(so_far)
    for document in documents:
        with suppress(ValueError):  # one damaged game must not hide the rest
            table = TABLE.load(document)
            progress = progress.after(table, judged=table.number > judged_from)
    return progress
