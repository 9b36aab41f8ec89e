"""Rules for the code itself that no linter here knows."""

import ast
import re

from tests.support.process import ROOT


def nodes(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            yield f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node


def oversteps(node):
    match node:
        case ast.ImportFrom(module=module, names=names):
            parts = [*module.split("."), *(alias.name for alias in names)]
            return any(re.match("_[a-zA-Z]|test_|conftest", part) for part in parts)
        case ast.Attribute(attr=name, value=owner):
            return re.match("_(?!_|asdict)", name) and getattr(owner, "id", "") != "self"
    return False


def test_tests_import_no_other_test_and_use_no_private_name():
    assert [place for place, node in nodes("tests") if oversteps(node)] == []


def test_no_rule_rests_on_an_assert_which_python_dash_o_removes():
    found = nodes("core", "gopnichky_bot/services", "gopnichky_bot/state", "gopnichky_bot/outbox")
    assert [place for place, node in found if isinstance(node, ast.Assert)] == []


def test_one_service_moves_the_turn_clock():
    def sets_the_clock(node):
        match node:
            case ast.Attribute(attr="clock" | "deadline", ctx=ast.Store(), value=owner):
                return getattr(owner, "id", "") != "self"
        return False

    found = nodes(*(f"gopnichky_bot/{it}" for it in ("services", "handlers", "runtime", "web")))
    files = {place.partition(":")[0] for place, node in found if sets_the_clock(node)}
    assert files == {"gopnichky_bot/services/timekeeper.py"}
