"""Who gets the chips."""

from core.errors import WrongStage
from core.game import Game


def payouts(game: Game, stake: int) -> tuple[int, ...]:
    """Each seat's share of the pot. Odd chips go one each to the winners in seat order."""
    if not game.over:
        raise WrongStage("the pot is paid after the last round")
    share, odd = divmod(stake * game.players, len(game.winners))
    won = {seat: share + (place < odd) for place, seat in enumerate(game.winners)}
    return tuple(won.get(seat, 0) for seat in range(game.players))
