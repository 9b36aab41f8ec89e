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
    second_tie_burns: bool = False
    """The rule of «Стратегія». «Наосліп» carries on, and so do games dealt before format 4."""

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
        if self.carried:
            return self.rounds[-1].leaders
        return tuple(range(self.players))

    @cached_property
    def hauls(self) -> tuple[tuple[int, ...], ...]:
        """For each round, the prizes that it was played for: its own and any left by ties."""
        hauls: list[tuple[int, ...]] = []
        carried: tuple[int, ...] = ()
        for played in self.rounds:
            hauls.append((*carried, played.prize))
            stays = played.taker is None and not (carried and self.second_tie_burns)
            carried = hauls[-1] if stays else ()
        return tuple(hauls)

    def burned_in(self, number: int) -> tuple[int, ...]:
        """The prizes that went to nobody in the round with this number, counted from 1."""
        haul = self.hauls[number - 1]
        burns = number == ROUNDS or (self.second_tie_burns and len(haul) > 1)
        return haul if burns and self.rounds[number - 1].taker is None else ()

    @cached_property
    def carried(self) -> tuple[int, ...]:
        """The prizes that ties have left for the open round."""
        tied = self.rounds and self.rounds[-1].taker is None
        return self.hauls[-1] if tied and not self.burned_in(len(self.rounds)) else ()

    @cached_property
    def at_stake(self) -> tuple[int, ...]:
        return (*self.carried, self.prize) if self.prize else ()

    @property
    def next_tie_burns(self) -> bool:
        """Whether a tie in the open round would be the second in a row, under that rule."""
        return self.second_tie_burns and bool(self.carried)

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
        """The points that have gone to nobody so far."""
        return sum(self.points(self.burned_in(n)) for n in range(1, len(self.rounds) + 1))

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats with the highest score, who share the pot at the end."""
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    @property
    def drawn(self) -> bool:
        """Whether the game ended with every score the same, as nobody's win or loss."""
        return self.over and len(self.leaders) == self.players

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.drawn else self.leaders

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
        return replace(self, prize=next_prize, rounds=(*self.rounds, Round(self.prize, cards)))
