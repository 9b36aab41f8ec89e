"""Who gets the chips."""

from core.errors import WrongStage
from core.game import Game


def payouts(game: Game, stake: int) -> tuple[int, ...]:
    """Each seat's share of the pot. In a draw, that is its own stake."""
    if not game.over:
        raise WrongStage("the pot is paid after the last round")
    return split(stake, game.players, game.leaders)


def split(stake: int, players: int, winners: tuple[int, ...]) -> tuple[int, ...]:
    """Each seat's share of the pot. Odd chips go one each to the winners in seat order."""
    share, odd = divmod(stake * players, len(winners))
    won = {seat: share + (place < odd) for place, seat in enumerate(winners)}
    return tuple(won.get(seat, 0) for seat in range(players))
