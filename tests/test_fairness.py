"""Checking a finished game as a doubting player would."""

import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from gopnichky_bot.cli import cli
from gopnichky_bot.errors import CannotRun
from tests.support.marks import on_sqlite
from tests.support.process import ROOT
from tests.support.worked import GAMES

KEY = GAMES[0]["key"]


def as_the_guide_says(proof, *more):
    key, words = re.search("Ключ: (.*)\nСлова: (.*)", proof).groups()
    return ["verify", key, "--words", f" {words}", *more]


@on_sqlite
async def test_both_checkers_agree_with_a_finished_game(world, group, olya, ivan, taras, tmp_path):
    await group.gather(3, "/gra туз14")
    promised = re.search("[0-9a-f]{64}", group.lobby.text)[0]
    assert "одне слово" in await olya.says("/slovo два слова")
    assert "немає за цим столом" in await group.admin.says("/slovo кіт")
    await olya.says("/slovo м'ята")
    await taras.says("/slovo Їжак7")
    await olya.taps("Почати")
    await world.wait(10)
    assert "Пізно" in await ivan.says("/slovo пізно")
    await group.play()
    scores = [re.search(rf"{p.name} — (\d+)", group.result.text)[1] for p in (olya, ivan, taras)]

    proof = await ivan.says("/perevirka")
    assert promised in proof and "Слова: м'ята,,Їжак7" in proof
    assert "таким номером" in await world.group().people[0].says("/perevirka 1")
    command = as_the_guide_says(proof, "--players", "3", "--ace", "14")
    verified = CliRunner().invoke(cli, command).output
    assert promised in verified and re.search(f"Scores: +{' '.join(scores)}\n", verified)

    guide = (ROOT / "docs" / "fairness.md").read_text(encoding="utf-8")
    checker = tmp_path / "check.py"
    checker.write_text(re.search("```python\n(.*?)```", guide, re.DOTALL)[1], encoding="utf-8")
    arguments = [sys.executable, "-I", checker, command[1], "м'ята,,Їжак7", "14"]
    printed = subprocess.check_output(arguments, text=True)  # noqa: ASYNC221
    assert promised in printed and f"scores [{', '.join(scores)}]" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["abc"], "64 hexadecimal"),
        ([KEY, "--words", "кіт"], "one entry per seat"),
        ([KEY, "--words", "к-т,"], "letters"),
        ([KEY, "--ace", "11"], "1 or 14"),
    ],
    ids=["key", "count", "word", "ace"],
)
def test_verify_names_what_is_wrong(arguments, cause):
    with pytest.raises(CannotRun, match=cause):
        CliRunner().invoke(cli, ["verify", "--players", "2", *arguments], catch_exceptions=False)


def verify(*arguments):
    return CliRunner().invoke(cli, ["verify", KEY, "--players", "2", *arguments]).output


@on_sqlite
async def test_the_check_of_a_strategy_game_claims_no_result(world, group, olya):
    await group.gather(2, "/gra стратегія")
    for person, word in zip(group.people, ("'ой", "ой'"), strict=False):
        await person.says(f"/slovo {word}")
    await world.wait(400)
    proof = await olya.says("/perevirka")
    printed = CliRunner().invoke(
        cli, as_the_guide_says(proof, "--players", "2", "--mode", "strategy")
    )
    prizes = " ".join(re.findall(r"\d\. (\w+)♦", proof))
    assert printed.output.endswith(f"Words:      'ой,ой'\nPrizes ♦:   {prizes}\n")


@pytest.mark.parametrize(
    ("meant", "passed_on"),
    [("кіт,", "'кіт,'"), ("кіт,", '"кіт,"'), ("м'ята,", "'м'''ята,'")],
    ids=range(3),
)
def test_quotes_that_a_shell_passes_on_give_the_same_deal(meant, passed_on):
    assert verify("--words", passed_on) == verify("--words", meant) != verify()
