"""What is left of a lobby that nobody joined: its terms, standing for a day. It holds no chips."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.deal import commitment
from core.seats import MOST_PLAYERS, Mode, Player, Terms

LIFE = 24 * 3600
_MOST_AT_STAKE_UNSEEN = 4  # a quarter of the host's free chips


class Lapse(StrEnum):
    """Why an invitation has ended. The values are stored."""

    ACCEPTED = "accepted"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"
    REPLACED = "replaced"
    HOST_PLAYED = "host played"
    HOST_GONE = "host gone"
    """They have left, are banned or have asked to be erased, which is nobody else's business."""
    RIVAL_GONE = "rival gone"
    GROUP_RESET = "group reset"
    GROUP_UPGRADED = "group upgraded"
    SWITCHED_OFF = "switched off"
    RESTORED = "restored"


@dataclass(frozen=True)
class Invitation:
    tag: str
    """That of the lobby which it was. It names the invitation in its buttons."""
    host: Player
    terms: Terms
    key: str = field(repr=False)
    until: float
    word: str = ""
    rival: Player | None = None
    """The one person who may accept it."""
    at_once: bool = False
    """Whether it would be dealt at once, by the host's chips when it was made."""
    called_at: float = 0
    """When its host was last called to a lobby."""
    lapse: Lapse | None = None

    @property
    def commitment(self) -> str:
        return commitment(self.key)

    @property
    def ordinary_terms(self) -> Terms:
        """Beating someone who is not there wins no duel."""
        return replace(self.terms, places=MOST_PLAYERS)

    def stands(self, now: float) -> bool:
        """Whether it can still be accepted."""
        return self.lapse is None and now < self.until

    def is_for(self, guest: Player) -> bool:
        return guest.id != self.host.id and (self.rival or guest).id == guest.id

    def lapsed(self, why: Lapse) -> "Invitation":
        return replace(self, lapse=why, word="")


def deals_at_once(terms: Terms, hosts_chips: int, *, host_is_here: bool = False) -> bool:
    """Nobody loses much while away, and nobody's choices are made for them."""
    no_choice_is_missed = host_is_here or terms.mode is Mode.BLIND
    small = terms.stake * _MOST_AT_STAKE_UNSEEN <= hosts_chips
    return no_choice_is_missed and small and not terms.tournament
