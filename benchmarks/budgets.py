"""Budgets. A run goes on past one that is missed, and then exits 1 naming each."""

import sys
from typing import NoReturn

REVEAL_SECONDS = 1  # for 95% of reveals on the page

_missed: list[str] = []


def require(kept: bool, otherwise: str) -> None:
    if not kept:
        _missed.append(otherwise)
        print(f"MISSED: {otherwise}", flush=True)


def finish() -> NoReturn:
    sys.exit("\n".join(f"Missed: {what}" for what in _missed) or None)
