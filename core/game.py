"""Thirteen rounds, as everyone at the table sees them. A `Game` holds no secret."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from core.cards import RANKS, AceWorth, worth
from core.errors import IllegalMove

ROUNDS = len(RANKS)

Cards = tuple[int | None, ...]
"""One entry per seat; None where the seat lays nothing."""


@dataclass(frozen=True)
class Round:
    prize: int
    cards: Cards

    @cached_property
    def leaders(self) -> tuple[int, ...]:
        """The seats that laid the highest rank."""
        highest = max(filter(None, self.cards))
        return tuple(seat for seat, card in enumerate(self.cards) if card == highest)

    @property
    def taker(self) -> int | None:
        highest = max(filter(None, self.cards))  # called often, and `leaders` would be slower
        return self.cards.index(highest) if self.cards.count(highest) == 1 else None


@dataclass(frozen=True)
class Game:
    players: int
    ace: AceWorth
    prize: int | None
    """The prize turned up for the open round; None once the game is over."""
    rounds: tuple[Round, ...] = ()

    @property
    def over(self) -> bool:
        return len(self.rounds) == ROUNDS

    @property
    def round_number(self) -> int:
        return len(self.rounds) + 1

    @cached_property
    def contenders(self) -> tuple[int, ...]:
        if self.over:
            return ()
        if self.rounds and self.rounds[-1].taker is None:
            return self.rounds[-1].leaders
        return tuple(range(self.players))

    @cached_property
    def hauls(self) -> tuple[tuple[int, ...], ...]:
        """For each round, the prizes that it was played for: its own and any left by ties."""
        hauls: list[tuple[int, ...]] = []
        carried: tuple[int, ...] = ()
        for played in self.rounds:
            hauls.append((*carried, played.prize))
            carried = hauls[-1] if played.taker is None else ()
        return tuple(hauls)

    @cached_property
    def at_stake(self) -> tuple[int, ...]:
        tied = self.rounds and self.rounds[-1].taker is None
        carried = self.hauls[-1] if tied else ()
        return (*carried, self.prize) if self.prize else carried

    @cached_property
    def prizes_left(self) -> tuple[int, ...]:
        """The prizes still face down, by rank: their order is the deal's secret."""
        turned = {self.prize, *(played.prize for played in self.rounds)}
        return tuple(rank for rank in RANKS if rank not in turned)

    @property
    def positions(self) -> tuple["Game", ...]:
        """The game as it stood before each of the rounds that have been played."""
        return tuple(
            replace(self, prize=played.prize, rounds=self.rounds[:number])
            for number, played in enumerate(self.rounds)
        )

    def hand(self, seat: int) -> tuple[int, ...]:
        return self._hands[seat]

    @cached_property
    def _hands(self) -> list[tuple[int, ...]]:
        if not self.rounds:
            return [RANKS] * self.players
        spent = zip(*[played.cards for played in self.rounds], strict=True)
        return [tuple([rank for rank in RANKS if rank not in cards]) for cards in spent]

    def points(self, prizes: tuple[int, ...]) -> int:
        return sum(worth(prize, self.ace) for prize in prizes)

    @cached_property
    def scores(self) -> tuple[int, ...]:
        scores = [0] * self.players
        for played, haul in zip(self.rounds, self.hauls, strict=True):
            if played.taker is not None:
                scores[played.taker] += self.points(haul)
        return tuple(scores)

    def leads(self, seat: int) -> list[int]:
        """The seat's lead over the best of the other seats after each round, negative if behind."""
        gains = list(zip(self.rounds, map(self.points, self.hauls), strict=True))
        scores = [
            accumulate([points * (played.taker == other) for played, points in gains])
            for other in range(self.players)
        ]
        own = scores.pop(seat)
        return [mine - max(others) for mine, *others in zip(own, *scores, strict=True)]

    @property
    def burned(self) -> int:
        """The points that a tie on the last prize left to nobody."""
        return self.points(self.at_stake) if self.over else 0

    @property
    def winners(self) -> tuple[int, ...]:
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    @cached_property
    def decided(self) -> bool:
        """Whether the leader is out of reach, even of a seat that takes every prize left."""
        second, best = sorted(self.scores)[-2:]
        return best > second + self.points((*self.at_stake, *self.prizes_left))

    def reveal(self, cards: Cards, next_prize: int | None) -> "Game":
        laid = {seat: card for seat, card in enumerate(cards) if card is not None}
        if self.prize is None or self.over:
            raise IllegalMove("the game is over")
        if len(cards) != self.players or tuple(laid) != self.contenders:
            raise IllegalMove("exactly the contenders lay a card")
        if any(card not in self.hand(seat) for seat, card in laid.items()):
            raise IllegalMove("a card is laid once")
        return Game(self.players, self.ace, next_prize, (*self.rounds, Round(self.prize, cards)))
