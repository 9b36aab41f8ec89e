"""The house rules that a group's admins can change."""

from dataclasses import replace
from typing import Any

from core.seats import Mode
from gopnichky_bot.services.refusals import NotAnAdmin, RightsUnknown, UnknownButton
from gopnichky_bot.store.documents import HouseRules
from gopnichky_bot.store.transaction import Transaction

CHOICES: dict[str, tuple[Any, ...]] = {
    "stake": (0, 10, 50, 100, 500),
    "highest_stake": (50, 100, 500, 1000, None),
    "mode": (Mode.BLIND, Mode.STRATEGY),
    "ace": (1, 14),
    "blind_seconds": (10, 15, 30, 60, 120),
    "strategy_seconds": (20, 40, 60, 90, 120),
    "pictures": (True, False),
}


def require_admin(admin: bool | None) -> None:
    if not admin:
        raise RightsUnknown if admin is None else NotAnAdmin


def change_rule(tx: Transaction, name: str, choice: str, *, admin: bool | None) -> HouseRules:
    require_admin(admin)
    offered = {str(value): value for value in CHOICES.get(name, ())}
    if choice not in offered:
        raise UnknownButton
    rules = replace(tx.house_rules, **{name: offered[choice]})
    if rules.highest_stake and rules.stake > rules.highest_stake:
        # The latest choice wins, and the other one makes way for it.
        limit = rules.stake if name == "stake" else rules.highest_stake
        rules = replace(rules, stake=limit, highest_stake=limit)
    tx.house_rules = rules
    tx.events.append((f"house rule {name} changed", None))
    return rules
