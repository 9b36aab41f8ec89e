"""Makes the two-player values, by backward induction: `python -m benchmarks.fit_values`."""

import argparse
import time
from pathlib import Path

import numpy as np
from numpy.random import Generator

from core.cards import ACE, RANKS
from core.computer import values
from core.computer.values import FITTED, Array, Net, Nets, Positions
from core.game import ROUNDS

POSITIONS = 150_000
UNITS = 48
EPOCHS = 40
BATCH = 500
RATE = 0.006
CHUNK = 100
"""Matrix games solved at once: few enough to stay in the processor's cache."""


def sample(cards: int, count: int, luck: Generator) -> Positions:
    """Positions from games between players of every degree of care, some of them disturbed."""
    played = ROUNDS - cards
    prizes = luck.permuted(np.tile(RANKS, (count, 1)), axis=1)
    prizes[::2][prizes[::2] == ACE] = 14
    wobble = np.exp(luck.uniform(0, 2.5, (2, count, 1)))
    aims = prizes + wobble * luck.normal(size=(2, count, ROUNDS))
    piles = aims.argsort().argsort() + 1
    carried, lead = np.zeros((2, count), int)
    for number in range(played):
        stake, taken = carried + prizes[:, number], np.sign(piles[0] - piles[1])[:, number]
        carried, lead = stake * (taken == 0) * (carried == 0), lead + stake * taken
    # A matrix game asks about every pair of cards, and not only the pairs that people lay.
    lead += (luck.random(count) < 0.3) * luck.integers(-12, 13, count)
    carried = np.where(luck.random(count) < 0.1, luck.integers(1, 15, count), carried)
    mine, theirs = np.sort(piles[..., played:]).astype(np.float32)
    return Positions(mine, theirs, np.sort(prizes[:, played:]), carried, lead)


def solve_all(payoffs: Array) -> Array:
    """The values of many square matrix games: the simplex method, on all of them in step."""
    count, size, _ = payoffs.shape
    tableau = np.zeros((count, size + 1, size + 1))
    tableau[:, :-1, :-1] = payoffs + 2
    tableau[:, :-1, -1] = 1 + 1e-7 * np.arange(size)  # no equal ratios, so no cycling
    tableau[:, -1, :-1] = -1
    while (unsolved := np.flatnonzero(tableau[:, -1, :-1].min(1) < -1e-7)).size:
        part, each = tableau[unsolved], np.arange(unsolved.size)
        column = part[:, -1, :-1].argmin(1)
        entering = part[each, :, column]
        ratios = part[:, :-1, -1] / np.maximum(entering[:, :-1], 1e-30)
        row = np.where(entering[:, :-1] > 1e-9, ratios, np.inf).argmin(1)
        part[each, :, column] = 0
        part[each, row, column] = 1
        scaled = part[each, row] / entering[each, row, None]
        part -= entering[:, :, None] * scaled[:, None, :]
        part[each, row] = scaled
        tableau[unsolved] = part
    return 1 / tableau[:, -1, -1] - 2


def label(positions: Positions, nets: Nets, luck: Generator) -> Array:
    """Turns up one prize at random and solves the round. The fit averages over the prizes."""
    labels = []
    for start in range(0, len(positions.lead), CHUNK):
        mine, theirs, prizes, carried, lead = (part[start : start + CHUNK] for part in positions)
        prizes = luck.permuted(prizes, axis=1)
        stake = carried + prizes[:, 0]
        kept = stake * (carried == 0)
        ends = values.after(mine, theirs, stake, kept, np.sort(prizes[:, 1:]), lead)
        labels.append(solve_all(ends.values(nets)))
    return np.concatenate(labels).astype(np.float32)


def gradient(net: Net, sides: Array, labels: Array) -> Net:
    """Of the cross-entropy between the fitted chance of winning and the labelled one."""
    inner, outer, fitted = net.layers(sides)
    miss = np.concatenate([fitted - labels, labels - fitted]) / len(labels)
    sides, inner, outer = (layer.reshape(len(miss), -1) for layer in (sides, inner, outer))
    at_outer = miss[:, None] * net.last * (outer > 0)
    at_inner = at_outer @ net.second.T * (inner > 0)
    return Net(
        sides.T @ at_inner, at_inner.sum(0), inner.T @ at_outer, at_outer.sum(0), miss @ outer
    )


def train(sides: Array, labels: Array, luck: Generator) -> Net:
    """Adam, with a rate that falls to nothing."""
    shapes = (sides.shape[-1], UNITS), (UNITS,), (UNITS, UNITS), (UNITS,), (UNITS,)
    net = Net(*(luck.normal(0, 0.15, shape).astype(np.float32) for shape in shapes))
    means, squares = ([np.zeros_like(weights) for weights in net] for _ in range(2))
    steps = EPOCHS * len(labels) // BATCH
    for step in range(steps):
        batch = luck.integers(len(labels), size=BATCH)
        rate = RATE * (1 - step / steps) * (1 - 0.99 ** (step + 1)) ** 0.5
        slopes = gradient(net, sides[:, batch], labels[batch])
        for weights, slope, mean, square in zip(net, slopes, means, squares, strict=True):
            # The small terms keep a dead unit's numbers from becoming denormal, which is slow.
            mean += 0.1 * (slope - mean) + 1e-20
            square += 0.01 * (slope**2 - square) + 1e-20
            weights -= rate * mean / (np.sqrt(square) + 1e-8)
    return net


def fit(seed: int, count: int = POSITIONS, levels: range = FITTED) -> Nets:
    luck = np.random.default_rng(seed)
    nets: dict[int, Net] = {}
    for cards in levels:
        positions = sample(cards, count, luck)
        sides, labels = positions.sides(), label(positions, nets, luck)
        nets[cards] = train(sides, labels, luck)
        miss = abs(positions.values(nets) - labels).mean() / 2
        print(f"{cards} cards: {miss:.4f} from the labels, {time.process_time():.0f} s", flush=True)
    return nets


def write(nets: Nets, path: Path) -> None:
    with path.open("wb") as file:
        values.save(nets, file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--to", type=Path, default=Path(values.__file__).with_suffix(".npz"))
    options = parser.parse_args()
    write(fit(options.seed), options.to)


if __name__ == "__main__":
    main()
