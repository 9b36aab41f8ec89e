"""The last cards of a two-player game, solved exactly: 1 is a win, 0 a draw, -1 a loss."""

from core.computer.matrix import solve

Ranks = tuple[int, ...]


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def without(ranks: Ranks, place: int) -> Ranks:
    return ranks[:place] + ranks[place + 1 :]


def payoffs(mine: Ranks, theirs: Ranks, stake: int, prizes: Ranks, lead: int) -> list[list[float]]:
    """The result of best play after each pair of cards. `prizes` are the points still face down."""
    known: dict[tuple[Ranks, Ranks, Ranks, int, int], float] = {}

    def table(
        mine: Ranks, theirs: Ranks, stake: int, prizes: Ranks, lead: int
    ) -> list[list[float]]:
        rests = [(rival, without(theirs, place)) for place, rival in enumerate(theirs)]
        rows = []
        for place, card in enumerate(mine):
            hand = without(mine, place)
            rows.append(
                [
                    result(hand, rest, prizes, stake, lead)
                    if card == rival
                    else result(hand, rest, prizes, 0, lead + (stake if card > rival else -stake))
                    for rival, rest in rests
                ]
            )
        return rows

    def result(mine: Ranks, theirs: Ranks, prizes: Ranks, carried: int, lead: int) -> float:
        if len(prizes) == 1:
            return sign(lead + sign(mine[0] - theirs[0]) * (carried + prizes[0]))
        if abs(lead) > carried + sum(prizes):
            return sign(lead)
        key = mine, theirs, prizes, carried, lead
        if key not in known:
            known[key] = sum(
                _value(table(mine, theirs, carried + prize, without(prizes, place), lead))
                for place, prize in enumerate(prizes)
            ) / len(prizes)
        return known[key]

    return table(mine, theirs, stake, prizes, lead)


def _value(table: list[list[float]]) -> float:
    if len(table) > 2:
        return solve(table)[0]
    # Nearly all the tables are two by two, and those have a formula.
    (a, b), (c, d) = table
    floor = max(min(a, b), min(c, d))
    if floor == min(max(a, c), max(b, d)):
        return floor
    return (a * d - b * c) / (a + d - b - c)
