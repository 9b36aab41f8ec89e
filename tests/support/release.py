"""The released code, taken from git history, to run beside today's."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.process import ROOT

RELEASES = ("3c19592", "354e0d5", "73f5363")
"""Oldest first."""
PINS = ROOT / "tests" / "release"


def in_history(release: str) -> bool:
    """Not in a shallow clone or a source archive."""
    found = subprocess.run(["git", "cat-file", "-e", release], cwd=ROOT, capture_output=True)
    return found.returncode == 0


@contextmanager
def checkout(release: str) -> Iterator[Path]:
    """A folder to give a process as its PYTHONPATH."""
    with tempfile.TemporaryDirectory(prefix="gopnichky-release-") as folder:
        archive = subprocess.check_output(["git", "archive", release], cwd=ROOT)
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        yield Path(folder)
