"""Calling a function of `core` in a process of its own.

A busy thread holds the interpreter's lock, so seconds of work in one would slow every tap.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")

_PACKAGES = Path(__file__).parents[2]
_MOST_SECONDS = 120
_LOWEST_PRIORITY = 19


def call(function: Callable[..., T], *arguments: object) -> T:
    """Blocks until the process ends."""
    ended = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((function, arguments)),
        stdout=subprocess.PIPE,
        cwd=_PACKAGES,
        timeout=_MOST_SECONDS,
        check=True,
    )
    return cast(T, pickle.loads(ended.stdout))


def _answer() -> None:
    os.nice(_LOWEST_PRIORITY)
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), sys.stdout.buffer)


if __name__ == "__main__":
    _answer()
