"""What the releases offered and today's code has no use for, kept working out of its way.

The tables here say where names have gone. `attributes` puts old ones back on today's classes, and
`functions` holds those that have no heir. mypy sees none of it, so today's code cannot lean on it.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from gopnichky_bot._moved.attributes import RESTORERS

_PACKAGE = "gopnichky_bot"


def _kept(names: str) -> dict[str, str]:
    return {name: f"._moved.functions:{name}" for name in names.split()}


_MODULES = {
    "outbox.offers": "store.notes",
    "services.door": "services.house",
    "services.sight": "_moved.functions",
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
    "handlers.manners": _kept("in_its_topic"),
    "handlers.routes": _kept("ANY_TOPIC COMMANDS CYRILLIC NEED_ADMIN_RIGHTS NEED_THE_OWNER"),
    "handlers.table": _kept("new_table"),
    "handlers.typed": _kept("gift is_for_good wish"),
    "handlers.wallets": {"perekaz": ".handlers.gifts:perekaz"},
    "office.people": _kept("export"),
    "outbox.kinds": _kept("is_long"),
    "outbox.letters": {"Parting": ".store.notes:Parting"},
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
    "services.opening": {
        **{name: f".services.wishes:{name}" for name in ("LONELY_SECONDS", "terms_for")},
        **_kept("Extras join_or_open open_table rematch"),
    },
    "services.rounds": {
        "RECOVERY_SECONDS": "core.turn_clock:RECOVERY_SECONDS",
        "stop_the_clock": ".services.timekeeper:hidden",
        **_kept("start_the_clock"),
    },
    "services.standings": {"follow": "._moved.functions:count_and_report"},
    "services.refusals": {name: f"core.refusals:{name}" for name in ("NoTable", "TableIsGone")},
    "services.tables": {
        "PATIENCE": "core.turn_clock:PATIENCE",
        "keep": ".services.tables:advance",
        "refund": ".services.pots:refund",
        **_kept("tag_of"),
    },
    "store.database": {"KNOWN_PARAMETERS": ".store.postgres:KNOWN_PARAMETERS"},
    "store.dossier": _kept("as_text dossier"),
    "views.guide": {"PRIVACY": ".views.privacy:PRIVACY"},
    "views.lobby": {"HOW_TO_PLAY": ".views.board:HOW_TO_PLAY"},
    "views.page.table": {"past_frame": ".views.page.past:past_frame"},
    "views.result": {"proof": ".views.proof:proof"},
    "views.words": _kept("card"),
    "views.wallets": {"MEDALS": ".views.lists:MEDALS"},
}


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        old = self.name.removeprefix(f"{_PACKAGE}.")
        if old in _MODULES:
            sys.modules[self.name] = import_module(f".{_MODULES[old]}", _PACKAGE)
            return

        def moved(name: str) -> Any:
            if name not in _NAMES.get(old, ()):
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            where, _, what = _NAMES[old][name].partition(":")
            return getattr(import_module(where, _PACKAGE), what)

        vars(module)["__getattr__"] = moved
        super().exec_module(module)
        if restore := RESTORERS.get(old):
            restore(module)


class Finder:
    """For `sys.meta_path`. It imports nothing until an old name is asked for."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        if package != _PACKAGE:
            return None
        if old in _MODULES:
            return ModuleSpec(name, _Loader(name, __file__))
        spec = PathFinder.find_spec(name, path) if old in _NAMES or old in RESTORERS else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec
