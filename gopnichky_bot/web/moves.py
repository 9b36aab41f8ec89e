"""What a page may say, and the use case behind each move."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from core.computer.advice import Advice
from core.invitation import Invitation
from core.refusals import TableIsGone
from core.seats import Player
from core.series import USUAL_LENGTH
from gopnichky_bot.link_tokens import TableRef
from gopnichky_bot.services.duels import playing
from gopnichky_bot.services.play import lobby, page, practice, rematch, rounds
from gopnichky_bot.services.play.opening import TableTaken
from gopnichky_bot.services.subscribers import invitations
from gopnichky_bot.store.transaction import Transaction
from gopnichky_bot.views.game import answers, duel, ladder
from gopnichky_bot.views.game.invitation import WITHDRAWN


@dataclass(frozen=True)
class Said:
    """The answer to a move."""

    words: str = ""
    card: int | None = None
    """The card that a hint advises."""


Words = Callable[[], Said]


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
        "series",
        "withdraw",
        "call_off",
        "claim",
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
    tx: Transaction, move: Move, person: Player, table_ref: TableRef, *, unhurried: bool
) -> Words | None:
    """Make the move. Returns a function that words the answer, to call after the lock is let go."""
    tag = table_ref.tag
    if unhurried:
        return await _make_in_a_duel(tx, move, person, table_ref)
    if move.do in ("rematch", "series"):
        games = USUAL_LENGTH if move.do == "series" else None
        found = await page.ask_for_a_rematch(tx, person, table_ref.number, tag, games)
        if isinstance(found, TableTaken):
            return lambda: Said(answers.table_taken(found))
        return None
    if move.do == "withdraw":
        await invitations.withdraw(tx, person, tag, admin=False)
        return lambda: Said(WITHDRAWN)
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
            return lambda: Said(answers.left(rest, word))
        case "resign":
            await practice.resign(tx, tag)
        case "hint":
            think = practice.hint(tx, person, tag)
            return lambda: _advise(think())
    return None


def _advise(advice: Advice) -> Said:
    return Said(ladder.advised(advice), advice.card)


async def _make_in_a_duel(
    tx: Transaction, move: Move, person: Player, ref: TableRef
) -> Words | None:
    if move.do == "rematch":
        past = await rematch.past_table(tx, ref.number, ref.tag)
        found = await rematch.ask_after_a_duel(tx, person, past)
        return (lambda: Said(duel.rematch(found))) if isinstance(found, Invitation) else None
    if move.do in ("here", "still"):
        await playing.note_present(tx, person, ref)
    elif move.tag != ref.tag:
        raise TableIsGone
    elif move.do == "lay":
        await playing.lay(tx, person, ref, move.round, move.card or 0)
    elif move.do in ("resign", "call_off"):
        await playing.resign(tx, person, ref, is_on=move.do == "resign")
    elif move.do == "claim":
        await playing.claim(tx, person, ref)
    return None
