"""The JSON kept in text columns: dataclasses inside `{"format": 4, "data": …}`."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from core.cards import AceWorth
from core.career import Career
from core.invitation import Invitation
from core.seats import Mode, Player
from core.table import Table
from core.turn_clock import TurnClock
from gopnichky_bot.outbox.news import Report
from gopnichky_bot.outbox.queue import Outbox
from gopnichky_bot.store import upgrades
from gopnichky_bot.store.notes import Notes
from gopnichky_bot.store.outages import DatabaseAway

T = TypeVar("T")

GENERAL = 1  # as in a link to it
_FORMAT = 4
_OPENING = f'{{"format":{_FORMAT},'
_UNKNOWN_PARTS = {"extra_forbidden", "unexpected_keyword_argument", "union_tag_invalid"}


class NewerDocument(DatabaseAway):
    """Written by newer code. As in an outage, nothing is done: a newer process will do it."""

    def __init__(self) -> None:
        super().__init__("a newer version of the bot wrote this group's data")


class DamagedDocument(ValueError): ...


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
    lobby_seconds: int | None = None
    # Unlike those above, these apply at once.
    paused: bool = False
    only_topic: int | None = None
    """General is `GENERAL`."""
    quiet_nights: bool = True
    tidy: bool = False
    invitations: bool = True

    def turn_seconds(self, mode: Mode) -> int | None:
        return self.blind_seconds if mode is Mode.BLIND else self.strategy_seconds


@dataclass(frozen=True)
class Promise:
    """A lobby's word that it will leave an invitation if nobody joins its opener."""

    host: Player
    rival: Player | None
    told: bool = False
    """The chat has shown it."""


@dataclass
class Live:
    """A group's one table, from its opening to its end."""

    table: Table
    rules: HouseRules
    """As they stood when the table opened: changes apply from the next one."""
    alone_since: float
    clock: TurnClock = field(default_factory=TurnClock, kw_only=True)
    """Only `services.timekeeper` moves it."""
    bumped_at: float = 0
    switched_at: dict[int, float] = field(default_factory=dict)
    """When each seat last switched its autoplay."""
    later_keys: tuple[str, ...] = field(default=(), repr=False)
    """Those of a tournament's remaining games."""
    called: tuple[Player, ...] = ()
    queue: tuple[Player, ...] = ()
    """Those who wait for the next table."""
    report: Report | None = None
    """On a tournament's games so far."""
    bare: bool = False
    """A group's first table, opened by «Грати»: its lobby offers no variants."""
    seated_at: dict[int, float] = field(default_factory=dict)
    """When each person sat down in the lobby by their own act, by entry."""
    kept_for: tuple[Player, ...] = ()
    """The last game's queue, as the lobby names it."""
    promise: Promise | None = None
    offered: Invitation | None = None
    """On the board: in a lone lobby someone else's, and in a game with bots its player's own."""
    accepted: Invitation | None = None
    """The invitation whose host this lobby waits for."""
    silenced_by: int = 0
    """One of its people, if it is they who have muted or removed the bot."""
    think_at: Annotated[float | None, Field(exclude=True)] = None
    """Stored as a column."""

    @property
    def standing_promise(self) -> Promise | None:
        """While its opener sits alone."""
        alone = [seat.player and seat.player.id for seat in self.table.seats]
        return self.promise if self.promise and alone == [self.promise.host.id] else None

    def set_back(self, seconds: float) -> None:
        self.clock = self.clock.set_back(seconds)
        self.think_at = self.think_at and self.think_at - seconds
        self.alone_since -= seconds
        self.bumped_at -= seconds
        self.switched_at.clear()
        self.seated_at = {entry: at - seconds for entry, at in self.seated_at.items()}


@dataclass(frozen=True)
class NextUp:
    """The last game's queue, for whom seats are kept."""

    people: tuple[Player, ...]
    last_players: tuple[int, ...]
    until: float


class Envelope(TypedDict, Generic[T]):
    format: int
    data: T


def _format_of(stored: str) -> int:
    """0 for a document too damaged to say."""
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
        """`upgrades[n]` turns format n's plain JSON into the next, if defaults are not enough."""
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
            # Even under a format that we know, what we would drop on saving is newer code's.
            if all(error["type"] in _UNKNOWN_PARTS for error in refused.errors()):
                raise NewerDocument from None
            raise


CAREER = Document(Envelope[Career])
HOUSE_RULES = Document(Envelope[HouseRules])
LIVE = Document(Envelope[Live], {2: upgrades.live_2, 3: upgrades.live_3})
NEXT_UP = Document(Envelope[NextUp])
NOTES = Document(Envelope[Notes], {2: upgrades.notes_2})
OUTBOX = Document(
    Envelope[Outbox], {1: upgrades.outbox_1, 2: upgrades.outbox_2, 3: upgrades.outbox_3}
)
TABLE = Document(Envelope[Table], {2: upgrades.table_2})
