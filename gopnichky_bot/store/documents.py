"""The JSON kept in text columns: dataclasses inside `{"format": 1, "data": …}`."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from core.cards import AceWorth
from core.seats import Mode
from core.table import Table
from gopnichky_bot.store.outbox import Outbox

T = TypeVar("T")


@dataclass(frozen=True)
class HouseRules:
    """What a group's admins have chosen. None leaves it to the operator, or sets no limit."""

    stake: int = 50
    highest_stake: int | None = None
    mode: Mode = Mode.BLIND
    ace: AceWorth = 1
    blind_seconds: int | None = None
    strategy_seconds: int | None = None
    pictures: bool = True


@dataclass(frozen=True)
class Live:
    table: Table
    rules: HouseRules
    """As they stood when the table opened: changes apply from the next one."""
    alone_since: float
    bumped_at: float = 0


class Envelope(TypedDict, Generic[T]):
    format: Literal[1]
    data: T


class Document(Generic[T]):
    def __init__(self, envelope: type[Envelope[T]]) -> None:
        self._adapter: TypeAdapter[Any] = TypeAdapter(envelope)

    def load(self, stored: str) -> T:
        data: T = self._adapter.validate_json(stored)["data"]
        return data

    def dump(self, data: T) -> str:
        return self._adapter.dump_json({"format": 1, "data": data}).decode()


HOUSE_RULES = Document(Envelope[HouseRules])
LIVE = Document(Envelope[Live])
OUTBOX = Document(Envelope[Outbox])
TABLE = Document(Envelope[Table])
