"""What stands in a group between its tables: invitations, and what it has been offered or told."""

from dataclasses import dataclass, field

from core.invitation import Invitation, Lapse
from core.progress import Progress
from core.seats import Player
from gopnichky_bot.outbox.news import Crowning, Report
from gopnichky_bot.state.puzzles import Puzzles

_GIFT_LIFE = 3600
_GIFTS_PER_GIVER = 3
_BONUS_PAUSE = 12 * 3600
_MENTION_PAUSE = 24 * 3600
_DUEL_MESSAGES_KEPT = 40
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
    mentions: dict[int, float] = field(default_factory=dict)
    """When each person was last mentioned in the chat for a turn in a duel."""
    paused: dict[str, float] = field(default_factory=dict)
    """By name, the actions that have just been taken, and until when `once` refuses a repeat."""

    def add_gift(self, offer: GiftOffer) -> None:
        theirs = [old for old in self.gifts if old.giver == offer.giver]
        if len(theirs) >= _GIFTS_PER_GIVER:
            self.gifts.remove(theirs[0])
        self.gifts.append(offer)

    def take_gift(self, key: str, now: float) -> GiftOffer | None:
        self.prune(now)
        for offer in self.gifts:
            if offer.key == key:
                self.gifts.remove(offer)
                return offer
        return None

    def add_bonus(self, player: Player, now: float) -> bool:
        """Note that the player is offered the bonus. False if they were offered it recently."""
        self.prune(now)
        fresh = player.id not in self.bonuses
        self.bonuses.setdefault(player.id, now)
        return fresh

    def add_mention(self, player: Player, now: float) -> bool:
        """Note that the player is mentioned. False if they have been within a day."""
        self.prune(now)
        fresh = player.id not in self.mentions
        self.mentions.setdefault(player.id, now)
        return fresh

    def once(self, name: str, now: float, pause: float) -> bool:
        """Allow the named action once in `pause` seconds. False if it is too soon to repeat it."""
        # A pause that ends later than a new one would is from before the clock was set back.
        if now < self.paused.get(name, 0) <= now + pause:
            return False
        self.paused[name] = now + pause
        return True

    def forget(self, player: int) -> None:
        self.bonuses.pop(player, None)
        self.mentions.pop(player, None)
        self.gifts = [
            offer
            for offer in self.gifts
            if player not in (offer.giver, *(receiver.id for receiver in offer.receivers))
        ]

    def prune(self, now: float) -> None:
        self.gifts = [offer for offer in self.gifts if now - offer.at < _GIFT_LIFE]
        self.bonuses = {who: at for who, at in self.bonuses.items() if now - at < _BONUS_PAUSE}
        self.mentions = {who: at for who, at in self.mentions.items() if now - at < _MENTION_PAUSE}
        self.paused = {name: until for name, until in self.paused.items() if until > now}


@dataclass(frozen=True)
class LastGame:
    """Where and how the last game ended: for the page's result, and for its rematch."""

    tag: str
    thread: int | None
    root: int | None
    at: float
    message: int | None = None
    """The id of the message that was the game's board."""
    only_topic: int | None = None
    """The `only_topic` house rule as it stood when the game's table was opened."""
    report: Report | None = None


@dataclass
class SentDuel:
    """What a private chat has of one duel."""

    message: int | None = None
    sent_at: float = 0
    told: int = 0
    """The id of the last `Untold` that was posted, so that none is posted twice."""


@dataclass
class Notes:
    offers: Offers = field(default_factory=Offers)
    crowning: Crowning | None = None
    """A crowning that has yet to be announced. It is added to the next new message."""
    leader: int | None = None
    """The id of the person last announced in the chat as leading this week."""
    last_game: LastGame | None = None
    invitations: list[Invitation] = field(default_factory=list)
    """Some may have expired since the last `prune`: read them with `standing_invitations`."""
    lapsed: dict[str, Lapse] = field(default_factory=dict)
    """Why each of the latest few invitations ended, by tag, so that a late tap can be told."""
    unseen: dict[int, Report | None] = field(default_factory=dict)
    """Games with no board whose results their player has yet to see, by number."""

    bot_removed: bool = False
    erasure_offered: bool = False
    """Whether this private chat has been asked to confirm an erasure. An erasure clears it."""
    duels: dict[str, SentDuel] = field(default_factory=dict)
    """In a private chat: the latest duels, by tag."""
    duel_topic: int | None = None
    """The topic of the last duel's result, where a rematch asked for from elsewhere goes."""
    may_not_ask: dict[int, float | None] = field(default_factory=dict)
    """Between two friends: who may not ask for a rematch, and until when. None is until asked."""
    puzzles: Puzzles | None = None
    progress: Progress | None = None

    def duel(self, tag: str) -> SentDuel:
        sent = self.duels.pop(tag, None) or SentDuel()
        self.duels = dict([*self.duels.items(), (tag, sent)][-_DUEL_MESSAGES_KEPT:])
        return sent

    def standing_invitations(self, now: float) -> list[Invitation]:
        """The invitations that still stand, oldest first."""
        return [invitation for invitation in self.invitations if invitation.stands(now)]

    def keep_unseen(self, number: int, report: Report | None) -> None:
        self.unseen = dict([*self.unseen.items(), (number, report)][-_UNSEEN_KEPT:])

    def end_invitation(self, invitation: Invitation, why: Lapse) -> None:
        self.invitations = [other for other in self.invitations if other.tag != invitation.tag]
        self.lapsed = dict([*self.lapsed.items(), (invitation.tag, why)][-_LAPSES_KEPT:])

    def prune(self, now: float) -> None:
        self.offers.prune(now)
        expired = [invitation for invitation in self.invitations if not invitation.stands(now)]
        for invitation in expired:
            self.end_invitation(invitation, Lapse.EXPIRED)

    def forget(self, player: int) -> None:
        self.offers.forget(player)
        self.may_not_ask.pop(player, None)
        if self.leader == player:
            self.leader = None
