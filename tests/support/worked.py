"""Games worked out from the rules, each with its key."""

import json
import re
from pathlib import Path

from core.game import Game, Round
from gopnichky_bot.views.text.words import RANK_NAMES

_WORKED = json.loads((Path(__file__).parents[1] / "games.json").read_text(encoding="utf-8"))
GAMES = [game for game in _WORKED if "picks" not in game]
STRATEGY_GAMES = [game for game in _WORKED if "picks" in game]
GUIDE = (Path(__file__).parents[2] / "docs" / "reliability.md").read_text(encoding="utf-8")


async def olya_wins(group, stake):
    group.world.keys = [GAMES[0]["key"]]
    await group.deal(2, f"/gra {stake}")
    await group.play()


async def clear_by_the_guide(world):
    """Run the docs' repair on pot 1 of group 1."""
    for statement in re.search("```sql\n(.*?);\n```", GUIDE, re.DOTALL)[1].split(";"):
        await world.sql(statement.replace("= 12", "= 1").replace("= 3", "= 1"))


def game_of(prizes, *picks, second_tie_burns=True):
    """A finished game for two, from its prizes and each seat's cards."""
    rounds = (Round(prize, tuple(cards)) for prize, *cards in zip(prizes, *picks, strict=True))
    return Game(len(picks), 1, None, tuple(rounds), second_tie_burns)


async def lay_in_turn(group, *picks):
    """Each player taps their cards in this order, whenever the board waits for them."""
    hands = [list(cards) for cards in picks]
    while group.board and all(hands):
        playing = zip(group.people, hands, strict=False)
        awaited = [(who, hand) for who, hand in playing if group.state_of(who.name) == "⏳"]
        for person, hand in awaited:
            await person.taps(RANK_NAMES[hand.pop(0)])
        await group.world.wait(8)
    await group.world.wait(8)
