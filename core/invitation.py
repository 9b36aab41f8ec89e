"""An invitation: a standing offer to play, which holds no chips and no table."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.deal import commitment
from core.seats import FEWEST_PLAYERS, Mode, Player, Terms

_DAY = 24 * 3600
_STAKES_IN_HAND = 4


class Lapse(StrEnum):
    """Why an invitation has ended. The values are stored."""

    ACCEPTED = "accepted"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"
    REPLACED = "replaced"
    HOST_PLAYED = "host played"
    HOST_GONE = "host gone"
    """The host has left, is banned or has asked to be erased. Others are not told which."""
    RIVAL_GONE = "rival gone"
    GROUP_RESET = "group reset"
    GROUP_UPGRADED = "group upgraded"
    SWITCHED_OFF = "switched off"
    RESTORED = "restored"
    DECLINED = "declined"
    OUTDATED = "outdated"
    """It was made before format 4, and promised to call its host to a lobby."""


@dataclass(frozen=True)
class Invitation:
    tag: str
    """The invitation's name in its buttons. One that a lobby left has that lobby's tag."""
    host: Player
    terms: Terms
    key: str = field(repr=False)
    until: float
    word: str = ""
    rival: Player | None = None
    """The one person who may accept it."""
    lapse: Lapse | None = None

    @property
    def commitment(self) -> str:
        return commitment(self.key)

    def stands(self, now: float) -> bool:
        """Whether the invitation can still be accepted."""
        return self.lapse is None and now < self.until

    def is_for(self, guest: Player) -> bool:
        return guest.id != self.host.id and (self.rival is None or self.rival.id == guest.id)

    def lapsed(self, why: Lapse) -> "Invitation":
        return replace(self, lapse=why, word="")


def life_of(terms: Terms) -> float:
    """For how many seconds an invitation on these terms stands."""
    return 3 * _DAY if terms.unhurried else _DAY


def most_stake_while_away(hosts_chips: int) -> int:
    """A host who is dealt in while away must not lose much."""
    return hosts_chips // _STAKES_IN_HAND


def terms_left_by(lobby: Terms, most_stake: int) -> Terms:
    """The terms of the invitation that a lone lobby leaves. It is always for one game.

    «Стратегія» becomes an unhurried duel, so that nobody's choices are made for them. A blind game
    is never a duel, as beating an absent host must not count as winning one.
    """
    if lobby.mode is Mode.STRATEGY:
        return Terms(lobby.stake, lobby.mode, lobby.ace, FEWEST_PLAYERS, unhurried=True)
    return Terms(min(lobby.stake, most_stake), lobby.mode, lobby.ace)
