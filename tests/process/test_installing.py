"""The ways in which the project reaches a server, each in a clean virtual environment."""

import json
import os
import re
import signal
import subprocess
import sys

import aiohttp
import pytest
from sqlalchemy import make_url

from tests.support.games import new_group, play
from tests.support.marks import missing, on_postgres, on_sqlite
from tests.support.process import ROOT, launched, serving, settings_for, until

pytestmark = pytest.mark.slow

WHEELS = ROOT / ".venv" / "wheels"


def sh(*command, cwd=None):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def install(folder, *what):
    if not WHEELS.is_dir():
        missing("no downloaded packages: run `make test-all`")
    sh(sys.executable, "-m", "venv", folder / "venv")
    programs = folder / "venv" / "bin"
    sh(programs / "pip", "install", "-q", "--no-compile", "--no-index", "-f", WHEELS, *what)
    return programs


@on_postgres
async def test_the_procfile_serves_a_game_as_written(api, empty_url, tmp_path):
    programs = install(tmp_path, "-r", ROOT / "requirements.txt")
    lines = dict(line.split(": ") for line in (ROOT / "Procfile").read_text().splitlines())
    dyno = {
        "PATH": f"{programs}:{os.defpath}",
        "PYTHONPATH": "",
        "DATABASE_URL": "postgres:" + empty_url.partition(":")[2],
    }

    def as_written(process):
        return "sh", "-c", f'cd "{ROOT}" && exec {lines[process]}'

    async with launched(dyno | {"DYNO": "release.1"}, as_written("release")) as release:
        assert await release.child.wait() == 0
    for webhook in (False, True):
        settings = settings_for(api, empty_url, webhook=webhook, DYNO="web.1") | dyno
        async with serving(settings, as_written("web")) as web:
            await play(new_group(api, 2))
            assert ("a host that sleeps" in web.output) != webhook
    assert json.loads((ROOT / "app.json").read_bytes())["formation"].keys() == {"web"}


@pytest.mark.parametrize("source", ["wheel", "git"])
@on_sqlite
async def test_an_installed_copy_migrates_serves_and_shows_the_demo(
    api, empty_url, tmp_path, source
):
    if source == "wheel":
        sh(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    package = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    program = str(install(tmp_path, package) / "gopnichky")

    settings = settings_for(api, empty_url, webhook=True, PYTHONPATH="")
    async with serving(settings, (program, "run")):
        await play(chat := new_group(api, 3))
        replay = chat.showing("Реванш").button("Повтор")["url"]
        for page in (settings["WEBHOOK_URL"], f"{settings['WEBHOOK_URL']}/static/felt.js", replay):
            async with aiohttp.request("GET", page) as reply:
                assert reply.status == 200
        private = api.telegram.private(api.telegram.user("Оля"))
        [me] = private.members.values()
        me.say("/gra")
        await until(lambda: private.showing("Підказка"))
        hint = me.tap("Підказка")  # which needs the computer's weights
        await until(lambda: hint.answer)
        assert "Раджу" in hint.answer
    async with launched({"PYTHONPATH": ""}, (program, "demo", "--port", "0")) as demo:
        await demo.says("Ctrl+C")
        for asset in ("/", "/page.js", "/page.css"):
            async with aiohttp.request("GET", demo.output.split()[1] + asset) as reply:
                assert reply.status == 200
        assert await demo.end(signal.SIGINT) == 0


@on_postgres
async def test_the_dockerfiles_commands_serve_a_game_as_compose_runs_them(api, empty_url, tmp_path):
    """No Docker engine is used: its files are copied, and its commands run, as they are written."""
    programs, app = install(tmp_path, "pip"), tmp_path / "app"
    app.mkdir()
    steps = re.findall(r"(?m)^([A-Z]+) (.*)$", (ROOT / "Dockerfile").read_text())
    let_in = (ROOT / ".dockerignore").read_text().split()
    for step, words in steps:
        if step == "COPY":
            *sources, _ = words.split()
            assert all(f"!{source}" in let_in for source in sources)
            sh("cp", "-r", *(ROOT / source for source in sources), app)
        elif step == "RUN" and words.startswith("pip"):
            sh(programs / "pip", *words.split()[1:], "-q", "--no-index", "-f", WHEELS, cwd=app)
    last = dict(steps)
    assert last["USER"] not in ("0", "root")
    program, *arguments = json.loads(last["CMD"])
    python, *check = json.loads(last["HEALTHCHECK"].partition("CMD")[2])

    address = make_url(empty_url)
    composed = re.search("DATABASE_URL: (.*)", (ROOT / "compose.yaml").read_text())[1]
    here = make_url(composed).set(address.drivername, address.username, None, address.host)
    url = here.set(port=address.port, database=address.database).render_as_string()
    settings = settings_for(api, url, webhook=False, PYTHONPATH="", PGPASSWORD=address.password)

    async def healthy():
        async with launched(settings, (programs / python, *check)) as probe:
            return await probe.child.wait() == 0

    assert not await healthy()
    async with serving(settings, (programs / program, *arguments)):
        await play(new_group(api, 2))
        assert await healthy()
