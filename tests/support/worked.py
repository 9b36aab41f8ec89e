"""Ten games worked out from the rules, each with its key."""

import json
from pathlib import Path

GAMES = json.loads((Path(__file__).parents[1] / "games.json").read_text(encoding="utf-8"))


async def olya_wins(group, stake):
    group.world.keys = [GAMES[0]["key"]]
    await group.deal(2, f"/gra {stake}")
    await group.play()
