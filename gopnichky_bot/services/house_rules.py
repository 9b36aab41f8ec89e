"""The house rules that a group's admins can change, and the checks on who may play and where."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.seats import Mode, Player
from gopnichky_bot.clock import kyiv_time
from gopnichky_bot.services import refusals
from gopnichky_bot.services.subscribers.erasure_requests import require_not_begun
from gopnichky_bot.state.house_rules import GENERAL, HouseRules
from gopnichky_bot.store.schema import Pause
from gopnichky_bot.store.transaction import GroupState, Transaction

CHOICES: dict[str, tuple[Any, ...]] = {
    "stake": (0, 10, 50, 100, 500),
    "highest_stake": (50, 100, 500, 1000, None),
    "mode": (Mode.BLIND, Mode.STRATEGY),
    "ace": (1, 14),
    "blind_seconds": (10, 15, 30, 60, 120),
    "strategy_seconds": (20, 40, 60, 90, 120),
    "pictures": (True, False),
    "lobby_seconds": (60, 120, 300, 600),
    **dict.fromkeys(("paused", "quiet_nights", "tidy", "invitations", "bot_games"), (True, False)),
}
CLOCKS = ("blind_seconds", "strategy_seconds")
_NIGHT = (23, *range(8))  # hours in Kyiv


def require_admin(admin: bool | None) -> None:
    if not admin:
        raise refusals.RightsUnknown if admin is None else refusals.NotAnAdmin


def change_rule(tx: Transaction, name: str, choice: str, *, admin: bool | None) -> HouseRules:
    require_admin(admin)
    offered = {str(value): value for value in CHOICES.get(name, ())}
    if tx.private and name in CLOCKS:
        offered["None"] = None
    if choice not in offered:
        raise refusals.UnknownButton
    rules = replace(tx.house_rules, **{name: offered[choice]})
    if rules.highest_stake and rules.stake > rules.highest_stake:
        # The latest choice wins, and the other one makes way for it.
        limit = rules.stake if name == "stake" else rules.highest_stake
        rules = replace(rules, stake=limit, highest_stake=limit)
    tx.house_rules = rules
    if name == "bot_games" and tx.live:  # its lobby's buttons and words follow at once
        tx.live.rules = replace(tx.live.rules, bot_games=rules.bot_games)
        tx.outbox.touch_board(tx.now)
    tx.log_lines.append((f"house rule {name} changed", None))
    return rules


def keep_to_topic(tx: Transaction, topic: int | None, *, admin: bool | None) -> None:
    """Allow the bot in only one topic of a forum, or in every topic again if `topic` is None."""
    require_admin(admin)
    tx.house_rules = replace(tx.house_rules, only_topic=topic)
    tx.log_lines.append(("house rule only_topic changed", None))


def require_topic(tx: Transaction, thread: int | None) -> None:
    """Refuse a forum's topic that the house rules exclude, unless the live table is in it."""
    if (board := tx.outbox.board) and thread in (board.thread, board.topic):
        return
    if (topic := tx.house_rules.only_topic) and topic != (thread or GENERAL):
        raise refusals.WrongTopic(topic)


async def require_open(tx: Transaction) -> None:
    """Refuse a new table while the group's admins or the operator have paused play."""
    if tx.house_rules.paused:
        raise refusals.GroupPaused
    if pause := await tx.session.get(Pause, 1):
        raise refusals.AllPaused(pause.note)


async def is_paused(tx: Transaction) -> bool:
    return tx.house_rules.paused or await tx.session.get(Pause, 1) is not None


def require_bot_games(tx: Transaction) -> None:
    if not tx.house_rules.bot_games:
        raise refusals.BotGamesAreOff


async def admit(tx: Transaction, player: Player, rival: Player | None = None) -> None:
    """Refuse someone who is being erased or is banned, or whose challenged `rival` is banned."""
    await require_not_begun(tx, player)
    banned = {} if tx.private else await tx.bans.in_force()
    if ban := banned.get(player.id):
        raise refusals.IsBanned(ban.until, tx.now)
    if rival and rival.id in banned:
        raise refusals.RivalIsBanned


def rules_or_defaults(group: GroupState) -> HouseRules:
    """The group's house rules, or the defaults if they are damaged, so that writes still go out."""
    with suppress(ValueError):
        return group.house_rules
    return HouseRules()


def is_quiet_hours(group: GroupState, now: float) -> bool:
    return kyiv_time(now).hour in _NIGHT and rules_or_defaults(group).quiet_nights
