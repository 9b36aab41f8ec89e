"""A try at an ending that can be won for certain. The solver has the first seat."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.cards import worth
from core.certain_win import winning_cards
from core.game import ROUNDS, Game, Round
from core.mistakes import has_certain_win, missed_win
from core.position import Position
from core.refusals import CardSpent, RoundIsOver

SOLVER, RIVAL = 0, 1


@dataclass(frozen=True)
class Puzzle:
    game: Game
    first_round: int
    tries: int = 1
    moves: int = 0
    """Counts every card and every new try, so that a button of an earlier moment is known."""
    lost: bool = False
    """The last card let the certain win go."""

    @classmethod
    def of(cls, game: Game) -> "Puzzle":
        return cls(game, game.round_number)

    @property
    def start(self) -> Game:
        return (*self.game.positions, self.game)[self.first_round - 1]

    @property
    def solved(self) -> bool:
        return not self.lost and (self.game.over or self.game.decided)

    @property
    def in_play(self) -> bool:
        return not (self.lost or self.solved)

    def require_card(self, card: int) -> None:
        if not self.in_play:
            raise RoundIsOver
        if card not in self.game.hand(SOLVER):
            raise CardSpent(self.game.hand(SOLVER))

    def after(self, reply: "Defence") -> "Puzzle":
        return replace(self, game=reply.game, lost=reply.holds, moves=self.moves + 1)

    def again(self) -> "Puzzle":
        return Puzzle(self.start, self.first_round, self.tries + 1, self.moves + 1)


class Defence(NamedTuple):
    game: Game
    holds: bool
    """The solver's card has let the certain win go."""


def meet(game: Game, card: int) -> Defence:
    """Meet the card with the best defence, and play out a last round if it is won. This is slow."""
    game = defend(game, card)
    if not has_certain_win(game, SOLVER):
        return Defence(game, holds=True)
    if game.round_number == ROUNDS and not game.decided:
        game = game.reveal((*game.hand(SOLVER), *game.hand(RIVAL)), None)
    return Defence(game, holds=False)


def defend(game: Game, card: int) -> Game:
    """The game after the rival's reply and the next prize that are worst for the solver.

    They leave the fewest cards that still win, and then the smallest lead. After a losing card,
    a reply that gives the rival a certain win comes first, as it is the plainest to show.
    """
    position = Position.of(game, SOLVER)

    def ease(choice: tuple[int, int]) -> tuple[int, bool, int]:
        after = position.after(card, choice[0], worth(choice[1], game.ace))
        ways = len(winning_cards(after))
        rivals_view = after.turned_round()
        return ways, bool(ways) or not winning_cards(rivals_view), after.lead

    choices = [(reply, prize) for reply in game.hand(RIVAL) for prize in game.prizes_left]
    reply, prize = min(choices, key=ease)
    return game.reveal((card, reply), prize)


def missed_ending(game: Game, seat: int) -> Game | None:
    """The position in which a review says that the seat had a certain win. This is slow."""
    if not (missed := missed_win(game, seat)):
        return None
    position = game.positions[missed.round_number - 1]
    if seat == SOLVER:
        return position
    swapped = tuple(Round(played.prize, played.cards[::-1]) for played in position.rounds)
    return replace(position, rounds=swapped)
