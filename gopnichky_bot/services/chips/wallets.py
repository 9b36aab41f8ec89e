"""Chips outside a game: opening a wallet, the daily bonus and gifts."""

from fractions import Fraction
from typing import Final, Literal

from core.seats import Player
from gopnichky_bot.clock import kyiv_day
from gopnichky_bot.services import refusals
from gopnichky_bot.services.events import BonusClaimed, GiftMade
from gopnichky_bot.services.subscribers.bus import emit
from gopnichky_bot.store.rows.ledger import MINT, OPENING_CHIPS, Reason, wallet
from gopnichky_bot.store.transaction import GroupState, Transaction

BONUS_LEVEL = 300
LARGEST_AMOUNT = 1_000_000_000

ALL_IN: Final = "all"
Amount = int | Fraction | Literal["all"]
"""A number of chips, or a share of the chips that the person can use."""


def share_of(chips: int, share: Fraction | Literal["all"]) -> int:
    return chips if share == ALL_IN else int(chips * share)


async def free_chips(tx: Transaction, player: Player) -> int:
    """The player's balance, or what their wallet would open with."""
    if tx.private:
        raise refusals.GroupsOnly
    return await tx.ledger.free_chips(player)


async def open_wallet(tx: Transaction, player: Player) -> int:
    """Make sure that the player has a wallet, under their present name. Returns its balance."""
    if tx.private:
        raise refusals.GroupsOnly
    if found := await tx.ledger.wallet_of(player):
        if found.owner != player:
            await tx.ledger.rename(player)
        return found.balance
    if await tx.ledger.balance(MINT) is None:
        await tx.ledger.open(MINT)
    await tx.ledger.open(wallet(player), player)
    await tx.ledger.transfer(
        MINT, wallet(player), OPENING_CHIPS, Reason.OPENING, key=str(player.id)
    )
    return OPENING_CHIPS


def chips_at_the_table(group: GroupState, player: Player) -> int:
    live = group.live
    return live.table.terms.stake if live and live.table.seats_player(player) else 0


async def chips_in_duels(tx: Transaction, player: Player) -> int:
    return (await tx.duels.stakes(player.id)).get(player.id, 0)


async def chips_in_play(tx: Transaction, player: Player) -> int:
    """The player's chips in every pot of the group. They are still the player's own."""
    return chips_at_the_table(tx, player) + await chips_in_duels(tx, player)


async def all_chips(tx: Transaction, player: Player) -> int:
    return await free_chips(tx, player) + await chips_in_play(tx, player)


async def usable_chips(tx: Transaction, player: Player) -> int:
    """What the player could stake at the next table, by when the live one has ended."""
    return await free_chips(tx, player) + chips_at_the_table(tx, player)


async def require_chips(tx: Transaction, player: Player, needed: int) -> None:
    if (free := await free_chips(tx, player)) < needed:
        helps = await bonus_helps(tx, player, free)
        taken = bool(tx.live and not tx.live.table.seats_player(player))
        raise refusals.TooFewChips(needed, free, bonus_helps=helps, table_is_taken=taken)


async def bonus_helps(tx: Transaction, player: Player, free: int) -> bool:
    poor = free + await chips_in_play(tx, player) < BONUS_LEVEL
    return poor and not await tx.ledger.has(Reason.BONUS, _bonus_key(tx, player))


async def claim_bonus(tx: Transaction, player: Player) -> int:
    """Top the player's chips up to `BONUS_LEVEL`, once a day. Returns the chips added."""
    chips = await open_wallet(tx, player) + await chips_in_play(tx, player)
    key = _bonus_key(tx, player)
    if await tx.ledger.has(Reason.BONUS, key):
        raise refusals.BonusTaken
    if chips >= BONUS_LEVEL:
        raise refusals.BonusNotNeeded(chips)
    await tx.ledger.transfer(MINT, wallet(player), BONUS_LEVEL - chips, Reason.BONUS, key=key)
    await emit(tx, BonusClaimed(player, BONUS_LEVEL - chips))
    return BONUS_LEVEL - chips


async def spare_chips(tx: Transaction, player: Player) -> int:
    """Only winnings can be given, so opening chips and bonuses cannot be pooled in one wallet."""
    return max(0, await free_chips(tx, player) - OPENING_CHIPS)


async def checked_gift(tx: Transaction, giver: Player, amount: Amount) -> int:
    if amount == 0:
        raise refusals.EmptyGift
    spare = await spare_chips(tx, giver)
    gift = amount if isinstance(amount, int) else min(share_of(spare, amount), LARGEST_AMOUNT)
    if not 0 < gift <= spare:
        raise refusals.GiftTooLarge(spare)
    return gift


async def give(
    tx: Transaction, giver: Player, receiver: Player, amount: Amount, *, key: str
) -> tuple[int, int]:
    """Returns the gift and what the giver has left."""
    if giver.id == receiver.id:
        raise refusals.GiftToSelf
    if await tx.erasures.has_begun(receiver.id):  # the gift would go to the mint
        raise refusals.ReceiverIsGone
    gift = await checked_gift(tx, giver, amount)
    free = await free_chips(tx, giver)
    await open_wallet(tx, receiver)
    await tx.ledger.transfer(wallet(giver), wallet(receiver), gift, Reason.GIFT, key=key)
    await emit(tx, GiftMade(giver, receiver, gift))
    return gift, free - gift


def _bonus_key(tx: Transaction, player: Player) -> str:
    return f"{player.id}:{kyiv_day(tx.now)}"
