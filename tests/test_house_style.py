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


# Public by their libraries' docs, where the underscore only keeps them apart from users' names.
DOCUMENTED = {"_asdict", "_fields", "_mapping", "_exit"}
WAYS_ROUND = {"meta_path", "path_hooks", "modules", "setattr", "__setattr__", "__new__", "__dict__"}


def test_the_source_reaches_round_no_library_and_patches_no_class():
    found = list(nodes("core", "gopnichky_bot"))
    file = {place: place.partition(":")[0] for place, _ in found}
    methods = {(file[at], it.name) for at, it in found if isinstance(it, ast.FunctionDef)}
    imported = {(file[at], it.asname or it.name) for at, it in found if isinstance(it, ast.alias)}

    def reaches_round(place, node):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in WAYS_ROUND:
                return True
            case ast.Attribute(attr=name, ctx=ast.Store(), value=ast.Name(id=owner)):
                return (file[place], owner) in imported and name != "excepthook"  # meant to be set
            case ast.Attribute(attr=name) if name in DOCUMENTED or (file[place], name) in methods:
                return False
        return oversteps(node)

    assert [place for place, node in found if reaches_round(place, node)] == []
