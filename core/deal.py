"""The shuffle that anyone can repeat from the key and the words. See docs/fairness.md."""

import hashlib
import hmac
import itertools
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from core.cards import RANKS, AceWorth
from core.game import ROUNDS, Cards, Game
from core.refusals import BadWord

LONGEST_WORD = 20
APOSTROPHES = "'’ʼ"


def commitment(key: str) -> str:
    return hashlib.sha256(key.encode("ascii")).hexdigest()


def checked_word(typed: str) -> str:
    word = unicodedata.normalize("NFC", typed)
    allowed = all(char.isalpha() or char.isdecimal() or char in APOSTROPHES for char in word)
    if not (allowed and 1 <= len(word) <= LONGEST_WORD):
        raise BadWord
    return word


@dataclass(frozen=True)
class Deal:
    """The face-down side of a game: the order of the prizes and of each seat's pile."""

    key: str = field(repr=False)
    words: tuple[str, ...]
    """The word that each seat mixed into the shuffle, or "" where none was given."""

    @property
    def prizes(self) -> tuple[int, ...]:
        return self._shuffle("prizes")

    def pile(self, seat: int) -> tuple[int, ...]:
        return self._shuffle(str(seat + 1))

    def start(self, ace: AceWorth, *, second_tie_burns: bool = False) -> Game:
        return Game(len(self.words), ace, self.prizes[0], second_tie_burns=second_tie_burns)

    def top_card(self, game: Game, seat: int) -> int:
        hand = game.hand(seat)
        return next(card for card in self.pile(seat) if card in hand)

    def reveal(self, game: Game, laid: Cards = ()) -> Game:
        """Play the open round. A contender who has laid nothing lays their top card."""
        contenders = game.contenders
        cards = tuple(
            self.top_card(game, seat) if card is None and seat in contenders else card
            for seat, card in enumerate(laid or [None] * game.players)
        )
        last = game.round_number >= ROUNDS
        return game.reveal(cards, None if last else self.prizes[game.round_number])

    def seed(self, seat: int, round_number: int) -> int:
        """Randomness for a computer player, from which the key cannot be worked out."""
        return int.from_bytes(self._sign(f"computer|{seat + 1}|{round_number}"))

    @lru_cache(maxsize=2048)  # noqa: B019 - every tap in a game needs the same few shuffles
    def _shuffle(self, pile: str) -> tuple[int, ...]:
        cards, stream = list(RANKS), self._stream(pile)
        for size in range(len(cards), 1, -1):
            # Bytes past the last whole multiple of `size` would favour the low positions.
            other = next(byte for byte in stream if byte < 256 - 256 % size) % size
            cards[size - 1], cards[other] = cards[other], cards[size - 1]
        return tuple(cards)

    def _stream(self, pile: str) -> Iterator[int]:
        for block in itertools.count():
            yield from self._sign(f"{pile}|{block}|{','.join(self.words)}")

    def _sign(self, text: str) -> bytes:
        return hmac.digest(self.key.encode("ascii"), text.encode(), "sha256")
