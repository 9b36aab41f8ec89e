"""How far a long command has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import typer

Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]
"""Opens a stage, given its name and its number of steps."""


def unseen(_: str, __: int) -> AbstractContextManager[Advance]:
    return nullcontext(lambda _: None)


@contextmanager
def on_a_terminal(stage: str, steps: int) -> Iterator[Advance]:
    """Show a progress bar on standard error, unless that is a pipe or a file."""
    hidden = not (steps and sys.stderr.isatty())
    with typer.progressbar(length=steps, label=stage, file=sys.stderr, hidden=hidden) as bar:
        yield bar.update
