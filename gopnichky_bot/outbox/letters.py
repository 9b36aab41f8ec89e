"""What can wait in a group's outbox."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Discriminator

from core.seats import Player
from core.table import Table


@dataclass(frozen=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: Literal["primary", "success", "danger"] | None = None


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class Chart:
    balances: tuple[int, ...]
    first_day: date
    last_day: date


@dataclass(frozen=True)
class Screen:
    """A whole message, in Telegram's HTML."""

    text: str
    keyboard: Keyboard = ()
    chart: Chart | None = None


class Ending(StrEnum):
    DEALT = "dealt"
    PLAYED = "played"
    CANCELLED = "cancelled"
    DESERTED = "deserted"
    TIMED_OUT = "timed out"
    REPLACED = "replaced"
    UNSEEN = "unseen"


@dataclass(frozen=True)
class Reply:
    screen: Screen
    asker: Player
    kind: Literal["reply"] = "reply"


@dataclass(frozen=True)
class Farewell:
    """The last edit of a lobby or a board."""

    table: Table
    ending: Ending
    kind: Literal["farewell"] = "farewell"


@dataclass(frozen=True)
class Result:
    table: Table
    kind: Literal["result"] = "result"


@dataclass(frozen=True)
class Tidy:
    """Delete a board that has been posted again, or just take its buttons off."""

    delete: bool
    kind: Literal["tidy"] = "tidy"


Body = Annotated[Reply | Farewell | Result | Tidy, Discriminator("kind")]


@dataclass(kw_only=True, eq=False)
class Mail:
    id: int
    due: float | None
    """Not to be written earlier; None when there is nothing new to write."""
    thread: int | None = None
    message: int | None = None
    """The message to edit; None to send a new one."""
    detour: bool = False
    """Send it to General, as its topic is closed or gone."""
    failures: int = 0
    retry_at: float = 0


@dataclass(kw_only=True, eq=False)
class Letter(Mail):
    body: Body
    reply_to: int | None = None
    picture: bool = False


@dataclass(kw_only=True, eq=False)
class Board(Mail):
    """The live table's message. It has no text of its own: it is drawn from the newest state."""

    stage: int
    """0 in the lobby, then the number of the open round."""
    version: int = 0
    shown: bool = False
    """Whether the chat shows this stage."""
    read_at: float = 0
    """When the last reveal will have been up for long enough."""
    repost: bool = False
