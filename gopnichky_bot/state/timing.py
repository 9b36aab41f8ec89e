"""How long things take, as the operator has set it."""

from dataclasses import dataclass

from core.seats import Mode
from core.turn_clock import EXTENSION_SECONDS
from gopnichky_bot.outbox.pace import Pace
from gopnichky_bot.state.house_rules import HouseRules
from gopnichky_bot.state.live import Live

USUAL_TURN_SECONDS = {Mode.BLIND: 15, Mode.STRATEGY: 40}
_SHORTEST_TURN = 5
_CHALLENGE_SECONDS = 55
_UNTIMED_SECONDS = 24 * 3600


def holds_up_the_queue(live: Live) -> bool:
    """Whether one person is playing with bots while others wait."""
    return bool(live.queue) and len(live.table.people) == 1


@dataclass(frozen=True)
class Timing:
    lobby_seconds: float
    turn_seconds: float | None
    pace: Pace

    def turn(self, rules: HouseRules, mode: Mode) -> float:
        return rules.turn_seconds(mode) or self.turn_seconds or USUAL_TURN_SECONDS[mode]

    def lobby(self, rules: HouseRules) -> float:
        return rules.lobby_seconds or self.lobby_seconds

    def allowance(self, live: Live) -> float:
        """The seconds that the lobby or the open round gets once it is visible."""
        if (game := live.table.game) is None:
            if live.table.terms.duel:
                return min(self.lobby(live.rules), _CHALLENGE_SECONDS)
            return self.lobby(live.rules) + EXTENSION_SECONDS * live.clock.extensions
        if live.clock.untimed:
            return _UNTIMED_SECONDS
        usual = self.turn(live.rules, live.table.terms.mode)
        # A decided game is hurried, except in a tournament, where every place and point counts.
        if holds_up_the_queue(live) or (game.decided and not live.table.terms.tournament):
            return min(usual, max(_SHORTEST_TURN, usual / 4))
        return usual if game.rounds else 2 * usual
