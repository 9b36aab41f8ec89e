"""The JSON kept in text columns: dataclasses inside `{"format": 4, "data": …}`."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from core.career import Career
from core.progress import Progress
from core.table import Table
from gopnichky_bot.outbox.queue import Outbox
from gopnichky_bot.state.duels import DuelState
from gopnichky_bot.state.house_rules import HouseRules
from gopnichky_bot.state.live import Live
from gopnichky_bot.state.next_up import NextUp
from gopnichky_bot.state.notes import Notes
from gopnichky_bot.store import upgrades
from gopnichky_bot.store.db.outages import NewerDocument

T = TypeVar("T")

_FORMAT = 4
_OPENING = f'{{"format":{_FORMAT},'
_UNKNOWN_PARTS = {"extra_forbidden", "unexpected_keyword_argument", "union_tag_invalid"}


class DamagedDocument(ValueError): ...


class Envelope(TypedDict, Generic[T]):
    format: int
    data: T


def _format_of(stored: str) -> int:
    """The document's format number, or 0 if it is too damaged to say."""
    if stored.startswith(_OPENING):
        return _FORMAT
    with suppress(ValueError, LookupError, TypeError):
        return int(json.loads(stored)["format"])
    return 0


def is_before_format_3(stored: str | None) -> bool:
    return stored is not None and _format_of(stored) < 3


def require_known(*documents: str | None) -> None:
    if any(stored and _format_of(stored) > _FORMAT for stored in documents):
        raise NewerDocument


class Document(Generic[T]):
    def __init__(
        self, envelope: type[Envelope[T]], upgrades: Mapping[int, Callable[[Any], Any]] = {}
    ) -> None:
        """`upgrades[n]` turns format n's plain JSON into format n + 1's.

        A step for which the fields' defaults are enough needs no entry.
        """
        self._adapter: TypeAdapter[Any] = TypeAdapter(envelope)
        self._upgrades = upgrades

    def load(self, stored: str) -> T:
        """Raises `NewerDocument` or `DamagedDocument`."""
        require_known(stored)
        try:
            data: T = self._validated(self._upgraded(stored))["data"]
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise DamagedDocument("a damaged document") from error
        return data

    def dump(self, data: T) -> str:
        return self._adapter.dump_json({"format": _FORMAT, "data": data}).decode()

    def _upgraded(self, stored: str) -> str:
        for number in range(_format_of(stored), _FORMAT):
            if upgrade := self._upgrades.get(number):
                data = upgrade(json.loads(stored)["data"])
                stored = json.dumps({"format": number + 1, "data": data})
        return stored

    def _validated(self, stored: str) -> Any:
        try:
            return self._adapter.validate_json(stored, extra="forbid")
        except ValidationError as refused:
            # Unknown parts come from newer code, even in a known format. Saving would drop them.
            if all(error["type"] in _UNKNOWN_PARTS for error in refused.errors()):
                raise NewerDocument from None
            raise


CAREER = Document(Envelope[Career])
DUEL = Document(Envelope[DuelState])
HOUSE_RULES = Document(Envelope[HouseRules])
LIVE = Document(Envelope[Live], {2: upgrades.live_2, 3: upgrades.live_3})
NEXT_UP = Document(Envelope[NextUp])
NOTES = Document(Envelope[Notes], {2: upgrades.notes_2, 3: upgrades.notes_3})
OUTBOX = Document(
    Envelope[Outbox], {1: upgrades.outbox_1, 2: upgrades.outbox_2, 3: upgrades.outbox_3}
)
PROGRESS = Document(Envelope[Progress])
TABLE = Document(Envelope[Table], {2: upgrades.table_2, 3: upgrades.past_table_3})
