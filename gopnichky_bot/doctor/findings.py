"""What a check can say. A fault's words include its cure."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial


class Status(StrEnum):
    FINE = "ok"
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    status: Status
    check: str
    words: str


fine = partial(Finding, Status.FINE)
note = partial(Finding, Status.NOTE)
fault = partial(Finding, Status.FAULT)
