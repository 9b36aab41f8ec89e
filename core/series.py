"""A tournament: several games between the same seats, for one pot."""

from dataclasses import dataclass

USUAL_LENGTH = 3

Scores = tuple[int, ...]


@dataclass(frozen=True)
class Series:
    games: tuple[Scores, ...]
    """Each finished game's scores, by seat."""

    @property
    def points(self) -> Scores:
        """Each seat's tournament points: one for each rival outscored in each game."""
        return tuple(
            sum(game[seat] > rival for game in self.games for rival in game)
            for seat in range(len(self.games[0]))
        )

    @property
    def totals(self) -> Scores:
        return tuple(map(sum, zip(*self.games, strict=True)))

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place from 1, by points and then by total score. Equals share a place."""
        records = list(zip(self.points, self.totals, strict=True))
        return tuple(1 + sum(other > own for other in records) for own in records)

    @property
    def ranking(self) -> list[int]:
        """The seats, from first place to last."""
        places = self.places
        return sorted(range(len(places)), key=places.__getitem__)

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats in first place, who share the pot at the end."""
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def champions(self) -> tuple[int, ...]:
        """The leaders, or nobody if every seat is level."""
        return self.leaders if max(self.places) > 1 else ()
