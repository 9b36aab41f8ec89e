"""Lists the public names of the code on the path with their parameters, and its attributes."""

import ast
import dataclasses
import importlib
import inspect
import pkgutil
import sys
from functools import cached_property
from pathlib import Path


def defined(node):
    """The public names that a module's or a class's own statements bind."""
    for statement in node.body:
        match statement:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                names = [name]
            case ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                names = [name]
            case ast.Assign(targets=targets):
                names = [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
            case _:
                names = []
        yield from ((name, statement) for name in names if not name.startswith("_"))


def call_of(thing):
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # an exception with no constructor of its own
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else 0)
        for p in parameters
    ]
    call = str(inspect.Signature(bare)).replace("=0", "=...")
    return f" async {call}" if inspect.iscoroutinefunction(thing) else f" {call}"


def lines(owner, node, prefix):
    for name, statement in defined(node):
        if hasattr(owner, name):  # a field with no default shows in its class's parameters
            thing, is_class = getattr(owner, name), isinstance(statement, ast.ClassDef)
            function = isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef)
            enum = hasattr(thing, "__members__")
            has_call = (is_class and not enum) or (function and callable(thing))
            yield prefix + name + (call_of(thing) if has_call else "")
            if is_class:
                yield from lines(thing, statement, f"{prefix}{name}.")


def everything():
    for package in map(importlib.import_module, ("core", "gopnichky_bot")):
        found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for name in [package.__name__, *(m.name for m in found if "._" not in m.name)]:
            module = importlib.import_module(name)
            yield name
            yield from lines(module, ast.parse(Path(module.__file__).read_bytes()), f"{name}:")
            for exported in getattr(module, "__all__", ()):
                yield f"{name}:{exported}{call_of(getattr(module, exported))}"


def assigned(kind):
    """What a class's own methods set on `self`."""
    if not kind.__module__.startswith(("core", "gopnichky_bot")) or issubclass(kind, tuple):
        return
    for node in ast.walk(ast.parse(inspect.getsource(kind))):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
                yield name


def attributes(kind):
    """Those of its instances, and whether each can be set."""
    found = {name: True for base in kind.__mro__ for name in assigned(base)}
    found |= dict.fromkeys(getattr(kind, "_fields", ()), False)
    if hasattr(kind, "model_fields"):
        found |= dict.fromkeys(kind.model_fields, not kind.model_config.get("frozen"))
    frozen = dataclasses.is_dataclass(kind) and kind.__dataclass_params__.frozen
    found |= dict.fromkeys(getattr(kind, "__dataclass_fields__", ()), not frozen)
    for base in reversed(kind.__mro__):
        for name, part in vars(base).items():
            ours = base.__module__.startswith(("core", "gopnichky_bot"))
            if ours and isinstance(part, property | cached_property):
                found[name] = not frozen and bool(getattr(part, "fset", True))
    return {name: settable for name, settable in found.items() if not name.startswith("_")}


def attribute_lines(names):
    """A class and its attributes, with `=` after each that can be set."""
    for name in (line.partition(" ")[0] for line in names if ":" in line):
        if inspect.isclass(kind := pkgutil.resolve_name(name)) and (found := attributes(kind)):
            yield " ".join([name, *(f"{part}{'=' * found[part]}" for part in sorted(found))])


if __name__ == "__main__":
    folder, names = Path(sys.argv[1]), list(everything())
    (folder / "names.txt").write_text("\n".join(names) + "\n")
    (folder / "attributes.txt").write_text("\n".join(attribute_lines(names)) + "\n")
