"""`make` with the wrong Python, or with a broken `.venv`."""

import shutil
import subprocess
import sys

import pytest

from tests.support.process import ROOT


@pytest.fixture
def make(tmp_path):
    """Only as far as a working `.venv`: nothing is installed."""
    for name in ("Makefile", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)

    def run(python=sys.executable):
        command = ["make", ".venv/runtime", "PIP=true", f"PYTHON={python}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("version", [(3, 10), (3, 15)])
def test_another_python_is_told_what_is_needed(make, tmp_path, version):
    python = tmp_path / "python"
    python.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -c "import sys; sys.version_info = {version}; $2"\n'
    )
    python.chmod(0o755)
    done = make(python)
    assert done.returncode and "needs Python 3.11 to 3.14" in done.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.slow
def test_a_venv_with_no_pip_is_made_afresh_once(make, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    (tmp_path / ".venv/runtime").touch()
    assert make().returncode == 0 and (tmp_path / ".venv/bin/pip").exists()
    assert "up to date" in make().stdout
