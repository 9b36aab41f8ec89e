"""Ten games worked out from the rules, each with its key."""

import json
import re
from pathlib import Path

GAMES = json.loads((Path(__file__).parents[1] / "games.json").read_text(encoding="utf-8"))
GUIDE = (Path(__file__).parents[2] / "docs" / "reliability.md").read_text(encoding="utf-8")


async def olya_wins(group, stake):
    group.world.keys = [GAMES[0]["key"]]
    await group.deal(2, f"/gra {stake}")
    await group.play()


async def clear_by_the_guide(world):
    """Run the docs' repair on pot 1 of group 1."""
    for statement in re.search("```sql\n(.*?);\n```", GUIDE, re.DOTALL)[1].split(";"):
        await world.sql(statement.replace("= 12", "= 1").replace("= 3", "= 1"))
