"""How a table ends."""

from enum import StrEnum


class Ending(StrEnum):
    """The values are stored."""

    DEALT = "dealt"
    """Only the lobby's message has ended: the cards were dealt, and the table goes on."""
    PLAYED = "played"
    PLAYED_OUT = "played out"
    """An admin had the rest of the game played automatically."""
    RESIGNED = "resigned"
    UNSEEN = "unseen"
    """The table went unseen for too long, so its lobby was closed or its game was played out."""
    CANCELLED = "cancelled"
    DESERTED = "deserted"
    TIMED_OUT = "timed out"
    REPLACED = "replaced"
    DECLINED = "declined"
    INTERRUPTED = "interrupted"
    """A game with bots was stopped for a human rival. It counts for nothing."""
    RESTORED = "restored"
    """The table came from a backup, so its key may be known. It is refunded and does not count."""
    # Only an unhurried duel ends in the ways below.
    DECIDED = "decided"
    """Nobody could catch the leader."""
    CONCEDED = "conceded"
    FORFEITED = "forfeited"
    """The loser took too long over a card."""
    CALLED_OFF = "called off"
    """The stakes went back, and it counts for nothing."""
