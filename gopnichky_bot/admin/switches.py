"""`gopnichky pause`, `resume`, `block` and `unblock`."""

from contextlib import suppress

from sqlalchemy import delete, insert

from core.ending import Ending
from gopnichky_bot.admin.connecting import known_group
from gopnichky_bot.services.play.tables import close_lobby
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.store.counts import live_tables
from gopnichky_bot.store.groups import Groups
from gopnichky_bot.store.schema import Pause


async def pause(groups: Groups, note: str) -> str:
    async with groups.database.begin() as connection:
        await connection.execute(delete(Pause))
        await connection.execute(insert(Pause).values(id=1, note=note))
        return f"Paused: no new tables. Still to finish: {await live_tables(connection)}."


async def resume(groups: Groups) -> str:
    async with groups.database.begin() as connection:
        paused = (await connection.execute(delete(Pause))).rowcount
    return "Resumed: tables can be opened again." if paused else "It was not paused."


async def block(groups: Groups, chat: int) -> str:
    async with groups.by_id(await known_group(groups, chat)) as tx:
        tx.group.blocked = True
        with suppress(ValueError):  # the chat is blocked even if its table is damaged
            await invitations.switch_off(tx)
            if tx.live and tx.live.table.game:
                return f"Chat {chat} is blocked. Its dealt game will finish."
            if tx.live:
                await close_lobby(tx, Ending.CANCELLED)
    return f"Chat {chat} is blocked."


async def unblock(groups: Groups, chat: int) -> str:
    async with groups.by_id(await known_group(groups, chat)) as tx:
        was_blocked = tx.group.blocked
        tx.group.blocked = False
    return f"Chat {chat} is unblocked." if was_blocked else f"Chat {chat} was not blocked."
