"""A long past that passes the audit, filed without the chat."""

from hashlib import sha256

from core.seats import Player, Seat, Terms
from core.table import Table
from gopnichky_bot.admin.connecting import open_groups
from gopnichky_bot.admin.standings import recount
from gopnichky_bot.services.chips.pots import empty_pot, take_stake
from gopnichky_bot.store.rows.archive import Archive
from gopnichky_bot.store.rows.ledger import pot

PEOPLE = (Player(1, "Оля"), Player(2, "Іван"))
SEATS = tuple(Seat(person, entry) for entry, person in enumerate(PEOPLE))
WEEK = 7 * 24 * 3600


async def file_games(url, moments, chat_id=-1):
    """A game for one chip at each moment."""
    async with open_groups(url) as groups:
        async with groups.by_chat(chat_id) as tx:
            connection = await tx.session.connection()
            for moment in moments:
                number = tx.group.tables_opened = tx.group.tables_opened + 1
                table = Table(number, Terms(1), sha256(b"%d" % number).hexdigest(), SEATS, 2)
                await tx.ledger.open(pot(number))
                for person in PEOPLE:
                    await take_stake(tx, table, person)
                table = table.start().play_out()
                await empty_pot(tx, table)
                await Archive(connection, tx.group_id, moment).file(table, number)
        await recount(groups)
