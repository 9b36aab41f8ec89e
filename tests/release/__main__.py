"""`python -m tests.release COMMIT` pins what a release stores, by playing on its own code."""

import subprocess
import sys
from pathlib import Path

from tests.support.process import environment
from tests.support.release import PINS, checkout

release = sys.argv[1]
with checkout(release) as code:
    (PINS / release).mkdir(exist_ok=True)
    command = [sys.executable, Path(__file__).with_name("record_databases.py"), PINS / release]
    subprocess.run(command, cwd=code, env=environment(PYTHONPATH=code), check=True)
