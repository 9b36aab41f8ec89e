"""An open round of «Стратегія» for two, as one player sees it. Prizes are given in points."""

from typing import NamedTuple, Self

from core.cards import worth
from core.game import Game

Ranks = tuple[int, ...]


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def without(ranks: Ranks, rank: int) -> Ranks:
    place = ranks.index(rank)
    return ranks[:place] + ranks[place + 1 :]


class Position(NamedTuple):
    mine: Ranks
    theirs: Ranks
    carried: int
    prize: int
    later: Ranks
    """The prizes still face down, lowest first."""
    lead: int
    second_tie_burns: bool = True

    @classmethod
    def of(cls, game: Game, seat: int) -> Self:
        return cls(
            game.hand(seat),
            game.hand(1 - seat),
            game.points(game.carried),
            game.points(game.at_stake[-1:]),
            tuple(sorted(worth(prize, game.ace) for prize in game.prizes_left)),
            game.scores[seat] - game.scores[1 - seat],
            game.second_tie_burns,
        )

    @property
    def stake(self) -> int:
        return self.carried + self.prize

    @property
    def kept_by_a_tie(self) -> int:
        """The points that a tie would carry over, if there is another round."""
        return 0 if self.carried and self.second_tie_burns else self.stake

    def after(self, card: int, reply: int, prize: int) -> "Position":
        """The next round, once these two cards have met and `prize` is turned up."""
        return Position(
            without(self.mine, card),
            without(self.theirs, reply),
            self.kept_by_a_tie if card == reply else 0,
            prize,
            without(self.later, prize),
            self.lead + self.stake * sign(card - reply),
            self.second_tie_burns,
        )

    def turned_round(self) -> "Position":
        """The same round as the rival sees it."""
        prizes = self.carried, self.prize, self.later
        return Position(self.theirs, self.mine, *prizes, -self.lead, self.second_tie_burns)
