"""`gopnichky export`, `erase` and `adjust`."""

import secrets
from typing import TextIO

from core.seats import Player
from gopnichky_bot.admin.connecting import known_group
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.services.chips.wallets import LARGEST_AMOUNT
from gopnichky_bot.services.people import erasure
from gopnichky_bot.services.refusals import StillSeated
from gopnichky_bot.store.db.outages import DatabaseAway
from gopnichky_bot.store.export import export_pieces
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.rows.erasures import Erasures
from gopnichky_bot.store.rows.ledger import Reason
from gopnichky_bot.store.rows.person_rows import groups_that_know
from gopnichky_bot.views.text.names import ERASED


async def export_to(file: TextIO, groups: Groups, user: int) -> None:
    await _chats_that_know(groups, user)
    async for piece in export_pieces(groups.database, user, groups.clock.now()):
        file.write(piece)


async def erase(groups: Groups, user: int) -> str:
    chats = await _chats_that_know(groups, user)
    try:
        await erasure.erase(groups, user, ERASED)
    except erasure.PartlyErased as partly:
        raise CannotRun(
            f"Erased in {partly.erased} of {chats} chats. "
            f"Left: {', '.join(map(str, partly.left))}, "
            "where a table names them. The bot finishes the erasure when that table has ended."
        ) from None
    except StillSeated:
        raise CannotRun(
            "They sit at a table now, so nothing was erased: try again when it has ended."
        ) from None
    except erasure.DamagedGroups as damaged:
        raise CannotRun(
            f"Erased except in groups that cannot be read ({damaged}): "
            "mend what `gopnichky audit` finds there, and the bot finishes the erasure."
        ) from None
    try:
        await erasure.remove_remnants(groups)
    except DatabaseAway as away:
        raise CannotRun(
            f"Erased, but not yet from the unused parts of the database's files ({away}). "
            "The bot does that as soon as it can."
        ) from None
    return f"Erased. Chats that knew them: {chats}."


async def adjust(groups: Groups, chat: int, user: int, by: int, note: str) -> str:
    if not 0 < abs(by) <= LARGEST_AMOUNT:
        raise CannotRun(f"--by is a number of chips, not 0, and up to {LARGEST_AMOUNT} either way.")
    async with groups.by_id(await known_group(groups, chat)) as tx:
        found = await tx.ledger.wallet_of(Player(user, "")) if 0 < user < 2**63 else None
        if not found:
            raise CannotRun(f"User {user} has no wallet in chat {chat}.")
        if found.balance + by < 0:
            raise CannotRun(f"They have only {found.balance} free chips, so nothing was taken.")
        key = secrets.token_urlsafe()
        await tx.ledger.mint(found.owner, by, Reason.ADJUSTMENT, key=key, note=note)
    return f"Their free chips were {found.balance}, and are {found.balance + by}."


async def _chats_that_know(groups: Groups, user: int) -> int:
    if 0 < user < 2**63:
        known = await groups_that_know(groups.database, user)
        async with groups.database.connect() as connection:
            if known or await Erasures(connection).due_of(user):
                return len(known)
    raise CannotRun(f"Nothing is held about user {user}.")
