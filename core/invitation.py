"""An invitation: a day's offer to play, left by a lobby that nobody joined. It holds no chips."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.deal import commitment
from core.seats import MOST_PLAYERS, Mode, Player, Terms

LIFE = 24 * 3600
_STAKES_IN_HAND = 4  # an absent host stakes at most a quarter of their free chips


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


@dataclass(frozen=True)
class Invitation:
    tag: str
    """The tag of the lobby that it came from, which names the invitation in its buttons."""
    host: Player
    terms: Terms
    key: str = field(repr=False)
    until: float
    word: str = ""
    rival: Player | None = None
    """The one person who may accept it."""
    at_once: bool = False
    """Whether accepting deals at once, judged by the host's chips when the invitation was made."""
    called_at: float = 0
    """When the host was last called to a lobby."""
    lapse: Lapse | None = None

    @property
    def commitment(self) -> str:
        return commitment(self.key)

    @property
    def ordinary_terms(self) -> Terms:
        """The terms, but never as a duel: beating an absent host must not count as winning one."""
        return replace(self.terms, places=MOST_PLAYERS)

    def stands(self, now: float) -> bool:
        """Whether the invitation can still be accepted."""
        return self.lapse is None and now < self.until

    def is_for(self, guest: Player) -> bool:
        return guest.id != self.host.id and (self.rival is None or self.rival.id == guest.id)

    def lapsed(self, why: Lapse) -> "Invitation":
        return replace(self, lapse=why, word="")


def deals_at_once(terms: Terms, hosts_chips: int, *, host_is_here: bool = False) -> bool:
    """Whether accepting an invitation deals the cards, rather than calling the host to a lobby.

    An absent host must not lose much, or have choices made for them.
    """
    no_choice_is_missed = host_is_here or terms.mode is Mode.BLIND
    small = terms.stake * _STAKES_IN_HAND <= hosts_chips
    return no_choice_is_missed and small and not terms.tournament
