"""What the releases offered in `core` and today's code has no use for.

The rest is in `gopnichky_bot._moved`, which a user of `core` alone never imports.
"""

from inspect import Parameter, Signature, signature
from typing import Any

from core.deal import Deal
from core.ending import Ending
from core.game import Game
from core.table import Table


def keep_constructor(kind: Any, released: str) -> None:
    """Let a dataclass take its released parameters. Those that are not fields are set after."""
    today, fields, names = kind.__init__, signature(kind).parameters, released.split()
    gone = [name for name in names if name not in fields]

    def construct(self: Any, *by_place: Any, **by_name: Any) -> None:
        if not by_place and by_name.keys().isdisjoint(gone):  # as in `dataclasses.replace`
            today(self, **by_name)
            return
        by_name.update(zip(names, by_place, strict=False))
        old = [(name, by_name.pop(name)) for name in gone if name in by_name]
        today(self, **by_name)
        for name, value in old:
            object.__setattr__(self, name, value)

    optional = {
        name: Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in gone
    }
    new = [
        fields[name].replace(kind=Parameter.KEYWORD_ONLY) for name in fields if name not in names
    ]
    own = Parameter("self", Parameter.POSITIONAL_ONLY)
    vars(construct)["__signature__"] = Signature([own, *map((fields | optional).get, names), *new])  # type: ignore
    kind.__init__ = construct


def _resign(table: Table, resigned: bool) -> None:
    if resigned != table.resigned:
        vars(table)["ending"] = Ending.RESIGNED if resigned else None


def _play_out(self: Deal, game: Game) -> Game:
    while not game.over:
        game = self.reveal(game)
    return game


Deal.play_out = _play_out  # type: ignore[attr-defined]
Table.resigned = vars(Table)["resigned"].setter(_resign)  # type: ignore[method-assign]
keep_constructor(
    Table,
    "number terms key seats entries game laid laid_for challenged earlier later crowned hinted "
    "resigned",
)
