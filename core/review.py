"""The review of a finished game: how the chances moved, and why. See docs/computer.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.chances import simulate
from core.computer.judge import Pick, chance, judge
from core.errors import WrongStage
from core.game import ROUNDS, Game
from core.mistakes import CostlyPick, MissedWin, flaw_of, has_certain_win, missed_win

NOTABLE = 0.03
"""A smaller change in a chance is within the error of the values and of the simulation."""
_CLEAR_EDGE = 0.15

Chances = tuple[float, ...]
"""Each seat's chance of winning, to a whole percent. A shared win or a draw counts as a share, so
they add up to 1."""


@dataclass(frozen=True)
class TurningPoint:
    """The round in which a winner who contended gained most; with no winner, anyone."""

    round_number: int
    seat: int
    before: float
    after: float


@dataclass(frozen=True)
class Verdict:
    """How one seat played. Skill and luck add up to its final chance less its starting chance."""

    skill: float
    """What the seat's own picks were worth, less what the rival's were worth."""
    luck: float
    """What came of the order of the prizes, and of which sound picks happened to meet."""
    costliest: CostlyPick | None
    """The worst pick that was both unsound and punished, if any."""
    outguessed: bool
    """Whether the rival gained more by exploiting the seat's habits than its picks gave away."""
    missed_win: MissedWin | None

    @property
    def outplayed(self) -> bool:
        return self.skill <= -_CLEAR_EDGE


@dataclass(frozen=True)
class Review:
    chances: tuple[Chances, ...]
    """The chances before round 1, and then after each round."""
    estimated: bool
    """Whether the chances come from simulation, or from values made for another tie rule."""
    turning_point: TurningPoint | None
    """None if no chance ever moved, as when every round is tied."""
    verdicts: tuple[Verdict, ...]
    """One per seat in two-player «Стратегія», and otherwise empty."""
    winners: tuple[int, ...]
    """Empty for a draw, and for a game that was left while it was still open."""


def review(game: Game, blind: bool, *, resigned: bool = False) -> Review:
    """Review a finished game, or a `resigned` one as far as it went."""
    if not (game.over or (resigned and game.rounds)):
        raise WrongStage("only a finished game is reviewed")
    winners = game.winners if game.over or game.decided else ()
    if blind or game.players > 2:
        chances = _simulated_chances(game, blind)
        return Review(chances, True, _turning_point(chances, game, winners), (), winners)

    chances = tuple(map(_chances_of_two, (*game.positions, game)))
    with_a_choice = game.positions[: ROUNDS - 1]
    picks = [judge(*pair) for pair in zip(with_a_choice, game.rounds, strict=False)]
    verdicts = tuple(_verdict(game, seat, chances, picks) for seat in range(2))
    turning_point = _turning_point(chances, game, winners)
    return Review(chances, not game.second_tie_burns, turning_point, verdicts, winners)


def _simulated_chances(game: Game, blind: bool) -> tuple[Chances, ...]:
    """A seat that has a chance later on is given at least 1% now, whatever the playouts found."""
    rows: list[Chances] = []
    for position in reversed((*game.positions, game)):
        least = [int(later > 0) for later in rows[-1]] if rows else [0] * game.players
        rows.append(_in_percents(simulate(position, blind), least))
    return tuple(reversed(rows))


def _chances_of_two(game: Game) -> Chances:
    """The chances once the open round's prize is known. Only a certain win is 100%."""
    if game.round_number >= ROUNDS:
        last_cards = tuple(game.hand(seat)[0] for seat in game.contenders)
        return simulate(game if game.over else game.reveal(last_cards, None), blind=False)
    for seat in range(2):
        if has_certain_win(game, seat):
            return float(seat == 0), float(seat == 1)
    first = chance(game)
    return _in_percents((first, 1 - first), least=(1, 1))


def _in_percents(chances: Sequence[float], least: Sequence[int]) -> Chances:
    """Round the chances so that they still add up, giving each seat its `least` percent first."""
    percents = list(least)
    for _ in range(100 - sum(least)):
        neediest = max(range(len(chances)), key=lambda seat: 100 * chances[seat] - percents[seat])
        percents[neediest] += 1
    return tuple(percent / 100 for percent in percents)


def _verdict(game: Game, seat: int, chances: Sequence[Chances], picks: list[list[Pick]]) -> Verdict:
    merit = sum(pair[seat].merit for pair in picks)
    rival_merit = sum(pair[1 - seat].merit for pair in picks)
    skill = merit - rival_merit
    luck = chances[-1][seat] - chances[0][seat] - skill
    costly = _costly_picks(game, seat, chances, [pair[seat] for pair in picks])
    costliest = max(costly, key=lambda pick: pick.cost, default=None)
    return Verdict(skill, luck, costliest, rival_merit > -merit, missed_win(game, seat))


def _costly_picks(
    game: Game, seat: int, chances: Sequence[Chances], picks: list[Pick]
) -> Iterator[CostlyPick]:
    """The unsound picks whose cost a player can see, both in the cards and in the chart."""
    for number, (pick, played) in enumerate(zip(picks, game.rounds, strict=False), 1):
        card, reply = played.cards[seat] or 0, played.cards[1 - seat] or 0
        fall = chances[number - 1][seat] - chances[number][seat]
        flaw = flaw_of(card, pick.better, reply)
        if flaw and min(pick.cost, pick.regret, fall) >= NOTABLE:
            yield CostlyPick(number, card, pick.better, pick.cost, flaw)


def _turning_point(
    chances: Sequence[Chances], game: Game, winners: tuple[int, ...]
) -> TurningPoint | None:
    turns = (
        TurningPoint(number, seat, before[seat], after[seat])
        for number, (before, after) in enumerate(pairwise(chances), 1)
        for seat in winners or range(game.players)
        if game.rounds[number - 1].cards[seat]
    )
    turn = max(turns, key=lambda turn: turn.after - turn.before)
    return turn if turn.after - turn.before >= NOTABLE else None
