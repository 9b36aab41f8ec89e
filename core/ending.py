"""How a table ends."""

from enum import StrEnum


class Ending(StrEnum):
    """The values are stored."""

    DEALT = "dealt"
    """Of a lobby's message only: its table goes on."""
    PLAYED = "played"
    PLAYED_OUT = "played out"
    """At an admin's word."""
    RESIGNED = "resigned"
    UNSEEN = "unseen"
    """Nobody saw it for too long, so a lobby was closed, or a game was played out."""
    CANCELLED = "cancelled"
    DESERTED = "deserted"
    TIMED_OUT = "timed out"
    REPLACED = "replaced"
    DECLINED = "declined"
    UNANSWERED = "unanswered"
    """The host of an accepted invitation did not come to its lobby."""
    INTERRUPTED = "interrupted"
    """A game with bots has made way for a person. It counts for nothing."""
    RESTORED = "restored"
    """It came back with a backup, so its key may be known. It is refunded, and does not count."""
