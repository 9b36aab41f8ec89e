"""The ways in which the rules say no. A refusal changes nothing."""


class Refusal(Exception):
    """Something that a player may not do. Never a fault of the program."""


class NoTable(Refusal): ...


class TableIsGone(Refusal):
    """The button belongs to a table that is not the live one."""


class AlreadySeated(Refusal): ...


class NotSeated(Refusal): ...


class OnlyWatching(NotSeated):
    """The person has no seat, and it is too late to take one: the cards are dealt."""


class TableIsFull(Refusal): ...


class SeatIsKept(Refusal):
    """The free seat is kept for the person who was challenged."""


class NotChallenged(Refusal): ...


class AlreadyDealt(Refusal): ...


class TooFewPlayers(Refusal): ...


class NotTheHost(Refusal): ...


class TermsAreFixed(Refusal):
    """Someone else has already sat down on these terms."""


class ComputerHoldsNoChips(Refusal): ...


class BadWord(Refusal): ...


class RoundIsOver(Refusal): ...


class NotAContender(Refusal): ...


class AlreadyLaid(Refusal):
    def __init__(self, seat: int, card: int) -> None:
        self.seat = seat
        self.card = card


class CardSpent(Refusal):
    def __init__(self, hand: tuple[int, ...]) -> None:
        self.hand = hand


class WrongMode(Refusal):
    """A card was picked in a blind game, or none in a game of strategy."""


class TooSoonToClaim(Refusal): ...
