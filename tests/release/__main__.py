"""`python -m tests.release` pins a release, by running the recorders on that release's own code."""

import subprocess
import sys
from pathlib import Path

from tests.support.process import environment
from tests.support.release import PINS, checkout

with checkout() as code:
    PINS.mkdir(exist_ok=True)
    for recorder in ("record_names.py", "record_databases.py"):
        command = [sys.executable, Path(__file__).with_name(recorder), PINS]
        subprocess.run(command, cwd=code, env=environment(PYTHONPATH=code), check=True)
