"""What a page may say, and the use case behind each move."""

import hashlib
from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from core.refusals import TableIsGone
from core.seats import Player
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.services.play import lobby, page, practice, rounds
from gopnichky_bot.services.play.opening import TableTaken
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.views.game import answers, ladder

Words = Callable[[], str]


class Hello(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    token: str
    init_data: str = ""
    follows: bool = False
    """The page has been at this table before, and goes on to the next at which its person sits."""


class Move(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    do: Literal[
        "ping",
        "here",
        "still",
        "lay",
        "away",
        "back",
        "hint",
        "resign",
        "start",
        "leave",
        "rematch",
        "seen",
    ]
    id: Annotated[str, Field(max_length=64)] = ""
    """Made up by the page, which sends a move again until it has been answered."""
    tag: Annotated[str, Field(max_length=8)] = ""
    round: int = 0
    card: int | None = None

    def request_id(self, person: Player) -> int | None:
        """An id by which to spot a repeated move; negative, so that it is no Telegram update's.

        A hint has none, as it is simply given again.
        """
        if not self.id or self.do == "hint":
            return None
        return -1 - int.from_bytes(hashlib.sha256(f"{person.id}:{self.id}".encode()).digest()[:7])


async def make(
    tx: Transaction, move: Move, person: Player, table_ref: TableRef, new_key: Callable[[], str]
) -> Words | None:
    """Make the move. Returns a function that words the answer, to call after the lock is let go."""
    tag = table_ref.tag
    if move.do == "rematch":
        found = await page.rematch(tx, person, table_ref.number, tag, new_key)
        return (lambda: answers.table_taken(found)) if isinstance(found, TableTaken) else None
    if move.do == "still":
        page.stay(tx, person)
        return None
    if move.do == "seen":
        page.note_seen(tx, table_ref.number)
        return None
    if move.do != "here" and move.tag != tag:
        raise TableIsGone  # meant for a tournament's previous game, or the one before a rematch
    await page.arrive(tx, person, tag)
    match move.do:
        case "lay":
            await rounds.lay(tx, person, tag, move.round, move.card)
        case "away":
            await rounds.step_away(tx, person, tag)
        case "back":
            await rounds.come_back(tx, person)
        case "start":
            await lobby.start(tx, person, tag)
        case "leave":
            table = tx.table(tag).table
            word = table.seats[table.seat_of(person)].word
            rest = await lobby.leave(tx, person, tag)
            return lambda: answers.left(rest, word)
        case "resign":
            await practice.resign(tx, tag)
        case "hint":
            table = practice.own_game(tx, tag)
            think = practice.hint(tx, person, tag)
            return lambda: ladder.hint(think(), table)
    return None
