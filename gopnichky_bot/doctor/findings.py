"""What a check can say. A fault's words include its cure."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial


class Verdict(StrEnum):
    FINE = "ok"
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    check: str
    words: str


fine = partial(Finding, Verdict.FINE)
note = partial(Finding, Verdict.NOTE)
fault = partial(Finding, Verdict.FAULT)
