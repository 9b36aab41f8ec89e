"""Released names that have moved stay importable from where they were, through these tables."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

_MODULES = {
    "store.letters": "outbox.letters",
    "store.outbox": "outbox.queue",
    "store.pace": "outbox.pace",
}
_OUTCOMES = "Delivered Failed Flooded PICTURE_TRIES LONGEST_BOARD_RETRY LONGEST_LETTER_RETRY"
_OPENING = "Busy LONELY_SECONDS Wish join_or_open open_table rematch"
_NAMES = {
    "handlers.chat": {
        "privacy": ".handlers.privacy:privacy",
        **{name: f".handlers.settings:{name}" for name in ("nalashtuvannya", "change_rule")},
    },
    "handlers.wallets": {"perekaz": ".handlers.gifts:perekaz"},
    "outbox.queue": {"SHORT_REPLY": ".outbox.kinds:SHORT_REPLY"},
    "runtime.dispatch": {
        "QUEUE_SECONDS": ".services.clerk:QUEUE_SECONDS",
        "RIGHTS_SECONDS": ".runtime.rights:RIGHTS_SECONDS",
        "UNREAD": ".runtime.taps:UNREAD",
    },
    "sandbox.telegram": {"Pending": ".sandbox.updates:Pending"},
    "services.deliveries": {name: f".outbox.outcomes:{name}" for name in _OUTCOMES.split()},
    "services.lobby": {
        "BUMP_SECONDS": ".services.board:BUMP_SECONDS",
        **{name: f".services.opening:{name}" for name in _OPENING.split()},
    },
    "services.refusals": {name: f"core.refusals:{name}" for name in ("NoTable", "TableIsGone")},
    "services.tables": {
        "keep": ".services.tables:advance",
        "refund": ".services.pots:refund",
        "tag_of": "._moved:_tag_of",
    },
    "store.database": {"KNOWN_PARAMETERS": ".store.postgres:KNOWN_PARAMETERS"},
    "views.guide": {"PRIVACY": ".views.privacy:PRIVACY"},
    "views.lobby": {"HOW_TO_PLAY": ".views.board:HOW_TO_PLAY"},
    "views.result": {"proof": ".views.proof:proof"},
    "views.wallets": {"MEDALS": ".views.lists:MEDALS"},
}


def _tag_of(table: Any) -> Any:
    return table.tag


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        old = self.name.removeprefix(f"{__package__}.")
        if old in _MODULES:
            sys.modules[self.name] = import_module(f".{_MODULES[old]}", __package__)
            return

        def moved(name: str) -> Any:
            if name not in _NAMES[old]:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            where, _, what = _NAMES[old][name].partition(":")
            return getattr(import_module(where, __package__), what)

        vars(module)["__getattr__"] = moved
        super().exec_module(module)


class Finder:
    """For `sys.meta_path`. It imports nothing until an old name is asked for."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        if package != __package__:
            return None
        if old in _MODULES:
            return ModuleSpec(name, _Loader(name, __file__))
        spec = PathFinder.find_spec(name, path) if old in _NAMES else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec
