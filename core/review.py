"""The review of a finished game: how the chances moved, and why. See docs/computer.md."""

from dataclasses import dataclass
from itertools import pairwise

from core.chances import simulate
from core.computer.judge import judge
from core.errors import WrongStage
from core.game import ROUNDS, Game

_NOTABLE = 0.03
"""A smaller change in a chance is within the error of the values and of the simulation."""

Chances = tuple[float, ...]
"""Each seat's chance of winning. A shared win counts as a share, so they add up to 1."""


@dataclass(frozen=True)
class TurningPoint:
    """The round in which a winner who contended gained most; in a resigned game, anyone."""

    round_number: int
    seat: int
    before: float
    after: float


@dataclass(frozen=True)
class CostlyPick:
    round_number: int
    card: int
    better: int
    cost: float
    """The chance of winning that the pick gave away."""


@dataclass(frozen=True)
class Verdict:
    """How one seat played. Skill and luck add up to its final chance less its starting chance."""

    skill: float
    """What the seat's own picks were worth, less what the rival's were worth."""
    luck: float
    """What came of the order of the prizes, and of which sound picks happened to meet."""
    costliest: CostlyPick | None
    """None if no pick gave away a notable chance."""
    outguessed: bool = False
    """Whether the rival gained more by exploiting the seat's habits than its picks gave away."""

    @property
    def outplayed(self) -> bool:
        return self.skill <= -_NOTABLE


@dataclass(frozen=True)
class Review:
    chances: tuple[Chances, ...]
    """The chances before round 1, and then after each round."""
    estimated: bool
    """Whether the chances come from simulation."""
    turning_point: TurningPoint | None
    """None if no chance ever moved, as when every round is tied."""
    verdicts: tuple[Verdict, ...]
    """One per seat in two-player «Стратегія», and otherwise empty."""


def review(game: Game, blind: bool, *, resigned: bool = False) -> Review:
    """Review a finished game, or a `resigned` one as far as it went."""
    if not (game.over or (resigned and game.rounds)):
        raise WrongStage("only a finished game is reviewed")
    positions = game.positions
    if blind or game.players > 2:
        chances = tuple(simulate(position, blind) for position in (*positions, game))
        return Review(chances, True, _turning_point(chances, game), ())

    # The last card is no pick, and the result is known.
    judged = [judge(*pair) for pair in zip(positions[: ROUNDS - 1], game.rounds, strict=False)]
    course = [0.5, *(chance for chance, _ in judged)]
    if game.over:
        course.append(simulate(game, blind)[0])
    chances = tuple((chance, 1 - chance) for chance in course)
    verdicts = []
    for seat in range(2):
        merit = sum(picks[seat].merit for _, picks in judged)
        rival_merit = sum(picks[1 - seat].merit for _, picks in judged)
        skill = merit - rival_merit
        own = (picks[seat] for _, picks in judged)
        number, worst = max(enumerate(own, 1), key=lambda numbered: numbered[1].cost)
        card = game.rounds[number - 1].cards[seat] or 0
        costliest = CostlyPick(number, card, worst.better, worst.cost)
        luck = chances[-1][seat] - chances[0][seat] - skill
        notable = costliest if worst.cost >= _NOTABLE else None
        verdicts.append(Verdict(skill, luck, notable, outguessed=rival_merit > -merit))
    return Review(chances, False, _turning_point(chances, game), tuple(verdicts))


def _turning_point(chances: tuple[Chances, ...], game: Game) -> TurningPoint | None:
    turns = (
        TurningPoint(number, seat, before[seat], after[seat])
        for number, (before, after) in enumerate(pairwise(chances), 1)
        for seat in (game.winners if game.over else range(game.players))
        if game.rounds[number - 1].cards[seat]
    )
    turn = max(turns, key=lambda turn: turn.after - turn.before)
    return turn if turn.after - turn.before >= _NOTABLE else None
