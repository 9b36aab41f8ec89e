"""Zero-sum matrix games, solved by the simplex method."""

from collections.abc import Sequence

EPSILON = 1e-9


def solve(payoffs: Sequence[Sequence[float]]) -> tuple[float, list[float]]:
    """What the row player can guarantee, and the odds of each row that guarantee it."""
    height, width = len(payoffs), len(payoffs[0])
    floors = [min(row) for row in payoffs]
    floor = max(floors)
    if floor >= min(map(max, zip(*payoffs, strict=True))) - EPSILON:
        best = floors.index(floor)
        return floor, [float(row == best) for row in range(height)]

    # With every payoff positive, the origin is feasible and the programme is bounded.
    shift = 1 - min(floors)
    tableau = [[*(payoff + shift for payoff in row), 1.0] for row in payoffs]
    tableau.append([-1.0] * width + [0.0])
    basic, free = list(range(height)), list(range(height, height + width))
    # Bland's rule, lowest label first: equal payoffs are common, and other rules can cycle.
    while gains := [(free[c], c) for c in range(width) if tableau[-1][c] < -EPSILON]:
        column = min(gains)[1]
        *_, row = min(
            (line[-1] / line[column], basic[r], r)
            for r, line in enumerate(tableau[:-1])
            if line[column] > EPSILON
        )
        _pivot(tableau, row, column)
        basic[row], free[column] = free[column], basic[row]

    *duals, total = tableau[-1]
    odds = [0.0] * height
    for label, dual in zip(free, duals, strict=True):
        if label < height:
            odds[label] = max(dual, 0.0) / total
    return 1 / total - shift, odds


def _pivot(tableau: list[list[float]], row: int, column: int) -> None:
    pivot = tableau[row][column]
    scaled = [entry / pivot for entry in tableau[row]]
    scaled[column] = 1 / pivot
    for r, line in enumerate(tableau):
        if r != row:
            factor, line[column] = line[column], 0.0
            tableau[r] = [entry - factor * step for entry, step in zip(line, scaled, strict=True)]
    tableau[row] = scaled
