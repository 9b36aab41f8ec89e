"""Who may sit down at a group's tables."""

from core.seats import Player
from gopnichky_bot.services.refusals import KeptOut, RivalKeptOut
from gopnichky_bot.store.transaction import Transaction


async def admit(tx: Transaction, player: Player, rival: Player | None = None) -> None:
    """`rival` is whom they challenge."""
    banned = {} if tx.private else await tx.bans.in_force()
    if ban := banned.get(player.id):
        raise KeptOut(ban.until)
    if rival and rival.id in banned:
        raise RivalKeptOut
