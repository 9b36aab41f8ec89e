"""What a two-player position is worth under best play: 1 is a win, 0 a draw, -1 a loss.

There is a small net for each number of cards left, made by `python -m benchmarks.fit_values`.
A position is taken between rounds, and the last axis of a hand or of the prizes is sorted.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.game import ROUNDS

Array = NDArray[Any]

FITTED = range(2, ROUNDS)
"""The numbers of cards that need a net: one card plays itself, and full hands are even."""


class Net(NamedTuple):
    first: Array
    first_bias: Array
    second: Array
    second_bias: Array
    last: Array

    def layers(self, sides: Array) -> tuple[Array, Array, Array]:
        """Both hidden layers, and the value. Swapping the players only negates the value."""
        # Stacked inputs are multiplied 13 rows at a time at most: too few for BLAS to use threads.
        inner = np.maximum(sides @ self.first + self.first_bias, 0)
        outer = np.maximum(inner @ self.second + self.second_bias, 0)
        mine, theirs = outer @ self.last
        return inner, outer, np.tanh(mine - theirs)


Nets = Mapping[int, Net]


class Positions(NamedTuple):
    """Any number of positions, along leading axes that broadcast together."""

    mine: Array
    theirs: Array
    prizes: Array
    carried: Array
    lead: Array

    def sides(self) -> Array:
        """A net's inputs, as each of the two players sees them."""
        cards = self.mine.shape[-1]
        meetings = np.sign(self.mine[..., :, None] - self.theirs[..., None, :], dtype=np.float32)
        mine, theirs = np.einsum("...ij->...i", meetings), -np.einsum("...ij->...j", meetings)
        scale = np.sqrt((self.prizes**2).sum(-1) + self.carried**2)
        sides = np.empty((2, *mine.shape[:-1], 3 * cards + 3), np.float32)
        sides[..., :cards] = mine / cards, theirs / cards
        sides[..., cards : 2 * cards] = sides[::-1, ..., :cards]
        sides[..., 2 * cards : -3] = self.prizes / scale[..., None]
        sides[..., -3] = self.carried > 0  # however little is carried, the next tie burns
        sides[..., -2] = self.carried / scale
        sides[..., -1] = self.lead / scale, -self.lead / scale
        return sides

    def values(self, nets: Nets) -> Array:
        cards, left = self.mine.shape[-1], self.carried + self.prizes.sum(-1)
        if cards == 1:
            return np.asarray(np.sign(self.lead + left * np.sign(self.mine - self.theirs)[..., 0]))
        fitted = nets[cards].layers(self.sides())[-1]
        return np.where(abs(self.lead) > left, np.sign(self.lead), fitted)


def after(
    mine: Array, theirs: Array, stake: Array, kept: Array, prizes: Array, lead: Array
) -> Positions:
    """The positions that an open round can lead to, on two more axes: my card and the rival's.

    `kept` is what a tie would carry over: the stake, or nothing if it would burn.
    """
    cards = mine.shape[-1]
    rest = np.nonzero(~np.eye(cards, dtype=bool))[1].reshape(cards, -1)
    taken = np.sign(mine[..., :, None] - theirs[..., None, :])
    return Positions(
        mine[..., rest[:, None]],
        theirs[..., rest[None, :]],
        prizes[..., None, None, :],
        kept[..., None, None] * (taken == 0),
        lead[..., None, None] + stake[..., None, None] * taken,
    )


def save(nets: Nets, file: IO[bytes]) -> None:
    arrays: dict[str, Any] = {
        f"{part}_{cards}": weights.astype(np.float16)
        for cards, net in nets.items()
        for part, weights in net._asdict().items()
    }
    np.savez_compressed(file, **arrays)


def load(file: IO[bytes]) -> Nets:
    with np.load(file, allow_pickle=False) as arrays:
        return {
            cards: Net(*(arrays[f"{part}_{cards}"].astype(np.float32) for part in Net._fields))
            for cards in FITTED
        }


@cache
def shipped() -> Nets:
    with files(__package__).joinpath("values.npz").open("rb") as file:
        return load(file)
