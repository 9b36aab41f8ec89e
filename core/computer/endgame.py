"""The last cards of a two-player game, solved exactly: 1 is a win, 0 a draw, -1 a loss."""

from functools import cache

from core.computer.matrix import solve
from core.position import Position, Ranks, sign, without


def payoffs(position: Position) -> list[list[float]]:
    """The result of best play after each of the player's cards (rows) meets each of the rival's."""

    def table(position: Position) -> list[list[float]]:
        mine, theirs, _, _, later, lead, _ = position
        stake, kept = position.stake, position.kept_by_a_tie
        hands = [(card, without(mine, card)) for card in mine]
        rests = [(reply, without(theirs, reply)) for reply in theirs]
        return [
            [
                result(hand, rest, kept, later, lead)
                if card == reply
                else result(hand, rest, 0, later, lead + (stake if card > reply else -stake))
                for reply, rest in rests
            ]
            for card, hand in hands
        ]

    def result(mine: Ranks, theirs: Ranks, carried: int, prizes: Ranks, lead: int) -> float:
        if len(prizes) == 1:
            return sign(lead + sign(mine[0] - theirs[0]) * (carried + prizes[0]))
        if abs(lead) > carried + sum(prizes):
            return sign(lead)
        return over_prizes(mine, theirs, carried, prizes, lead)

    @cache
    def over_prizes(mine: Ranks, theirs: Ranks, carried: int, prizes: Ranks, lead: int) -> float:
        burns = position.second_tie_burns
        rounds = (
            Position(mine, theirs, carried, prize, without(prizes, prize), lead, burns)
            for prize in prizes
        )
        return sum(_value(table(turned)) for turned in rounds) / len(prizes)

    return table(position)


def _value(table: list[list[float]]) -> float:
    if len(table) > 2:
        return solve(table)[0]
    # Nearly all the tables are two by two, and those have a formula.
    (a, b), (c, d) = table
    floor = max(min(a, b), min(c, d))
    if floor == min(max(a, c), max(b, d)):
        return floor
    return (a * d - b * c) / (a + d - b - c)
