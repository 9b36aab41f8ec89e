"""What a chat has been offered, remembered so that it is offered, or taken, only once."""

from dataclasses import dataclass, field

from core.seats import Player

_GIFT_LIFE = 3600
_GIFTS_PER_GIVER = 3
_BONUS_PAUSE = 12 * 3600
_DOSSIER_PAUSE = 600
_REVIEW_PAUSE = 240
_DOUBLE_TAP = 5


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
    dossier_at: float = 0
    reviewed: tuple[int, float] = (0, 0)
    """The last game whose «Розбір» was tapped, and when."""
    prompted: tuple[str, float] = ("", 0)
    """The last button to have brought a message with more buttons, and when."""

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

    def add_dossier(self, now: float) -> bool:
        """False if one has just been asked for. Making it reads every group."""
        if fresh := not 0 <= now - self.dossier_at < _DOSSIER_PAUSE:
            self.dossier_at = now
        return fresh

    def add_review(self, number: int, now: float) -> bool:
        """False if someone has just asked for this one: a table of eight needs one picture."""
        last, at = self.reviewed
        if fresh := last != number or not 0 <= now - at < _REVIEW_PAUSE:
            self.reviewed = number, now
        return fresh

    def add_prompt(self, name: str, now: float) -> bool:
        """False on a double tap."""
        last, at = self.prompted
        if fresh := last != name or not 0 <= now - at < _DOUBLE_TAP:
            self.prompted = name, now
        return fresh

    def forget(self, player: int) -> None:
        self.bonuses.pop(player, None)
        self.gifts = [
            x for x in self.gifts if player not in (x.giver, *(who.id for who in x.receivers))
        ]

    def prune(self, now: float) -> None:
        self.gifts = [offer for offer in self.gifts if now - offer.at < _GIFT_LIFE]
        self.bonuses = {who: at for who, at in self.bonuses.items() if now - at < _BONUS_PAUSE}
