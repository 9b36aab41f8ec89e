"""How long things take, as the operator has set it."""

from dataclasses import dataclass

from core.seats import Mode
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.store.documents import HouseRules, Live

USUAL_TURN_SECONDS = {Mode.BLIND: 15, Mode.STRATEGY: 40}
_SHORTEST_TURN = 5


@dataclass(frozen=True)
class Timing:
    lobby_seconds: float
    turn_seconds: float | None
    pace: Pace

    def turn(self, rules: HouseRules, mode: Mode) -> float:
        chosen = rules.blind_seconds if mode is Mode.BLIND else rules.strategy_seconds
        return chosen or self.turn_seconds or USUAL_TURN_SECONDS[mode]

    def allowance(self, live: Live) -> float:
        """The seconds that the lobby or the open round gets once it is visible."""
        if (game := live.table.game) is None:
            return self.lobby_seconds
        usual = self.turn(live.rules, live.table.terms.mode)
        if game.decided:
            return min(usual, max(_SHORTEST_TURN, usual / 4))
        return usual if game.rounds else 2 * usual
