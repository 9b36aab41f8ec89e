"""The deploy guide's own steps, to be run as they are written."""

import re

from tests.support.process import ROOT


def block_under(heading: str) -> str:
    guide = (ROOT / "docs/deploy.md").read_text(encoding="utf-8")
    found = re.search(rf"(?s)\n### {heading}\n.*?```\w+\n(.*?)```", guide)
    assert found
    return found[1]
