"""`gopnichky export`, `erase` and `adjust`."""

import secrets

from core.seats import Player
from gopnichky_bot.errors import CannotRun
from gopnichky_bot.office.desk import known_group
from gopnichky_bot.services import erasure
from gopnichky_bot.services.refusals import StillSeated
from gopnichky_bot.services.wallets import LARGEST_AMOUNT
from gopnichky_bot.store.dossier import Json, as_text, dossier
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.ledger import Reason
from gopnichky_bot.views.names import ERASED


async def export(groups: Groups, user: int) -> str:
    return as_text(await _held_about(groups, user))


async def erase(groups: Groups, user: int) -> str:
    held = await _held_about(groups, user)
    try:
        await erasure.erase(groups, user, ERASED)
    except StillSeated:
        raise CannotRun("They sit at a table now: try again when it has ended.") from None
    except erasure.DamagedGroups as damaged:
        raise CannotRun(
            f"Erased except in groups that cannot be read ({damaged}): "
            "mend what `gopnichky audit` finds there, and run this again."
        ) from None
    return f"Erased. Chats that knew them: {len(held['chats'])}."


async def adjust(groups: Groups, chat: int, user: int, by: int, note: str) -> str:
    if not 0 < abs(by) <= LARGEST_AMOUNT:
        raise CannotRun(f"--by is a number of chips, not 0, and up to {LARGEST_AMOUNT} either way.")
    async with groups.by_id(await known_group(groups, chat)) as tx:
        if not 0 < user < 2**63 or not (found := await tx.ledger.wallet_of(Player(user, ""))):
            raise CannotRun(f"User {user} has no wallet in chat {chat}.")
        if found.balance + by < 0:
            raise CannotRun(f"They have only {found.balance} free chips, so nothing was taken.")
        key = secrets.token_urlsafe()
        await tx.ledger.mint(found.owner, by, Reason.ADJUSTMENT, key=key, note=note)
    return f"Their free chips were {found.balance}, and are {found.balance + by}."


async def _held_about(groups: Groups, user: int) -> Json:
    held = await dossier(groups.database, user) if 0 < user < 2**63 else {}
    if not (held.get("chats") or held.get("erasure_due")):
        raise CannotRun(f"Nothing is held about user {user}.")
    return held
