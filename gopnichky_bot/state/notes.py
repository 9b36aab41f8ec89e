"""What stands in a group between its tables: invitations, and what it has been offered or told."""

from dataclasses import dataclass, field

from core.invitation import Invitation, Lapse
from core.seats import Player
from gopnichky_bot.outbox.news import Crowning, Report

_GIFT_LIFE = 3600
_GIFTS_PER_GIVER = 3
_BONUS_PAUSE = 12 * 3600
_LAPSES_KEPT = 10
_UNSEEN_KEPT = 5


@dataclass(frozen=True)
class GiftOffer:
    key: str
    giver: int
    chips: int
    receivers: tuple[Player, ...]
    at: float


@dataclass
class Offers:
    gifts: list[GiftOffer] = field(default_factory=list)
    bonuses: dict[int, float] = field(default_factory=dict)
    """When each person was last offered the bonus in the chat."""
    paused: dict[str, float] = field(default_factory=dict)
    """Buttons that have just brought a message, and until when they bring no other."""

    def add_gift(self, offer: GiftOffer) -> None:
        theirs = [old for old in self.gifts if old.giver == offer.giver]
        if len(theirs) >= _GIFTS_PER_GIVER:
            self.gifts.remove(theirs[0])
        self.gifts.append(offer)

    def take_gift(self, key: str, now: float) -> GiftOffer | None:
        self.prune(now)
        if offer := next((offer for offer in self.gifts if offer.key == key), None):
            self.gifts.remove(offer)
        return offer

    def add_bonus(self, player: Player, now: float) -> bool:
        """False if they have just been offered it."""
        self.prune(now)
        fresh = player.id not in self.bonuses
        self.bonuses.setdefault(player.id, now)
        return fresh

    def once(self, name: str, now: float, pause: float) -> bool:
        """False if it was asked for under `pause` seconds ago."""
        if fresh := not now < self.paused.get(name, 0) <= now + pause:
            self.paused[name] = now + pause
        return fresh

    def forget(self, player: int) -> None:
        self.bonuses.pop(player, None)
        self.gifts = [
            x for x in self.gifts if player not in (x.giver, *(who.id for who in x.receivers))
        ]

    def prune(self, now: float) -> None:
        self.gifts = [offer for offer in self.gifts if now - offer.at < _GIFT_LIFE]
        self.bonuses = {who: at for who, at in self.bonuses.items() if now - at < _BONUS_PAUSE}
        self.paused = {name: until for name, until in self.paused.items() if until > now}


@dataclass(frozen=True)
class LastGame:
    """Where and how the last game ended: for the page's result, and for its rematch."""

    tag: str
    thread: int | None
    root: int | None
    at: float
    message: int | None = None
    """Its board."""
    only_topic: int | None = None
    """The house rule under which its table was opened."""
    report: Report | None = None


@dataclass
class Notes:
    offers: Offers = field(default_factory=Offers)
    crowning: Crowning | None = None
    """It waits for a new message to ride on."""
    leader: int | None = None
    """Whom the chat last heard of as leading this week."""
    last_game: LastGame | None = None
    invitations: list[Invitation] = field(default_factory=list)
    """Some may have expired since the last `prune`: read them with `standing_invitations`."""
    lapsed: dict[str, Lapse] = field(default_factory=dict)
    """Why the latest few have ended, by tag, for a late tap."""
    unseen: dict[int, Report | None] = field(default_factory=dict)
    """Games with no board whose results their player has yet to see, by number."""

    bot_removed: bool = False

    def standing_invitations(self, now: float) -> list[Invitation]:
        """Oldest first."""
        return [invitation for invitation in self.invitations if invitation.stands(now)]

    def keep_unseen(self, number: int, report: Report | None) -> None:
        self.unseen = dict([*self.unseen.items(), (number, report)][-_UNSEEN_KEPT:])

    def strike_off(self, invitation: Invitation, why: Lapse) -> None:
        self.invitations = [it for it in self.invitations if it.tag != invitation.tag]
        self.lapsed = dict([*self.lapsed.items(), (invitation.tag, why)][-_LAPSES_KEPT:])

    def prune(self, now: float) -> None:
        self.offers.prune(now)
        for expired in [it for it in self.invitations if not it.stands(now)]:
            self.strike_off(expired, Lapse.EXPIRED)

    def forget(self, player: int) -> None:
        self.offers.forget(player)
        self.leader = None if self.leader == player else self.leader
