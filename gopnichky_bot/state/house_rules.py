"""What a group's admins have chosen."""

from dataclasses import dataclass

from core.cards import AceWorth
from core.seats import Mode

GENERAL = 1  # the number of a forum's General topic, as in a link to it


@dataclass(frozen=True)
class HouseRules:
    """What a group's admins have chosen. None leaves it to the operator, or sets no limit."""

    stake: int = 50
    highest_stake: int | None = None
    mode: Mode = Mode.BLIND
    ace: AceWorth = 1
    blind_seconds: int | None = None
    strategy_seconds: int | None = None
    pictures: bool = True
    lobby_seconds: int | None = None
    # The rules below apply at once. Those above apply from the next table.
    paused: bool = False
    only_topic: int | None = None
    """The one forum topic that games are kept to. The General topic is `GENERAL`."""
    quiet_nights: bool = True
    tidy: bool = False
    invitations: bool = True
    bot_games: bool = True
    """Whether a game may be dealt with only one person at the table."""

    def allows_stake(self, stake: int) -> bool:
        return not self.highest_stake or stake <= self.highest_stake

    def turn_seconds(self, mode: Mode) -> int | None:
        return self.blind_seconds if mode is Mode.BLIND else self.strategy_seconds
