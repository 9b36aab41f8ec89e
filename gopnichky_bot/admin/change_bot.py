"""`gopnichky change-bot`."""

from contextlib import suppress

from gopnichky_bot.errors import CannotRun
from gopnichky_bot.services import chats
from gopnichky_bot.store import identity
from gopnichky_bot.store.counts import live_tables
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.identity import KnownBot


async def change_bot(groups: Groups, new: KnownBot, *, sure: bool) -> str:
    """Move every group, and then the database, to a new bot. Returns a line for the operator.

    The database's bot is changed last, so a run that is cut short can be repeated.
    """
    async with groups.database.connect() as connection:
        old = await identity.bot_of(connection)
        live = await live_tables(connection)
    if old and old.id == new.id:
        return f"This database already belongs to {old}. A new token for it needs no change."
    if not sure:
        raise CannotRun(
            f"This would hand the database from {old or 'its last bot'} to {new}. Chips, history "
            "and standings stay. Lost: every button and link already sent, open invitations, and "
            "each chat until it adds or starts the new bot. "
            f"Live tables ({live}) wait 10 minutes for that, and are then refunded or played out: "
            "`gopnichky pause` lets them finish first. Stop the old bot, and add --yes to go ahead."
        )
    for group_id in await groups.every_id():
        with suppress(ValueError):  # a damaged group has no messages that could be sent
            async with groups.by_id(group_id) as tx:
                await chats.change_bots(tx)
    await identity.hand_to(groups.database, new)
    return f"This database now belongs to {new}."
